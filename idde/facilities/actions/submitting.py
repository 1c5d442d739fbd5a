"""What an operator sends, and what staff make of it."""

from collections.abc import Sequence
from datetime import date

from casework.acts import Act, official_act
from casework.documents.models import Document, Upload
from casework.people.models import STAFF, Role
from casework.refusals import Refused
from idde.facilities import duties
from idde.facilities.actions import requiring
from idde.facilities.actions.registering import is_open
from idde.facilities.models import Facility, Requirement, Submission
from standards.calendar import months_after
from standards.wording import long_date

# Twice the five-year term of a permit, which is far enough to catch a mistyped year.
LONGEST_PERMIT_MONTHS = 120


@official_act(by={Role.APPLICANT, *STAFF}, when=is_open)
def submit(
    facility: Facility,
    act: Act,
    *,
    about: Requirement | str,
    remarks: str = "",
    uploads: Sequence[Upload] = (),
    received_on: date | None = None,
) -> None:
    """`about` is a requirement, or the kind of a proof or a plan that was sent unasked."""
    requirement: Requirement | None
    if isinstance(about, Requirement):
        requirement, kind = requiring.still_unmet(facility, about), about.kind
    else:
        requirement, kind = facility.requirements.unmet().filter(kind=about).first(), about
    if kind in Requirement.PAPERS and not uploads:
        raise Refused("Attach the document.", "uploads")
    if not (remarks or uploads):
        raise Refused("Say what was done, or attach a file.", "remarks")
    on = act.arrival(received_on)
    submission = facility.submissions.create(
        kind=kind, requirement=requirement, received_on=on, remarks=remarks
    )
    submission.documents.set(act.file(uploads, Document.Purpose.SUBMITTAL, dated=on))
    duties.keep(facility, act)
    act.record("facility.received", f"{submission}.", on=on, remarks=remarks)
    if received_on is None:
        act.email_staff("The operator sent something to review", f"{submission}.", Role.REVIEWER)


def has_pending(facility: Facility) -> bool:
    return facility.is_open and facility.submissions.pending().exists()


@official_act(by=Role.REVIEWER, when=has_pending)
def review(
    facility: Facility,
    act: Act,
    *,
    submission: Submission,
    accepted: bool,
    remarks: str = "",
    wpdes_number: str = "",
    wpdes_expires_on: date | None = None,
) -> None:
    """Accept it or return it, by letter. A proof must be in a form acceptable to the Town."""
    found = facility.submissions.pending().filter(pk=submission.pk).first()
    if not found:
        raise Refused("That has already been reviewed, or was struck.", "submission")
    if not (accepted or remarks):
        raise Refused("Say why it is not accepted, and what to send instead.", "remarks")
    if accepted and found.kind == Requirement.Kind.PROOF:
        _enter_permit(found, act, wpdes_number, wpdes_expires_on)
    found.outcome = Submission.Outcome.ACCEPTED if accepted else Submission.Outcome.RETURNED
    found.reviewed_on, found.review = act.today, remarks
    found.save()
    outcome = found.get_outcome_display()
    act.record("facility.reviewed", f"{outcome}: {found}. {remarks}".strip())
    requirement = _answered_by(facility, found)
    if accepted and requirement:
        requiring.fulfill(facility, act, requirement, found.received_on)
    duties.keep(facility, act)
    act.notify(
        "facility_review",
        f"{found.get_kind_display()}: {outcome.lower()}",
        f"What you sent on {long_date(found.received_on)}, is {outcome.lower()}.",
        submission=found,
        owed=None if accepted else requirement,
        following=facility.requirements.unmet().filter(follows=requirement).first()
        if accepted and requirement
        else None,
    )


def _answered_by(facility: Facility, submission: Submission) -> Requirement | None:
    return facility.requirements.unmet().filter(submissions=submission).first()


def _enter_permit(proof: Submission, act: Act, number: str, expires_on: date | None) -> None:
    if not number:
        raise Refused("Enter the number of the WPDES permit.", "wpdes_number")
    if expires_on and expires_on < proof.received_on:
        message = f"That is before the proof arrived, on {long_date(proof.received_on)}."
        raise Refused(f"{message} An expired permit proves nothing.", "wpdes_expires_on")
    if expires_on and expires_on > months_after(act.today, LONGEST_PERMIT_MONTHS):
        raise Refused("No permit runs that long. Check the year.", "wpdes_expires_on")
    proof.wpdes_number, proof.wpdes_expires_on = number, expires_on


@official_act(by=Role.REVIEWER, when=lambda case: case.is_open and case.proof_id is not None)
def correct_permit(
    facility: Facility, act: Act, *, wpdes_number: str, wpdes_expires_on: date | None, reason: str
) -> None:
    proof = facility.proof
    assert proof
    former = {"number": proof.wpdes_number, "expires_on": proof.wpdes_expires_on}
    _enter_permit(proof, act, wpdes_number, wpdes_expires_on)
    proof.save()
    duties.keep(facility, act)
    until = f", valid through {long_date(wpdes_expires_on)}" if wpdes_expires_on else ""
    summary = f"Corrected the WPDES permit to {wpdes_number}{until}. {reason}"
    act.record("facility.wpdes_corrected", summary, former=former)
