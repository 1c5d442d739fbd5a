"""What the board's verdict does to the Town's answer on an application (§ 266-15A)."""

from django_fsm import can_proceed

from casework.acts import Act, official_act
from casework.cases.chores import Chore, Desk, on_each
from casework.cases.models import Case
from casework.deadlines.models import Deadline
from casework.decisions.models import Decision, Verdict
from casework.notices.models import Notice
from casework.people.models import Role
from permits.applications import clock, granting
from permits.applications.models import Application
from permits.applications.models.application import REVIEW, State
from permits.construction.models import Permit

OnAppeal = Decision.OnAppeal


def on_refusal(application: Application, act: Act, refusal: Decision, verdict: Verdict) -> bool:
    """A remand starts the review afresh, and a reversal obliges the Director to approve.

    Once a resubmission has its permit, either could give one project two, so neither is automatic.
    """
    stands = refusal == application.answer and can_proceed(application.order_approval)
    if not stands or verdict.outcome == OnAppeal.MODIFIED or application.other_permit:
        return False
    application.set_answer_aside(verdict.filed_on)
    if verdict.outcome == OnAppeal.REVERSED:
        application.order_approval()
    else:
        _review_afresh(application, act, verdict)
    for other in application.other_versions():
        if other.is_pending:
            act.warn(f"{other.number} is for the same project. Its own review goes on unchanged.")
    _tell(application, act, refusal, verdict)
    return True


def _review_afresh(application: Application, act: Act, verdict: Verdict) -> None:
    law, on = application.law, verdict.filed_on
    last = application.deadlines.filter(kind=REVIEW).last()
    was_complete = last is not None and last.status != Deadline.Status.VOID
    application.remand()
    if was_complete:
        application.begin_review()
        section = f"{law.sections.review} and {law.sections.appeals_board}"
        basis = "The board's decision to remand was filed"
        clock.start(application, act, on, law.review.period, section, basis)
    else:  # Silence must not approve what still lacks an item or its fee.
        application.items_complete_on = None
        clock.weigh_completeness(application, act, arrived_on=on)


def on_approval(application: Application, act: Act, answer: Decision, verdict: Verdict) -> bool:
    """A reversal takes back what was granted, unless the permit has run its course."""
    if verdict.outcome != OnAppeal.REVERSED or answer != application.answer:
        return False
    if application.state != State.EXEMPT:
        permit = application.standing_permit
        if not application.can_change_permit or (permit and permit.state == Permit.State.CLOSED):
            return False
        cause = f"the {application.law.appeals.body}, in {verdict.appeal.number}."
        granting.revoke(application, act, answer, cause)
    application.overturn()
    _tell(application, act, answer, verdict)
    return True


def _tell(application: Application, act: Act, decision: Decision, verdict: Verdict) -> None:
    act.notify(
        "verdict",
        f"“{decision.title}” {verdict.outcome.label.lower()} on appeal",
        f"The letter says what the board's decision means for your {application.kind}.",
        officer=None,
        appealed=decision,
        verdict=verdict,
        deadline=application.review_deadline,
    )


def may_take_up(application: Application) -> bool:
    refusal = application.answer if can_proceed(application.order_approval) else None
    return refusal is not None and refusal.on_appeal not in ("", OnAppeal.AFFIRMED)


@official_act(by=Role.DIRECTOR, when=may_take_up)
def take_up(application: Application, act: Act) -> None:
    """Open a refusal for approval, where that is how the board's verdict is carried out."""
    application.set_answer_aside(act.today)
    application.order_approval()
    summary = f"Taken up again, to be approved as the {application.law.appeals.body} decided."
    act.record("application.taken_up", summary)
    act.email_parties("Taken up again", summary)


def chores(desk: Desk) -> list[Chore]:
    if Role.DIRECTOR not in desk.powers:
        return []
    signed = desk.holding(Notice.Hold.MAILING)
    unsigned = (
        case for case in desk.in_state(Case, State.APPROVAL_ORDERED) if case.pk not in signed
    )
    return on_each(unsigned, "Approve it, as the board has decided", urgent=True)


HANDLERS = {
    f"application.{State.DISAPPROVED}": on_refusal,
    f"application.{State.APPROVED}": on_approval,
    f"application.{State.DEEMED_APPROVED}": on_approval,
    f"application.{State.ACCEPTED_AS_MINOR}": on_approval,
    f"application.{State.EXEMPT}": on_approval,
}
