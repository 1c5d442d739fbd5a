"""Signing, recording and amending (§ 266-11A), and putting right what was entered wrongly."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from casework.acts import Act, can, official_act
from casework.documents.models import Document, Upload
from casework.land.owners import buyer_of
from casework.notices import service
from casework.people.models import Role
from casework.refusals import Refused
from permits.agreements import opening
from permits.agreements.actions.drafts import PARTY_OR_STAFF, withdraw_approval
from permits.agreements.models import Agreement
from permits.agreements.particulars import Person
from standards.wording import long_date

RECORDED_LETTER = "agreement_recorded"


def awaits_recording(agreement: Agreement) -> bool:
    return agreement.state in (Agreement.State.APPROVED, Agreement.State.SIGNED)


@official_act(by={Role.APPLICANT, Role.CLERK}, when=can(Agreement.sign))
def note_signing(
    agreement: Agreement, act: Act, *, signed_on: date, uploads: Sequence[Upload] = ()
) -> None:
    """Everyone has signed the paper original. Nothing is signed in the portal."""
    _sign(agreement, act, signed_on, uploads)


def _sign(agreement: Agreement, act: Act, on: date | None, uploads: Sequence[Upload] = ()) -> None:
    if on is None:
        raise Refused("Enter the date of the last signature.", "signed_on")
    agreement.signed_on = _signing_date(agreement, act, on)
    agreement.sign()
    copies = [copy.fingerprint() for copy in act.file(uploads, Document.Purpose.AGREEMENT)]
    act.record("agreement.signed", "Signed before a notary.", on=on, documents=copies)


def _signing_date(agreement: Agreement, act: Act, on: date) -> date:
    """The portal's text did not exist before its approval, but a party's own document did."""
    earliest = agreement.approved_on if agreement.approved_text else None
    return act.true_date(on, "signed_on", not_before=earliest)


@official_act(by=Role.APPLICANT, when=awaits_recording)
def report_recording(
    agreement: Agreement,
    act: Act,
    *,
    document_number: str,
    recorded_on: date,
    uploads: Sequence[Upload],
    signed_on: date | None = None,
) -> None:
    """The party's word. It counts once the clerk has compared it with the recorded copy."""
    if not uploads:
        raise Refused("Attach the recorded copy.", "uploads")
    if not agreement.signed_on:
        _sign(agreement, act, signed_on)
    on = act.true_date(recorded_on, "recorded_on", not_before=agreement.signed_on)
    agreement.reported_number = opening.checked_number(document_number)
    agreement.reported_recorded_on = on
    copies = _keep_copies(agreement, act, uploads)
    summary = f"Reported as {_as_recorded(agreement.reported_number, on)}"
    act.record("agreement.reported", summary, documents=copies)
    act.email_staff("Recording to confirm", summary, Role.CLERK)


@official_act(by=Role.CLERK, when=awaits_recording)
def enter_recording(
    agreement: Agreement,
    act: Act,
    *,
    document_number: str,
    recorded_on: date,
    uploads: Sequence[Upload] = (),
    signed_on: date | None = None,
) -> None:
    """From its recording it binds every later owner of the land (§ 266-11A)."""
    for misfit in agreement.misfits:
        act.warn(misfit)
    if not agreement.signed_on:
        _sign(agreement, act, signed_on)
    _set_recording(agreement, act, document_number, recorded_on)
    if not (copies := _keep_copies(agreement, act, uploads)):
        raise Refused("Attach the recorded copy.", "uploads")
    agreement.record()
    agreement.reported_number, agreement.reported_recorded_on = "", None
    summary = f"It was {_as_recorded(agreement.document_number, recorded_on)}"
    act.record("agreement.recorded", summary, on=recorded_on, documents=copies)
    if agreement.amends:
        with act.also(agreement.amends) as (original, own):
            # The amendment took in every change of plan, but for any that it is flagged with.
            original.plan_changed_on, agreement.plan_changed_on = agreement.plan_changed_on, None
            original.plan_seen = agreement.plan_seen
            amended = f"Amended by {agreement.number}. {summary}"
            own.record("agreement.amended", amended, on=recorded_on)
    act.notify(RECORDED_LETTER, f"{agreement.name} recorded", summary, officer=None)


def _set_recording(agreement: Agreement, act: Act, number: str, on: date) -> None:
    agreement.document_number = number = opening.checked_number(number)
    original = agreement.amends
    if original and number == original.document_number:
        raise Refused("That is the original's number. An amendment has its own.", "document_number")
    if twin := Agreement.objects.filter(document_number=number).exclude(pk=agreement.pk).first():
        act.warn(f"{twin.number} has the same document number. Check it.")
    after = [agreement.signed_on, original.recorded_on if original else None]
    # One that was entered as already recorded may be older than the ordinance.
    earliest = max(filter(None, after), default=date.min)
    agreement.recorded_on = act.true_date(on, "recorded_on", not_before=earliest)


def _keep_copies(agreement: Agreement, act: Act, uploads: Sequence[Upload]) -> list[object]:
    """New copies take the place of earlier ones, which stay in the file."""
    if uploads:
        agreement.recorded_copies.set(act.file(uploads, Document.Purpose.AGREEMENT))
    return [copy.fingerprint() for copy in agreement.recorded_copies.filter(sealed_on=None)]


def _as_recorded(number: str, on: date) -> str:
    return f"recorded on {long_date(on)} as document {number}."


@official_act(by=Role.CLERK, when=lambda case: case.is_recorded)
def correct_recording(
    agreement: Agreement,
    act: Act,
    *,
    document_number: str,
    recorded_on: date,
    reason: str,
    signed_on: date | None = None,
    uploads: Sequence[Upload] = (),
) -> None:
    """Put right a mistyped number or date, or the wrong copy."""
    assert agreement.recorded_on
    number, on, signed = agreement.document_number, agreement.recorded_on, agreement.signed_on
    if signed_on:
        agreement.signed_on = _signing_date(agreement, act, signed_on)
    _set_recording(agreement, act, document_number, recorded_on)
    unchanged = (number, on) == (agreement.document_number, recorded_on)
    if unchanged and signed == agreement.signed_on and not uploads:
        raise Refused("That is what the record already says.")
    summary = f"It was {_as_recorded(agreement.document_number, recorded_on)}"
    act.record(
        "agreement.corrected",
        f"Corrected from document {number} of {long_date(on)}. {summary} {reason}",
        signed_on={"before": signed, "after": agreement.signed_on},
        documents=_keep_copies(agreement, act, uploads),
    )
    if unchanged:
        return
    for amendment in agreement.amendments.exclude(approved_text=""):
        act.warn(f"The approved text of {amendment.number} cites the former number and date.")
    if _cancel_recorded_letter(agreement, act):
        act.notify(RECORDED_LETTER, f"{agreement.name} recorded", summary, officer=None)


def _cancel_recorded_letter(agreement: Agreement, act: Act) -> bool:
    letters = list(agreement.notices.standing().filter(kind=RECORDED_LETTER))
    for letter in letters:
        service.cancel(letter, act.today)
    return bool(letters)


def may_take_back(agreement: Agreement) -> bool:
    return can(Agreement.take_back)(agreement) and agreement.approved_on is not None


@official_act(by=Role.CLERK, when=may_take_back)
def take_back(agreement: Agreement, act: Act, *, reason: str) -> None:
    """It was not signed or recorded after all, and stands as approved again."""
    _check_unamended(agreement)
    original, permit = agreement.amends, agreement.under_permit
    if original and (later := original.pending_amendment) and later != agreement:
        raise Refused(f"Amendment {later.number} is under way. Cancel it first.")
    if agreement.is_recorded and permit and permit.closed_on and not agreement.amends:
        act.warn(f"{permit.number} was closed on the strength of this recording.")
    what = f"recording as document {agreement.document_number}" if agreement.is_recorded else ""
    agreement.take_back()
    agreement.signed_on = agreement.recorded_on = agreement.reported_recorded_on = None
    agreement.document_number = agreement.reported_number = ""
    agreement.recorded_copies.clear()
    _cancel_recorded_letter(agreement, act)
    summary = f"Took back the entry of its {what or 'signing'}: {reason}"
    act.record("agreement.taken_back", summary)
    if original and what:
        act.on(original).record("agreement.unamended", f"{agreement.number}: {summary}")
    act.email_parties("The record was corrected", summary)


def _check_unamended(agreement: Agreement) -> None:
    if amendment := agreement.amendments.exclude(state=Agreement.State.CANCELED).first():
        raise Refused(f"Amendment {amendment.number} rests on this recording.")


def is_amendable(agreement: Agreement) -> bool:
    return agreement.is_recorded and not agreement.amends_id and not agreement.pending_amendment


@official_act(by=PARTY_OR_STAFF, when=is_amendable)
def amend(agreement: Agreement, act: Act, *, purpose: str, received_on: date | None = None) -> None:
    """Start from the terms in force, which stay in force until the amendment is recorded."""
    on = act.arrival(received_on, not_before=agreement.filed_on)
    governing = agreement.as_amended
    particulars = replace(governing.particulars, town_signer=opening.usual_signer(agreement))
    if buyer := buyer_of(agreement.parcels.in_force(), governing.recorded_on):
        particulars = replace(particulars, owner=Person.of(buyer))
    if agreement.parties.leading().filter(until__gte=governing.recorded_on or on).exists():
        particulars = replace(particulars, maintainer=Person.of(agreement.addressee))
    amendment = Agreement(
        state=Agreement.State.DRAFTED,
        amends=agreement,
        under_permit=agreement.under_permit,
        plan_seen=agreement.plan_seen,
        purpose=purpose,
    )
    opening.begin(act, amendment, particulars, on)
    summary = f"Began amendment {amendment.number}: {purpose}"
    act.record("agreement.amending", summary, on=on)
    act.on(amendment).email_parties("Amendment begun", summary)


@official_act(by=Role.REVIEWER, when=lambda case: case.is_overtaken)
def keep_text(agreement: Agreement, act: Act, *, reason: str) -> None:
    """Find that the text still fits the plan, although the plan has changed."""
    agreement.note_plan()
    act.record("agreement.kept", f"The change of plan calls for no change here: {reason}")


def may_cancel(agreement: Agreement) -> bool:
    """A permit's own agreement ends only with a finding, on the permit, that none is needed."""
    if agreement.is_recorded:
        return agreement.approved_on is None  # An old one, entered on the wrong case.
    required = agreement.under_permit_id and not agreement.amends_id
    return can(Agreement.cancel)(agreement) and not required


@official_act(by=Role.DIRECTOR, when=may_cancel)
def cancel(agreement: Agreement, act: Act, *, reason: str) -> None:
    """Drop an amendment, or an agreement that no permit requires."""
    _check_unamended(agreement)
    entered_in_error = agreement.is_recorded
    if entered_in_error:
        agreement.take_back()
    end(agreement, act, reason)
    if not entered_in_error:
        act.notify("agreement_canceled", f"{agreement.name} canceled", reason, reason=reason)


def end(agreement: Agreement, act: Act, reason: str) -> None:
    agreement.cancel()
    agreement.submitted_on = agreement.plan_changed_on = None
    withdraw_approval(agreement, act)
    act.record("agreement.canceled", f"Canceled: {reason}")
