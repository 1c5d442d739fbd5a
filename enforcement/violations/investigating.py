"""What staff gather before and after a notice: complaints and evidence."""

from collections.abc import Sequence
from datetime import date

from casework.acts import Act, official_act
from casework.documents.models import Document, Upload
from casework.inspections.models import Inspection
from casework.people.models import STAFF, Role
from casework.refusals import Refused
from enforcement.violations.models import Complaint, Evidence, Violation
from standards.wording import long_date


def is_open(violation: Violation) -> bool:
    return violation.is_open


def note_complaint(
    violation: Violation, act: Act, *, received_on: date, words: str, name: str, contact: str
) -> None:
    """History says only that there was one, since history is exported and cannot be changed."""
    act.true_date(received_on, "received_on")
    violation.complaints.create(received_on=received_on, words=words, name=name, contact=contact)
    act.record("violation.complaint", "Took a complaint.", on=received_on, staff_only=True)


@official_act(by=STAFF, when=is_open)
def add_complaint(
    violation: Violation,
    act: Act,
    *,
    received_on: date,
    words: str,
    name: str = "",
    contact: str = "",
) -> None:
    note_complaint(violation, act, received_on=received_on, words=words, name=name, contact=contact)


@official_act(by=STAFF, when=lambda v: v.complaints.filter(struck_on=None).exists())
def strike_complaint(violation: Violation, act: Act, *, complaint: Complaint) -> None:
    """No reason is asked for, since one would put the complainant into history."""
    standing = violation.complaints.filter(pk=complaint.pk, struck_on=None)
    if not standing.update(struck_on=act.today):
        raise Refused("That complaint has already been struck.", "complaint")
    act.record("violation.complaint_struck", f"Struck as an error: {complaint}.", staff_only=True)


def mind_the_complainant(violation: Violation, act: Act, *texts: str) -> None:
    """Warn of a complainant's name in words that the responsible party will read."""
    typed = " ".join(" ".join(texts).casefold().split())
    names = violation.complaints.exclude(name="").values_list("name", flat=True)
    if any(" ".join(name.casefold().split()) in typed for name in names):
        act.warn("This names a complainant, and the responsible party will be able to read it.")


def note_evidence(
    violation: Violation,
    act: Act,
    description: str,
    observed_on: date,
    uploads: Sequence[Upload],
    staff_only: bool,
    observer: str = "",
) -> None:
    audience = Document.Audience.STAFF if staff_only else Document.Audience.EVERYONE
    documents = act.file(uploads, Document.Purpose.EVIDENCE, dated=observed_on, audience=audience)
    evidence = violation.evidence.create(
        description=description,
        observed_on=observed_on,
        observer=observer or str(act.officer),
        staff_only=staff_only,
    )
    evidence.documents.set(documents)
    act.record(
        "violation.evidence",
        "Added evidence for staff only." if staff_only else "Put evidence on the record.",
        on=observed_on,
        staff_only=staff_only,
        documents=[document.fingerprint() for document in documents],
    )


def carry_in(violation: Violation, act: Act, inspection: Inspection) -> None:
    """The findings, photos and required changes, which the party has already been sent."""
    lines = [f"{inspection.get_purpose_display()} of {inspection.case.number}."]
    lines += [inspection.findings] if inspection.findings else []
    lines += [f"Not met: {line['subject']}, “{line['item']}”" for line in inspection.problems]
    lines += [
        f"Required by {long_date(change.due_on)}: {change}"
        for change in inspection.corrections.all()
    ]
    photos = [photo.upload for photo in inspection.photos.filter(sealed_on=None)]
    day, inspector = inspection.inspected_on, inspection.inspector_name
    note_evidence(violation, act, "\n".join(lines), day, photos, False, inspector)


@official_act(by=STAFF, when=is_open)
def add_evidence(
    violation: Violation,
    act: Act,
    *,
    description: str,
    observed_on: date,
    staff_only: bool,
    observer: str = "",
    uploads: Sequence[Upload] = (),
) -> None:
    # An old aerial photo is how the start of an activity is shown, so any past date will do.
    act.true_date(observed_on, "observed_on", not_before=date.min)
    if not staff_only:
        mind_the_complainant(violation, act, description, observer, *map(str, uploads))
    note_evidence(violation, act, description, observed_on, uploads, staff_only, observer)


def _standing(violation: Violation, evidence: Evidence) -> Evidence:
    if found := violation.evidence.filter(pk=evidence.pk, struck_on=None).first():
        return found
    raise Refused("That evidence has been struck.", "evidence")


def has_evidence(violation: Violation) -> bool:
    return violation.evidence.filter(struck_on=None).exists()


@official_act(by=Role.REVIEWER, when=has_evidence)
def move_evidence(violation: Violation, act: Act, *, evidence: Evidence, reason: str) -> None:
    """Put on the record what was for staff only, or take back what was put there by mistake."""
    evidence = _standing(violation, evidence)
    evidence.staff_only = not evidence.staff_only
    evidence.save()
    audience = Document.Audience.STAFF if evidence.staff_only else Document.Audience.EVERYONE
    evidence.documents.update(audience=audience)
    if evidence.staff_only:
        # A notice lists its files by name. History still has their fingerprints.
        for decision in violation.decisions.all():
            decision.documents.remove(*evidence.documents.all())
    else:
        files = map(str, evidence.documents.all())
        mind_the_complainant(violation, act, evidence.description, evidence.observer, *files)
    where = "off" if evidence.staff_only else "onto"
    act.record(
        "violation.evidence_moved",
        f"Moved the evidence of {long_date(evidence.observed_on)}, {where} the record. {reason}",
        staff_only=evidence.staff_only,
    )


@official_act(by=Role.REVIEWER, when=has_evidence)
def strike_evidence(violation: Violation, act: Act, *, evidence: Evidence, reason: str) -> None:
    evidence = _standing(violation, evidence)
    evidence.struck_on = act.today
    evidence.save()
    act.record(
        "violation.evidence_struck",
        f"Struck the evidence of {long_date(evidence.observed_on)}. {reason}",
        staff_only=evidence.staff_only,
    )
