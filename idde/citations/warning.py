"""Warnings, which come before any notice."""

from datetime import date

from casework.acts import Act, official_act
from casework.cases.investigation import disclose
from casework.people.models import STAFF, Role
from casework.remembering import remembered
from idde.citations.models import WarningGiven
from idde.discharges.discretion import mind_the_reporter
from idde.discharges.models import Discharge


@remembered
def _before_notice(discharge: Discharge) -> bool:
    return discharge.is_open and not discharge.citations.in_force().exists()


@official_act(by=STAFF, when=_before_notice)
def record_verbal(
    discharge: Discharge, act: Act, *, given_on: date, given_to: str, text: str, given_by: str = ""
) -> None:
    """It may go to whoever is found at the site, before any party is named."""
    mind_the_reporter(discharge, act, text, given_to)
    discharge.warnings.create(
        kind=WarningGiven.Kind.VERBAL,
        given_on=act.true_date(given_on, "given_on", not_before=discharge.filed_on),
        given_by=given_by or str(act.officer),
        given_to=given_to,
        text=text,
    )
    act.record("discharge.warned", f"Verbal warning to {given_to}: {text}", on=given_on)


@official_act(by=Role.REVIEWER, when=lambda case: case.is_enforceable and _before_notice(case))
def send_written(discharge: Discharge, act: Act, *, text: str, by: date | None = None) -> None:
    asked_by = by and act.future_date(by, "by")
    mind_the_reporter(discharge, act, text, discharge.nature)
    disclose(discharge, act)
    summary = "Please read this warning about what reaches the storm sewers from your site."
    discharge.warnings.create(
        kind=WarningGiven.Kind.WRITTEN,
        given_on=act.today,
        given_by=str(act.officer),
        given_to=discharge.addressee.full_name,
        text=text,
        asked_by=asked_by,
        letter=act.notify("discharge_warning", "Written warning", summary, text=text, by=by),
    )
    act.record("discharge.warned", f"Written warning: {text}")
