"""Opening, issuing and voiding a permit."""

from collections.abc import Iterable, Sequence
from datetime import date
from decimal import Decimal
from typing import Any

from django_fsm import can_proceed

from casework.acts import Act, official_act
from casework.cases.models import CaseLink
from casework.decisions.models import Decision
from casework.decisions.stays import refuse_if_stayed
from casework.documents.models import Document, Upload
from casework.inspections.actions.corrections import end_inspections
from casework.ledger.actions import bill
from casework.ledger.models import OpenBalance, Purpose
from casework.notices import service
from casework.people.models import Role, User
from casework.remembering import remembered
from casework.town.models import Town
from permits.construction import hooks
from permits.construction.models import Design, Permit
from standards.fees import Fee, Line


def open_permit(
    act: Act,
    approval: Decision,
    *,
    practices: Iterable[Design] = (),
    fee_in_lieu: Decimal | None = None,
    **fields: Any,
) -> Permit:
    """Make the permit for the case just approved, and issue it unless something holds it back."""
    permit = Permit(
        state=Permit.State.HELD, approval=approval, deemed=approval.officer is None, **fields
    )
    permit.open_from(act.case, CaseLink.Relation.PERMIT, approval.decided_on)
    for practice in practices:
        permit.planned.create(**practice.design())
    act = act.on(permit)
    act.record(
        "permit.opened", f"Opened on the approval of {approval.case.number}.", on=permit.filed_on
    )
    if fee_in_lieu:
        fee = Fee((Line("Fee in lieu of practices on the site", fee_in_lieu),))
        bill(act, Purpose.FEE_IN_LIEU, fee, permit.law.sections.fee_in_lieu)
    for step in hooks.ON_OPENING:
        step(permit, act)
    if not awaited(permit):
        _issue(permit, act, approval.officer, approval.decided_on)
    permit.save()
    return permit


@remembered
def awaited(permit: Permit) -> list[str]:
    """What holds back the permit document. Nothing holds back the answer."""
    return awaited_by_each([permit])[permit]


def awaited_by_each(permits: Sequence[Permit]) -> dict[Permit, list[str]]:
    owed = OpenBalance.objects.filter(case__in=permits, purpose=Purpose.FEE_IN_LIEU, cents__gt=0)
    unpaid = dict.fromkeys(owed.values_list("case", flat=True), "the fee in lieu")
    waits = [unpaid, *(awaits(permits) for awaits in hooks.BEFORE_ISSUING)]
    return {permit: [wait[permit.pk] for wait in waits if permit.pk in wait] for permit in permits}


def _issue(permit: Permit, act: Act, officer: User | None, on: date) -> None:
    permit.issue()
    permit.issued_on = on
    if permit.deemed:  # The letter of deemed approval stands in for the permit document.
        section = permit.law.sections.deemed_approval
        act.record("permit.deemed", f"In force as if it had been issued ({section}).", on=on)
        return
    act.record("permit.issued", f"Permit issued ({permit.law.sections.approval}).", on=on)
    act.notify(
        "permit",
        "Post-construction runoff permit",
        "Your permit has been issued. Read its conditions before any work begins.",
        dated=on,
        officer=officer,
        appeal=permit.approval and permit.approval.appeal_deadline,
    )


def is_ready_to_issue(permit: Permit) -> bool:
    return can_proceed(permit.issue) and not awaited(permit)


@official_act(by=Role.DIRECTOR, when=is_ready_to_issue)
def issue_permit(permit: Permit, act: Act) -> None:
    """Issue a permit that waited for its fee in lieu or its guarantee (§ 266-9C(2))."""
    if permit.approval:
        refuse_if_stayed(permit.approval.case, permit.approval.code)
    _issue(permit, act, act.officer, act.today)


def tell_director_when_ready(permit: Permit, act: Act) -> None:
    if is_ready_to_issue(permit):
        act.email_staff("Permit ready to issue", "Nothing holds the permit back any longer.")


def void_permit(permit: Permit, act: Act, cause: str) -> None:
    with act.also(permit) as (permit, act):
        permit.void()
        end_inspections(act, "The permit is void")
        if permit.signed_closing:
            service.cancel(permit.signed_closing, act.today)
        act.record("permit.voided", f"Voided by {cause}")
        for step in hooks.ON_VOIDING:
            step(permit, act)


def awaits_wetland_signature(permit: Permit) -> bool:
    unsigned = permit.wetland_notice_signed_on is None and permit.state != Permit.State.VOID
    return unsigned and bool(Town.get().wetland_notice)


@official_act(by={Role.APPLICANT, Role.CLERK}, when=awaits_wetland_signature)
def sign_wetland_notice(
    permit: Permit,
    act: Act,
    *,
    name: str,
    received_on: date | None = None,
    uploads: Sequence[Upload] = (),
) -> None:
    """The holder signs for the notice that Wis. Stat. 60.625 has the Town give."""
    on = permit.wetland_notice_signed_on = act.arrival(received_on, not_before=permit.filed_on)
    act.file(uploads, Document.Purpose.CORRESPONDENCE, dated=on)
    words = Town.get().wetland_notice
    act.record(
        "permit.wetland_notice", f"{name} signed for the wetland notice.", on=on, words=words
    )
