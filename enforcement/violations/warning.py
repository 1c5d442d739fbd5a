"""Warnings, which the ordinance does not require and which often end the matter."""

from datetime import date

from casework.acts import Act, official_act
from casework.people.models import STAFF, Role
from enforcement.violations import opening
from enforcement.violations.investigating import is_open, mind_the_complainant
from enforcement.violations.models import Violation, WarningGiven


@official_act(by=STAFF, when=is_open)
def record_verbal(
    violation: Violation, act: Act, *, given_on: date, given_to: str, text: str, given_by: str = ""
) -> None:
    act.true_date(given_on, "given_on", not_before=violation.began_on)
    mind_the_complainant(violation, act, text)
    violation.warnings.create(
        kind=WarningGiven.Kind.VERBAL,
        given_on=given_on,
        given_by=given_by or str(act.officer),
        given_to=given_to,
        text=text,
    )
    act.record("violation.warned", f"Verbal warning to {given_to}: {text}", on=given_on)


@official_act(by=Role.REVIEWER, when=is_open)
def send_written(violation: Violation, act: Act, *, text: str, by: date | None = None) -> None:
    """It asks and does not order, so its date is no deadline."""
    if by:
        act.future_date(by, "by")
    opening.warn_if_it_predates(violation, act)
    mind_the_complainant(violation, act, text, violation.nature)
    opening.make_known(violation, act)
    summary = "Please read this warning about stormwater at your site."
    violation.warnings.create(
        kind=WarningGiven.Kind.WRITTEN,
        given_on=act.today,
        given_by=str(act.officer),
        given_to=violation.addressee.full_name,
        text=text,
        letter=act.notify("violation_warning", "Written warning", summary, text=text, by=by),
    )
    act.record("violation.warned", f"Written warning: {text}")
