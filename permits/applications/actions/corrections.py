"""Legal dates govern, not entry dates.

Where something truly came before the review ran out but was entered after, or the start was wrong,
the Director corrects the record with evidence. Both entries stay, and the correction can be
appealed. If the true dates also ran out, the law deems approval again, on the right day.
"""

from collections.abc import Sequence
from datetime import date

from django.db.models import QuerySet
from django.utils import timezone

from casework.acts import Act, official_act
from casework.deadlines.models import Deadline
from casework.decisions.models import Decision
from casework.documents.models import Document, Upload
from casework.notices import service
from casework.notices.actions import mark_mailed
from casework.notices.models import Delivery, Notice
from casework.people.models import Role, User
from casework.refusals import Refused
from permits.applications import clock, drafting, granting
from permits.applications.actions import deciding, filing
from permits.applications.models import Application, Ruling
from permits.applications.models.application import ON_THE_CLOCK, REVIEW, State
from standards.profile import Provision
from standards.wording import long_date


def has_lapsed(application: Application) -> bool:
    flagged = application.state in ON_THE_CLOCK and application.approval_claimable_since is not None
    return flagged or application.state == State.DEEMED_APPROVED


def unsent_rulings(application: Application) -> QuerySet[Ruling]:
    """Signed letters that the lapse canceled, because no mailing had been entered by then."""
    lapsed = application.lapsed_review if has_lapsed(application) else None
    if lapsed is None:
        return application.rulings.none()
    return application.rulings.filter(
        notice__hold=Notice.Hold.MAILING, notice__canceled_on__gte=lapsed.lapses_on
    )


@official_act(by=Role.DIRECTOR, when=lambda case: has_lapsed(case) or bool(case.review_deadline))
def correct_start(
    application: Application, act: Act, *, on: date, reason: str, evidence: Sequence[Upload]
) -> None:
    """The latest review period truly began on another day."""
    act.true_date(on, "on", not_before=application.reopened_on)
    counted = application.deadlines.filter(kind=REVIEW).last()
    if counted is None or counted.period is None or on == counted.starts_on:
        raise Refused("The record already shows that date.", "on")
    finding = f"The review period began on {long_date(on)}, not {long_date(counted.starts_on)}."
    decision = record_correction(application, act, finding, reason, evidence)
    voided = None if application.review_deadline else undo_lapse(application, act, reason)
    basis = "By the corrected record, the review period began"
    clock.start(application, act, on, counted.period, counted.section, basis)
    tell_applicant(application, act, decision, voided)


def lapsed_too_soon(application: Application) -> bool:
    lapsed = application.lapsed_review if has_lapsed(application) else None
    return lapsed is not None and lapsed.due_on >= timezone.localdate()


@official_act(by=Role.DIRECTOR, when=lapsed_too_soon)
def correct_server_date(
    application: Application, act: Act, *, reason: str, evidence: Sequence[Upload]
) -> None:
    """The server's clock was ahead, and recorded a lapse on a day that has not come."""
    finding = "The portal's clock was wrong, and the time to answer has not run out."
    decision = record_correction(application, act, finding, reason, evidence)
    tell_applicant(application, act, decision, undo_lapse(application, act, reason))


@official_act(by=Role.DIRECTOR, when=lambda case: unsent_rulings(case).exists())
def correct_mailing(
    application: Application,
    act: Act,
    *,
    ruling: Ruling,
    method: Delivery.Method,
    on: date,
    reason: str,
    evidence: Sequence[Upload],
) -> None:
    """A letter signed in the portal went out in time, and its mailing was not entered."""
    notice = ruling.notice
    if notice is None or ruling not in unsent_rulings(application):
        raise Refused("That letter was not waiting to be mailed.", "ruling")
    check_in_time(application, act, on, not_before=notice.dated)
    finding = f"The letter “{notice.title}” was sent on {long_date(on)}, in time."
    decision = record_correction(application, act, finding, reason, evidence)
    voided = undo_lapse(application, act, reason)
    notice.canceled_on = None
    notice.save(update_fields=["canceled_on"])
    mark_mailed(act, notice, method, on)
    service.release(notice, act.today)
    deciding.ruling_mailed(application, act, notice, on)
    tell_applicant(application, act, decision, voided)


@official_act(by=Role.DIRECTOR, when=has_lapsed)
def correct_decision(
    application: Application,
    act: Act,
    *,
    outcome: Ruling.Outcome,
    officer: User,
    terms: Sequence[str],
    on: date,
    reason: str,
    evidence: Sequence[Upload],
) -> None:
    """A decision written outside the portal was sent in time."""
    check_in_time(application, act, on)
    title = Ruling.title_of(outcome, application)
    finding = f"The decision “{title}” was sent on {long_date(on)}, in time."
    decision = record_correction(application, act, finding, reason, evidence)
    voided = undo_lapse(application, act, reason)
    clock.cancel_signed_ruling(application, act)
    ruling = deciding.outside_ruling(application, outcome, officer, terms, on)
    deciding.follow_up(application, act, ruling, deciding.take_effect(application, act, ruling, on))
    tell_applicant(application, act, decision, voided)


@official_act(by=Role.DIRECTOR, when=has_lapsed)
def correct_extension(
    application: Application,
    act: Act,
    *,
    until: date,
    on: date,
    reason: str,
    evidence: Sequence[Upload],
) -> None:
    """The applicant's written extension arrived in time."""
    lapsed = check_in_time(application, act, on)
    if until <= lapsed.due_on:
        raise Refused(f"An extension must run past {long_date(lapsed.due_on)}.", "until")
    running = application.review_deadline
    if running and until < running.starts_on:
        raise Refused("That extension also ran out before the answer arrived.", "until")
    finding = f"On {long_date(on)}, the {application.filer} granted time until {long_date(until)}."
    decision = record_correction(application, act, finding, reason, evidence)
    voided = undo_lapse(application, act, reason)
    if running is None or until > running.due_on:
        filing.extend(application, act, until, on)
    tell_applicant(application, act, decision, voided)


@official_act(by=Role.DIRECTOR, when=has_lapsed)
def correct_withdrawal(
    application: Application, act: Act, *, on: date, reason: str, evidence: Sequence[Upload]
) -> None:
    """The applicant withdrew before the time ran out."""
    check_in_time(application, act, on)
    finding = f"The {application.kind} was withdrawn on {long_date(on)}, before the time ran out."
    decision = record_correction(application, act, finding, reason, evidence)
    voided = undo_lapse(application, act, reason)
    filing.take_withdrawal(application, act, on)
    tell_applicant(application, act, decision, voided)


@official_act(by=Role.DIRECTOR, when=lambda case: has_lapsed(case) and case.state != State.PROPOSED)
def correct_answer(
    application: Application,
    act: Act,
    *,
    on: date,
    reason: str,
    evidence: Sequence[Upload],
    uploads: Sequence[Upload] = (),
) -> None:
    """Requested information arrived in time, and started a fresh period (§ 266-9C(4))."""
    request = application.open_request
    check_in_time(application, act, on, not_before=request.sent_on if request else None)
    finding = f"The requested information arrived on {long_date(on)}, before the time ran out."
    decision = record_correction(application, act, finding, reason, evidence)
    voided = undo_lapse(application, act, reason)
    number = application.next_submittal_number
    copy = drafting.copy_of(application.submittal, application, on_paper=True, number=number)
    for upload in uploads:
        drafting.attach(copy, upload, [])
    filing.take_answer(application, act, copy, on)
    tell_applicant(application, act, decision, voided)


def check_in_time(
    application: Application, act: Act, on: date, *, not_before: date | None = None
) -> Deadline:
    lapsed = application.lapsed_review
    assert lapsed
    act.true_date(on, "on", not_before=not_before or application.undecided_since)
    if on > lapsed.due_on:
        message = f"That is after the last day, {long_date(lapsed.due_on)}, so it came too late."
        raise Refused(message, "on")
    return lapsed


def record_correction(
    application: Application, act: Act, finding: str, reason: str, evidence: Sequence[Upload]
) -> Decision:
    if not evidence:
        raise Refused("Attach the evidence of the true date.", "evidence")
    section = application.law.sections.review
    return act.decide(
        "application.corrected",
        "Record corrected",
        section,
        reasons=[Provision(section=section, text=f"{finding} {reason}")],
        documents=act.file(evidence, Document.Purpose.EVIDENCE),
    )


def undo_lapse(application: Application, act: Act, reason: str) -> Decision | None:
    """Put the case back as it stood on its last day. Returns the deemed approval, if voided."""
    lapsed = application.lapsed_review
    assert lapsed
    if application.review_deadline:  # A later answer has already started another period.
        lapsed.close(Deadline.Status.SUPERSEDED, act.today)
    else:
        lapsed.reopen()
    earlier = application.deadlines.filter(kind=REVIEW, status=Deadline.Status.LAPSED).first()
    application.approval_claimable_since = earlier.lapses_on if earlier else None

    if application.state != State.DEEMED_APPROVED:
        return None
    voided = application.decisions.get(code="application.deemed_approved", voided_on=None)
    application.reopen()
    granting.revoke(application, act, voided, f"a correction of the record: {reason}")
    voided.voided_on = act.today
    voided.save()
    voided.appeal_deadline.close(Deadline.Status.VOID, act.today)
    for notice in voided.notices.standing():
        service.cancel(notice, act.today)
    act.record("decision.voided", f"The deemed approval of {long_date(voided.decided_on)} is void.")
    return voided


def tell_applicant(
    application: Application, act: Act, decision: Decision, voided: Decision | None
) -> None:
    summary = "A date in the record was wrong. The letter explains the correction and its effect."
    act.notify(
        "correction",
        decision.title,
        summary,
        decision=decision,
        voided=voided,
        deadline=application.review_deadline,
    )
