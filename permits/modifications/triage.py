"""The Town's first answer to a modification: it is minor, or it needs approval (§ 266-9D(5))."""

from collections.abc import Sequence
from datetime import date

from casework.acts import Act, official_act
from casework.documents.models import Document, Upload
from casework.notices import service
from casework.people.models import Role
from casework.refusals import Refused
from permits.applications.actions import corrections, deciding
from permits.applications.models import Ruling
from permits.applications.models.application import State
from permits.modifications.models import Modification
from standards.profile import Provision
from standards.wording import long_date


def _reasons(modification: Modification, explanation: str) -> list[Provision]:
    section = modification.law.sections.modification
    return [Provision(section=section, text=explanation)] if explanation.strip() else []


@official_act(by=Role.DIRECTOR, when=deciding.may_rule(Ruling.Outcome.ACCEPTANCE))
def accept_as_minor(modification: Modification, act: Act, *, explanation: str = "") -> None:
    """Let the change into the plan without requiring that it be submitted for approval."""
    deciding.warn_before_approving(modification, act)
    section, reasons = modification.law.sections.modification, _reasons(modification, explanation)
    deciding.sign(modification, act, Ruling.Outcome.ACCEPTANCE, section, reasons)


def can_require_review(modification: Modification) -> bool:
    """Choosing review starts no new period, so it must be done while the first one runs."""
    running = modification.state == State.PROPOSED and modification.review_deadline is not None
    return running and not modification.signed_ruling


@official_act(by=Role.REVIEWER, when=can_require_review)
def require_review(modification: Modification, act: Act, *, explanation: str = "") -> None:
    """Make it a required submittal, which the Town's silence approves (§ 266-9C(5))."""
    deadline, law = modification.review_deadline, modification.law
    assert deadline
    modification.require_review()
    decision = act.decide(
        "modification.review_required",
        "Modification put through review",
        law.sections.modification,
        reasons=_reasons(modification, explanation),
    )
    service.drop_unmailed(modification, "receipt", act.today)
    due = f"The {law.town.body} must answer by {long_date(deadline.due_on)}."
    act.notify(
        "modification_review",
        decision.title,
        f"The change needs approval before it is built. {due}",
        decision=decision,
        deadline=deadline,
        submittal=modification.submittal,
    )
    act.email_staff("Ready for review", f"The modification is in review. {due}", Role.REVIEWER)


@official_act(by=Role.CLERK, when=can_require_review)
def record_outside_review(
    modification: Modification, act: Act, *, sent_on: date, uploads: Sequence[Upload]
) -> None:
    """Record a letter, sent without the portal, that required approval of the change."""
    on = act.true_date(sent_on, "sent_on", not_before=modification.filed_on)
    if not uploads:
        raise Refused("Attach the signed letter.", "uploads")
    documents = act.file(uploads, Document.Purpose.CORRESPONDENCE, dated=on)
    modification.require_review()
    summary = "The modification was put through review by a letter sent outside the portal."
    fingerprints = [document.fingerprint() for document in documents]
    act.record("modification.review_required", summary, on=on, documents=fingerprints)
    act.email_parties("Modification put through review", summary)


def lapsed_while_proposed(modification: Modification) -> bool:
    return modification.state == State.PROPOSED and corrections.has_lapsed(modification)


@official_act(by=Role.DIRECTOR, when=lapsed_while_proposed)
def correct_review(
    modification: Modification, act: Act, *, on: date, reason: str, evidence: Sequence[Upload]
) -> None:
    """The Town did require approval in time. So its silence since has approved the change."""
    corrections.check_in_time(modification, act, on)
    finding = f"The modification was put through review on {long_date(on)}."
    decision = corrections.record_correction(modification, act, finding, reason, evidence)
    corrections.undo_lapse(modification, act, reason)
    modification.require_review()
    act.warn("Since no decision followed in time, the modification is deemed approved.")
    corrections.tell_applicant(modification, act, decision, None)
