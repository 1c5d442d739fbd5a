"""Opening a violation, naming who answers for it, and letting them in."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import date
from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone

from casework.acts import Act, Outcome, first_use, official_act
from casework.cases.investigation import disclose, name_in_confidence, rename
from casework.cases.models import Case, CaseLink
from casework.cases.succession import Successor
from casework.documents.models import Upload
from casework.inspections.models import Inspection
from casework.inspections.scope import scope_of
from casework.land.fields import on_record
from casework.parcels.models import Parcel
from casework.people.models import STAFF, Role, User
from casework.refusals import Refused
from enforcement.violations import hooks, investigating
from enforcement.violations.models import Violation
from standards.wording import long_date

# The kinds of case that a violation can be opened against.
CONCERNS = ("permit", "practice")


@dataclass(frozen=True)
class Complainant:
    received_on: date
    words: str
    name: str = ""
    contact: str = ""


def open_violation(
    user: User,
    *,
    key: UUID | None = None,
    outcome: Outcome | None = None,
    against: Case | None = None,
    **particulars: Any,
) -> Violation | None:
    """Takes the arguments of `_open`. Gives None if the form's key was already spent.

    Any warnings are added to `outcome`.
    """
    with transaction.atomic():
        against = against.locked() if against else None
        if not (against.roles_of(user) if against else user.powers()) & STAFF:
            raise PermissionDenied
        if not first_use(key):
            return None
        violation = Violation(kind="violation", state=Violation.State.SUSPECTED, against=against)
        act = Act(violation, user, timezone.localdate(), outcome or Outcome())
        _open(violation, act, **particulars)
        return violation


def can_be_violated(case: Case) -> bool:
    return case.kind in CONCERNS and not scope_of(case).is_towns_own


@official_act(by=STAFF, when=can_be_violated)
def open_against(case: Case, act: Act, **particulars: Any) -> None:
    """The same, as an act on the page of a permit or a practice."""
    violation = Violation(kind="violation", state=Violation.State.SUSPECTED, against=case)
    _open(violation, act.on(violation), **particulars)


def _open(
    violation: Violation,
    act: Act,
    *,
    nature: str,
    began_on: date,
    initiated_on: date | None = None,
    inspection: Inspection | None = None,
    complainant: Complainant | None = None,
    uploads: Sequence[Upload] = (),
    title: str = "",
    address: str = "",
    parcels: Sequence[Parcel] = (),
    successor: Successor | None = None,
) -> None:
    """The last four are for land with no permit or practice, which otherwise supplies them."""
    against = violation.against
    if inspection and not (against and against.inspections.standing().filter(pk=inspection.pk)):
        raise Refused("That inspection is withdrawn, or belongs to another case.", "inspection")
    violation.nature, violation.inspection = nature, inspection
    violation.began_on = act.true_date(began_on, "began_on")
    set_initiation(violation, act, initiated_on)
    if inspection or complainant:
        violation.source = Violation.Source.INSPECTION if inspection else Violation.Source.COMPLAINT
    if against:
        _take_from(against, violation, act)
    elif not parcels:
        raise Refused("Enter the number of the parcel.", "parcels")
    elif not successor:
        raise Refused("Name the responsible party.", "name")
    else:
        land = on_record(parcels, "parcels")
        violation.address = address or land[0].address
        violation.title = title or violation.address or f"Parcel {land[0]}"
        _number(violation, act, land)
        name_in_confidence(violation, act, successor, successor.account)
    act.record("violation.opened", f"Opened. First known to exist on {long_date(began_on)}.")
    if complainant:
        investigating.note_complaint(violation, act, **asdict(complainant))
    if inspection:
        investigating.carry_in(violation, act, inspection)
    if uploads:
        # What comes with a complaint may show who made it.
        description, private = "Filed when the violation was opened.", complainant is not None
        investigating.note_evidence(violation, act, description, act.today, uploads, private)
    investigating.mind_the_complainant(violation, act, nature, violation.title)
    hooks.changed(violation, act)


def _number(violation: Violation, act: Act, land: Sequence[Parcel]) -> None:
    violation.take_number(act.today)
    violation.save()
    violation.parcels.set(land)


def _take_from(against: Case, violation: Violation, act: Act) -> None:
    """Only the responsible party comes along. They may invite their engineer once they know."""
    if not can_be_violated(against.reread()):
        raise Refused(f"Open it on the parcel instead of {against.number}, and name who did it.")
    violation.title, violation.address = against.title, against.address
    _number(violation, act, against.parcels.in_force())
    violation.links_out.create(relation=CaseLink.Relation.VIOLATION, target=against)
    party = against.addressee
    name_in_confidence(
        violation, act, Successor(**party.details(), takes_email=party.takes_email), party.user
    )


def set_initiation(violation: Violation, act: Act, initiated_on: date | None) -> None:
    """Unlike other dates, this one may be older than the ordinance: that is the point of asking."""
    if initiated_on and initiated_on > violation.began_on:
        raise Refused(
            f"The activity cannot have begun after the violation's first day, "
            f"{long_date(violation.began_on)}.",
            "initiated_on",
        )
    violation.initiated_on = initiated_on
    warn_if_it_predates(violation, act)


def warn_if_it_predates(violation: Violation, act: Act) -> None:
    if violation.predates_article:
        law = violation.law
        act.warn(
            f"The activity began before the article took effect (it was adopted on "
            f"{long_date(law.town.adopted_on)}), and {law.sections.violation} applies only to "
            f"what began after that. Ask the {law.enforcement.attorney_title} before enforcing."
        )


def make_known(violation: Violation, act: Act) -> None:
    """Give the responsible party access and e-mail. Call it before writing to them."""
    if violation.known_on:
        return
    against, on_paper = violation.against, False
    # They may have opened an account, or changed how they take letters, since this began.
    if against and (there := against.addressee).details() == violation.addressee.details():
        violation.account = violation.account or there.user
        violation.takes_email, on_paper = there.takes_email, against.by_mail
    disclose(violation, act, on_paper=on_paper)


def refuse_if_a_notice_waits(violation: Violation) -> None:
    if violation.citations.unmailed().exists():
        raise Refused("A signed notice is waiting. Record its mailing, or take it back, first.")


@official_act(by=Role.REVIEWER, when=lambda violation: violation.is_open)
def correct_party(
    violation: Violation, act: Act, *, successor: Successor, same: bool, reason: str
) -> None:
    """Mend the party's details, or put someone else in their place."""
    refuse_if_a_notice_waits(violation)
    rename(violation, act, successor, same=same, reason=reason)
