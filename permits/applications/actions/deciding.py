"""The Town's answer (§ 266-9C). It must inform, not merely decide: only sending stops the clock."""

from collections.abc import Callable, Sequence
from datetime import date
from decimal import Decimal
from typing import Any

from django_fsm import can_proceed

from casework.acts import Act, official_act, time_to_appeal
from casework.deadlines.models import Deadline
from casework.decisions.models import Decision
from casework.documents.models import Document, Upload
from casework.ledger.actions import cancel_unpaid
from casework.ledger.models import Purpose
from casework.notices.models import Notice
from casework.people.models import Role, User
from casework.refusals import Refused
from casework.town.models import Town
from permits.applications import clock
from permits.applications.actions.review import unaccepted
from permits.applications.granting import grant
from permits.applications.models import Application, Comment, Ruling
from permits.applications.models.application import State
from permits.plans import sheet
from standards.findings import Status
from standards.guarantee import Guarantee
from standards.money import to_cents
from standards.profile import Provision
from standards.wording import long_date

Outcome = Ruling.Outcome
TRANSITIONS: dict[str, Callable[[Application], None]] = {
    Outcome.APPROVAL: Application.approve,
    Outcome.DISAPPROVAL: Application.disapprove,
    Outcome.EXEMPTION: Application.exempt,
    Outcome.ACCEPTANCE: Application.accept_as_minor,
}


def may_rule(outcome: Outcome) -> Callable[[Application], bool]:
    name = TRANSITIONS[outcome].__name__
    return lambda case: can_proceed(getattr(case, name)) and not case.signed_ruling


def may_decide(outcome: Outcome) -> Callable[[Application], bool]:
    """A modification is put through review first, unless the time for that has run out."""
    return lambda case: (
        may_rule(outcome)(case) and not (case.state == State.PROPOSED and case.review_deadline)
    )


@official_act(by=Role.DIRECTOR, when=may_decide(Outcome.APPROVAL))
def approve(
    application: Application,
    act: Act,
    *,
    special_conditions: Sequence[str] = (),
    milestones: Sequence[str] = (),
    guarantee: Guarantee | None = None,
) -> None:
    """Approve, with any conditions of § 266-9E. The permit issues unless a guarantee is owed."""
    if guarantee and application.is_modification:
        raise Refused("A guarantee is changed on the permit.", "guarantee")
    warn_before_approving(application, act)
    terms = _terms(special_conditions, milestones, guarantee)
    sign(application, act, Outcome.APPROVAL, application.law.sections.approval, **terms)


@official_act(
    by=Role.DIRECTOR,
    when=lambda case: may_rule(Outcome.APPROVAL)(case) and not case.is_modification,
)
def approve_with_fee_in_lieu(
    application: Application,
    act: Act,
    *,
    amount: Decimal,
    findings: Sequence[Provision],
    special_conditions: Sequence[str] = (),
    milestones: Sequence[str] = (),
    guarantee: Guarantee | None = None,
) -> None:
    """Approve off-site treatment on the findings of § 266-8F. The permit waits for the fee."""
    law, found = application.law, {finding.section for finding in findings if finding.text.strip()}
    if lacking := [f.section for f in law.permit.fee_in_lieu_findings if f.section not in found]:
        raise Refused(f"A fee in lieu needs a finding under {', '.join(lacking)}.")
    if to_cents(amount) <= 0:
        raise Refused("A fee in lieu must be more than $0.00.", "amount")
    warn_before_approving(application, act)
    sign(
        application,
        act,
        Outcome.APPROVAL,
        law.sections.approval,
        findings,
        fee_in_lieu_cents=to_cents(amount),
        **_terms(special_conditions, milestones, guarantee),
    )


def _terms(
    conditions: Sequence[str], milestones: Sequence[str], guarantee: Guarantee | None
) -> dict[str, Any]:
    return {
        "special_conditions": list(conditions),
        "milestones": list(dict.fromkeys(milestones)),
        "guarantee": guarantee or Guarantee(),
    }


@official_act(by=Role.DIRECTOR, when=may_decide(Outcome.DISAPPROVAL))
def disapprove(application: Application, act: Act, *, reasons: Sequence[Provision]) -> None:
    """Refuse the application, giving the reasons in writing (§ 266-9C(3))."""
    if not reasons or not all(reason.section and reason.text.strip() for reason in reasons):
        raise Refused("Give at least one reason, each with the section that it rests on.")
    sign(application, act, Outcome.DISAPPROVAL, application.law.sections.disapproval, reasons)


@official_act(by=Role.DIRECTOR, when=may_rule(Outcome.EXEMPTION))
def exempt(application: Application, act: Act, *, section: str, explanation: str) -> None:
    """Determine that the ordinance asks no permit of this site (§ 266-4)."""
    reasons = [Provision(section=section, text=explanation)]
    sign(application, act, Outcome.EXEMPTION, section, reasons)


@official_act(by=Role.DIRECTOR, when=lambda case: case.signed_ruling is not None)
def take_back_ruling(application: Application, act: Act) -> None:
    """A signed letter that has not left the office is still a draft."""
    clock.cancel_signed_ruling(application, act)


@official_act(by=Role.CLERK, when=lambda case: any(may_rule(outcome)(case) for outcome in Outcome))
def record_outside_decision(
    application: Application,
    act: Act,
    *,
    outcome: Outcome,
    officer: User,
    sent_on: date,
    terms: Sequence[str],
    uploads: Sequence[Upload],
) -> None:
    """Record an answer that an officer signed and sent without the portal."""
    on = act.true_date(sent_on, "sent_on", not_before=application.undecided_since)
    clock.check_not_before_lapse(application, on, "sent_on")
    if not uploads:
        raise Refused("Attach the signed letter.", "uploads")
    act.file(uploads, Document.Purpose.CORRESPONDENCE, dated=on)
    ruling = outside_ruling(application, outcome, officer, terms, on)
    follow_up(application, act, ruling, take_effect(application, act, ruling, on))
    text = "The decision that was sent to you outside the portal is now recorded on the case."
    act.email_parties(ruling.title, text)
    act.email_staff("Decision entered from paper", f"{act.officer} entered: {ruling}.")


def outside_ruling(
    application: Application, outcome: Outcome, officer: User, terms: Sequence[str], on: date
) -> Ruling:
    """`terms` are an approval's special conditions, or the reasons for any other answer."""
    if not may_rule(outcome)(application):
        status = application.state_label.lower()
        message = f"That answer cannot be given while the {application.kind}'s status is: {status}."
        raise Refused(message, "outcome")
    if officer not in application.deciders(on, on):
        raise Refused(f"{officer} could not decide this case on that day.", "officer")
    sections = application.law.sections
    if outcome in Ruling.GRANTING:
        section = sections.approval if outcome == Outcome.APPROVAL else sections.modification
        return _ruling(application, officer, outcome, section, special_conditions=list(terms))
    if not terms:
        raise Refused("Give the reasons that the letter states.", "terms")
    section = sections.disapproval if outcome == Outcome.DISAPPROVAL else sections.coverage
    reasons = [Provision(section=section, text=text) for text in terms]
    return _ruling(application, officer, outcome, section, reasons)


def warn_before_approving(application: Application, act: Act) -> None:
    for warning in application.submittal.parcel_warnings:
        act.warn(warning)
    if permit := application.other_permit:
        act.warn(f"Another application for this project already has permit {permit.number}.")
    if application.ledger.balance(Purpose.PERMIT_FEE) > 0:
        act.warn("The permit fee is unpaid.")
    lines = sheet.summary(application.submittal, with_judgments=True)
    if unsettled := [line for line in lines if line.status not in (Status.MET, Status.EXEMPT)]:
        listed = "; ".join(f"{line.title}: {line.status.label}" for line in unsettled).lower()
        act.warn(f"The compliance sheet does not show every standard as met ({listed}).")
    for line in (line for line in lines if line.to_revisit):
        act.warn(f"The finding on {line.title.lower()} has changed since it was last decided.")
    if unaccepted(application).exists():
        act.warn("An unrequested upload was not accepted, so the approval does not cover it.")
    if Comment.objects.of(application).unsettled().exists():
        act.warn("The approval closes the review comments that are still open.")
    if not (Town.get().wetland_notice or application.is_modification):
        statute = application.law.sections.wetland_notice
        act.warn(f"The wetland notice ({statute}) is not in Settings, so this letter lacks it.")


def _ruling(
    application: Application,
    officer: User,
    outcome: Outcome,
    section: str,
    reasons: Sequence[Provision] = (),
    **terms: Any,
) -> Ruling:
    return application.rulings.create(
        submittal=application.submittal,
        officer=officer,
        outcome=outcome,
        section=section,
        reasons=[reason.model_dump() for reason in reasons],
        **terms,
    )


def sign(
    application: Application,
    act: Act,
    outcome: Outcome,
    section: str,
    reasons: Sequence[Provision] = (),
    **terms: Any,
) -> None:
    """Send the ruling through the portal, or leave it signed until its mailing is recorded."""
    ruling = _ruling(application, act.officer, outcome, section, reasons, **terms)
    if application.approval_claimable_since:
        act.warn(
            f"The time to answer has run out, so the {application.filer} may dispute this decision."
        )
    decision = None if application.by_mail else take_effect(application, act, ruling, act.today)
    ruling.notice = act.notify(
        outcome.value,
        ruling.title,
        "The letter gives the decision, and says how and by when it can be appealed.",
        decision=decision,
        hold="" if decision else Notice.Hold.MAILING,
        appeal=decision.appeal_deadline if decision else time_to_appeal(application, act.today),
        ruling=ruling,
        submittal=ruling.submittal,
    )
    ruling.save()
    if decision:
        follow_up(application, act, ruling, decision)
    else:
        act.record("ruling.signed", f"Signed, to be mailed: {ruling.title}.", staff_only=True)
        if application.state != State.APPROVAL_ORDERED:
            act.warn("The clock runs until the mailing or handing over of this letter is recorded.")
        body = clock.at_stake(application)
        if deadline := application.review_deadline:
            body = f"Mail it by {long_date(deadline.due_on)}.\n\n{body}"
        act.email(application.staff(Role.CLERK), "Decision to mail", body, urgent=True)


def ruling_mailed(application: Application, act: Act, notice: Notice, on: date) -> None:
    decision = take_effect(application, act, notice.ruling, on)
    Notice.objects.filter(pk=notice.pk).update(decision=decision)
    follow_up(application, act, notice.ruling, decision)


def take_effect(application: Application, act: Act, ruling: Ruling, on: date) -> Decision:
    TRANSITIONS[ruling.outcome](application)
    clock.stop(application, act, Deadline.Status.MET, on)
    decision = act.decide(
        f"application.{application.state}",
        ruling.title,
        ruling.section,
        on=on,
        officer=ruling.officer,
        reasons=[Provision(**reason) for reason in ruling.reasons],
        documents=ruling.submittal.documents,
    )
    sheet.freeze(decision, ruling.submittal)
    return decision


def follow_up(application: Application, act: Act, ruling: Ruling, decision: Decision) -> None:
    if ruling.outcome in Ruling.GRANTING:
        Comment.objects.of(application).unsettled().update(closed_on=decision.decided_on)
        grant(application, act, decision, ruling)
    elif ruling.outcome == Outcome.EXEMPTION:
        cancel_unpaid(act, Purpose.PERMIT_FEE, "No permit is required")
