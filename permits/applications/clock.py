"""The review clock of § 266-9C: when it starts, moves, stops and runs out."""

from datetime import date
from typing import Any

from django.db.models import Max

from casework.acts import Act
from casework.deadlines.models import Deadline
from casework.ledger.models import Purpose
from casework.notices import service
from casework.notices.models import Notice
from casework.people.models import Role
from casework.refusals import Refused
from permits.applications import checklist
from permits.applications.granting import grant
from permits.applications.models import Application
from permits.applications.models.application import NOT_COMPLETE, REVIEW, State
from permits.plans import sheet
from standards.calendar import Period
from standards.wording import long_date


def weigh_completeness(application: Application, act: Act, *, arrived_on: date) -> None:
    """Start the clock if the last required item, the fee included, has now reached the Town."""
    if checklist.missing_items(application.submittal):
        application.items_complete_on = None
        application.await_items()
        return
    items_on = application.items_complete_on = application.items_complete_on or arrived_on
    if application.ledger.balance(Purpose.PERMIT_FEE) > 0:
        application.await_fee()
        return

    application.begin_review()
    paid_on = application.ledger.paid_on(Purpose.PERMIT_FEE) or items_on
    last = (
        "The fee completed the application"
        if paid_on > items_on
        else f"The {application.kind} was complete"
    )
    law = application.law
    deadline = start(
        application, act, max(items_on, paid_on), law.review.period, law.sections.review, last
    )
    due = f"The {law.town.body} must answer by {long_date(deadline.due_on)}."
    act.email_staff("Ready for review", f"The {application.kind} is complete. {due}", Role.REVIEWER)


def reconsider(application: Application, act: Act, *, arrived_on: date) -> None:
    """Something has arrived apart from a submittal. Tell the applicant if it starts the clock."""
    if application.state in NOT_COMPLETE:
        weigh_completeness(application, act, arrived_on=arrived_on)
        if application.state == State.UNDER_REVIEW:
            send_receipt(application, act)


def fee_changed(application: Application, act: Act) -> None:
    reconsider(application, act, arrived_on=act.today)
    if application.review_deadline and application.ledger.balance(Purpose.PERMIT_FEE) > 0:
        act.warn("The fee is now unpaid, but the clock runs until staff find it absent in writing.")
    elif start_by_ledger := misdated_start(application):
        warning = (
            f"By the ledger, the review began on {long_date(start_by_ledger)}, which is not the "
            f"day that was recorded. The {application.law.town.director_title} should correct it."
        )
        act.warn(warning)
        act.email_staff("The review may have begun on another day", warning, urgent=True)


def misdated_start(application: Application) -> date | None:
    """The day on which the first review truly began, if payments entered since say otherwise."""
    running, items_on = application.review_deadline, application.items_complete_on
    paid_on = application.ledger.paid_on(Purpose.PERMIT_FEE)
    if not (running and items_on and paid_on) or running.section != application.law.sections.review:
        return None
    return true if (true := max(items_on, paid_on)) != running.starts_on else None


def send_receipt(application: Application, act: Act) -> None:
    """Tell the applicant what arrived, and either the Town's date or what is still owed."""
    deadline, submittal = application.review_deadline, application.submittal
    body = application.law.town.body
    if deadline:
        proposed = application.state == State.PROPOSED
        title = "Receipt: modification proposed" if proposed else "Receipt: under review"
        summary = f"The {body} must answer by {long_date(deadline.due_on)}."
    else:
        title = "Receipt: not yet complete"
        summary = f"We have your {application.kind}. Review begins when the rest reaches us."
    service.drop_unmailed(application, "receipt", act.today)
    act.notify(
        "receipt",
        title,
        summary,
        officer=None,
        submittal=submittal,
        deadline=deadline,
        missing=checklist.missing_items(submittal),
        fee_paid=application.ledger.paid_on(Purpose.PERMIT_FEE),
        fee_owed=application.ledger.balance(Purpose.PERMIT_FEE),
    )


def start(
    application: Application, act: Act, on: date, period: Period, section: str, basis: str
) -> Deadline:
    """Count a review period. A later date that the applicant granted in writing still stands."""
    periods = application.deadlines.filter(kind=REVIEW)
    if application.reopened_on:  # Time that was granted for the first answer ended with it.
        periods = periods.filter(starts_on__gte=application.reopened_on)
    granted = periods.aggregate(latest=Max("extended_to"))
    counted = {"starts_on": on, "section": section, "basis": basis}
    deadline = _replace(application, act, period, on, extended_to=granted["latest"], **counted)
    summary = f"{basis} on {long_date(on)}. {deadline.title} by {long_date(deadline.due_on)}."
    act.record("review.started", summary, on=on, due_on=deadline.due_on)
    return deadline


def extend(application: Application, act: Act, until: date, *, granted_on: date) -> Deadline:
    """Keep the count, and put the applicant's date under it as a floor."""
    running = application.review_deadline
    assert running
    assert running.period
    act.record("review.extended", f"Extension granted until {long_date(until)}.", on=granted_on)
    counted = {"starts_on": running.starts_on, "section": running.section, "basis": running.basis}
    return _replace(application, act, running.period, granted_on, extended_to=until, **counted)


def _replace(
    application: Application, act: Act, period: Period, on: date, **fields: Any
) -> Deadline:
    if running := application.review_deadline:
        running.close(Deadline.Status.SUPERSEDED, on)
    title = f"The {application.law.town.body} must answer"
    deadline = act.start_deadline(
        REVIEW, period, title=title, owed_by=Deadline.OwedBy.TOWN, **fields
    )
    if any(referral.due_on >= deadline.due_on for referral in application.referrals):
        act.warn("A referral is now due no earlier than the answer itself.")
    return deadline


def stop(application: Application, act: Act, status: Deadline.Status, on: date) -> None:
    """End the review, and with it whatever was only a step toward the answer."""
    if running := application.review_deadline:
        running.close(status, on)
    for referral in application.referrals:
        referral.close(Deadline.Status.VOID, on)
    service.drop_unmailed(application, "receipt", act.today)
    cancel_signed_ruling(application, act)


def cancel_signed_ruling(application: Application, act: Act) -> None:
    if (ruling := application.signed_ruling) and ruling.notice:
        service.cancel(ruling.notice, act.today)
        summary = f"The signed letter “{ruling.notice.title}” was canceled unsent."
        act.record("ruling.canceled", summary, staff_only=True)


def check_not_before_lapse(application: Application, day: date, name: str) -> None:
    """What truly came before a lapse undoes it, and only the Director's correction may do that."""
    since = application.approval_claimable_since
    if since and day < since:
        raise Refused(
            f"The review ran out after that date, on {long_date(since)}. The "
            f"{application.law.town.director_title} must enter this as a correction of the record.",
            name,
        )


def run_out(application: Application, act: Act, deadline: Deadline) -> None:
    """The Town was silent through its last day (§ 266-9C(5))."""
    law, on = application.law, deadline.lapses_on
    if application.later_last_day(deadline):
        _run_on(application, act, deadline)
        return
    if doubt := _doubt(application):
        cancel_signed_ruling(application, act)
        application.approval_claimable_since = application.approval_claimable_since or on
        summary = (
            f"The time to answer ran out {doubt}. "
            f"Deemed approval may be claimed ({law.sections.deemed_approval})."
        )
        act.record("review.claimable", summary, on=on)
        act.email_staff("Deemed approval may be claimed", summary)
        return

    application.deem_approved()
    stop(application, act, Deadline.Status.LAPSED, on)
    submittal = application.submittal
    decision = act.decide(
        "application.deemed_approved",
        f"{application.kind.capitalize()} deemed approved",
        law.sections.deemed_approval,
        on=on,
        documents=submittal.documents,
    )
    sheet.freeze(decision, submittal)
    permit = grant(application, act, decision)
    summary = f"The {application.kind} was approved by law on {long_date(on)}."
    act.notify(
        "deemed_approval",
        decision.title,
        f"{summary} The letter gives the conditions on which you may proceed.",
        dated=on,
        decision=decision,
        hold=Notice.Hold.UNENTERED if application.on_paper or application.by_mail else "",
        deadline=deadline,
        permit=permit,
        submittal=submittal,
    )
    act.email_staff("Deemed approved", summary, Role.REVIEWER, Role.CLERK)


def _run_on(application: Application, act: Act, missed: Deadline) -> None:
    """The answer is late, but this ordinance gives silence longer before it approves."""
    law = application.law
    assert law.review.deemed_approval_after
    missed.close(Deadline.Status.SUPERSEDED, missed.lapses_on)
    deadline = _replace(
        application,
        act,
        law.review.deemed_approval_after,
        missed.lapses_on,
        starts_on=missed.starts_on,
        extended_to=missed.extended_to,
        section=law.sections.deemed_approval,
        basis=missed.basis,
    )
    summary = (
        f"The answer was due on {long_date(missed.due_on)} ({missed.section}). The time for "
        f"deemed approval runs to the end of {long_date(deadline.due_on)} ({deadline.section})."
    )
    act.record("review.overdue", summary, on=missed.lapses_on, due_on=deadline.due_on)
    act.email_staff("The answer is overdue", summary, Role.REVIEWER)


def _doubt(application: Application) -> str:
    """Why it is not clear that the Town's silence approves this, if it is not."""
    if application.state == State.PROPOSED:  # § 266-9C(5) speaks of a "required submittal".
        return "before the modification was accepted as minor or put through review"
    if application.open_request and not application.law.review.unanswered_request_deems_approval:
        return "while a request for information was unanswered"
    return ""


def at_stake(application: Application) -> str:
    law = application.law
    if application.state == State.APPROVAL_ORDERED:
        return f"The {law.appeals.body}'s decision is carried out once this approval is sent."
    if application.signed_ruling:
        advice = "The decision is signed, but it counts only when its mailing is recorded. "
    elif application.state == State.PROPOSED:
        advice = "Accept it as minor, or put it through review and decide it by the same day. "
    elif application.open_request:
        advice = (
            "A request for information does not pause the clock. Disapprove in writing, "
            f"or get the {application.filer}'s written extension. "
        )
    else:
        advice = ""
    by = long_date(later) if (later := application.later_last_day()) else "then"
    return (
        f"{advice}If no decision is sent by {by}, the {application.filer} may treat the "
        f"{application.kind} as approved ({law.sections.deemed_approval})."
    )
