"""Being kept out, and getting in by warrant (§ 266-26B(6) and (7))."""

from collections.abc import Sequence
from datetime import date

from casework.acts import Act, official_act
from casework.documents.models import Document, Upload
from casework.people.models import STAFF, Role
from casework.refusals import Refused
from idde.facilities.actions.registering import is_open
from idde.facilities.models import Facility, Refusal, Strikables, Warrant


@official_act(by=Role.REVIEWER, when=is_open)
def record_refusal(
    facility: Facility, act: Act, *, kind: str, on: date, by_whom: str, account: str
) -> None:
    refusal = facility.refusals.create(
        kind=kind, happened_on=act.true_date(on, "on"), by_whom=by_whom, account=account
    )
    act.record("facility.refused", f"{refusal}.", on=on, account=account)
    act.email_staff(refusal.get_kind_display(), f"{refusal}.\n\n{account}")


def outright_refusals(facility: Facility) -> Strikables:
    """A delay breaks the article too, but only a refusal lets the Town seek a warrant."""
    return facility.refusals.standing().filter(kind=Refusal.Kind.REFUSED)


def before_the_court(facility: Facility) -> Strikables:
    return facility.warrants.standing().filter(issued=None)


def unexecuted(facility: Facility) -> Strikables:
    return facility.warrants.standing().filter(issued=True, executed_on=None)


def _file(warrant: Warrant, act: Act, uploads: Sequence[Upload], on: date) -> None:
    """An affidavit may name a reporter, so a warrant's papers stay with staff."""
    audience = Document.Audience.STAFF
    warrant.documents.add(
        *act.file(uploads, Document.Purpose.EVIDENCE, dated=on, audience=audience)
    )


@official_act(by=Role.DIRECTOR, when=lambda case: case.is_open and outright_refusals(case).exists())
def seek_warrant(
    facility: Facility,
    act: Act,
    *,
    refusal: Refusal,
    grounds: Sequence[str],
    showing: str,
    court: str,
    on: date,
    uploads: Sequence[Upload] = (),
) -> None:
    if not outright_refusals(facility).filter(pk=refusal.pk).exists():
        raise Refused("A warrant can be sought only after access was refused.", "refusal")
    if not grounds:
        raise Refused("Choose at least one ground.", "grounds")
    if before_the_court(facility).filter(refusal=refusal).exists():
        raise Refused("The court has yet to rule on a warrant for that refusal.", "refusal")
    warrant = facility.warrants.create(
        refusal=refusal,
        grounds=[Warrant.Grounds(ground).value for ground in grounds],
        showing=showing,
        court=court,
        sought_on=act.true_date(on, "on", not_before=refusal.happened_on),
    )
    _file(warrant, act, uploads, on)
    act.record("facility.warrant_sought", f"{warrant}.", on=on, staff_only=True, grounds=grounds)


@official_act(by=STAFF, when=lambda facility: before_the_court(facility).exists())
def record_ruling(
    facility: Facility,
    act: Act,
    *,
    warrant: Warrant,
    issued: bool,
    on: date,
    reference: str = "",
    uploads: Sequence[Upload] = (),
) -> None:
    act.true_date(on, "on", not_before=warrant.sought_on)
    waiting = before_the_court(facility).filter(pk=warrant.pk)
    if not waiting.update(issued=issued, ruled_on=on, reference=reference):
        raise Refused("The ruling on that warrant is already recorded.", "warrant")
    _file(warrant, act, uploads, on)
    summary = f"{warrant}: {'issued' if issued else 'denied'}. {reference}".strip()
    act.record("facility.warrant_ruled", summary, on=on, staff_only=True)


@official_act(by=Role.REVIEWER, when=lambda facility: unexecuted(facility).exists())
def record_execution(
    facility: Facility,
    act: Act,
    *,
    warrant: Warrant,
    on: date,
    execution: str,
    uploads: Sequence[Upload] = (),
) -> None:
    found = unexecuted(facility).filter(pk=warrant.pk).first()
    if not found:
        raise Refused("That warrant was not issued, or has been executed.", "warrant")
    found.executed_on = act.true_date(on, "on", not_before=found.ruled_on)
    found.execution = execution
    found.save()
    _file(found, act, uploads, on)
    act.record("facility.warrant_executed", f"Entered under a warrant. {execution}", on=on)
