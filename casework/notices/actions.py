from collections.abc import Sequence
from datetime import date, timedelta

from django.utils import timezone

from casework import registry
from casework.acts import Act, acting_on, official_act
from casework.cases.models import Case
from casework.decisions.models import Decision, Stay
from casework.documents.models import Document, Upload
from casework.notices import service
from casework.notices.models import Delivery, Email, Notice
from casework.people.models import Role, User
from casework.refusals import Refused
from casework.timers.models import Timers
from standards.wording import long_date

STALE = timedelta(days=7)


def mark_mailed(act: Act, notice: Notice, method: Delivery.Method, on: date) -> None:
    notice.deliveries.filter(method=Delivery.Method.MAIL).update(method=method, served_on=on)
    summary = f"Sent “{notice.title}” ({method.label.lower()})."
    act.record("notice.served", summary, on=on, letter=notice.uuid)


def warn_of_unmailed_appeals(act: Act, decision: Decision | None) -> None:
    """A wait runs from the filing of an appeal's result, whether or not its letter has gone."""
    appeals = Stay.objects.filter(decision=decision).values("appeal")
    untold = Notice.objects.to_mail().filter(case__in=appeals).values("case")
    for appeal in Case.objects.filter(pk__in=untold):
        act.warn(
            f"A letter on {appeal.number} is not recorded as mailed, so the party may not know "
            "how it ended."
        )


@official_act(by=Role.CLERK, when=lambda case: case.notices.to_mail().exists())
def record_mailing(
    case: Case,
    act: Act,
    *,
    notices: Sequence[Notice],
    method: Delivery.Method,
    sent_on: date,
    uploads: Sequence[Upload] = (),
) -> None:
    """Enter the day on which letters left the office. A signed decision takes effect with it."""
    waiting = case.notices.to_mail().filter(pk__in=[notice.pk for notice in notices])
    if len(waiting) < len(notices):
        raise Refused("One of those letters has already been sent, or was canceled.", "notices")
    for notice in waiting:
        on = act.true_date(sent_on, "sent_on", not_before=notice.dated)
        mark_mailed(act, notice, method, on)
        if notice.hold == Notice.Hold.MAILING:
            if on - notice.dated > STALE:
                act.warn(
                    f"“{notice.title}” was signed on {long_date(notice.dated)}, and counts the "
                    "time to appeal from then. If it has not gone, have it signed afresh."
                )
            service.release(notice, act.today)
            registry.ON_MAILING[notice.kind](case, act, notice, on)
    act.file(uploads, Document.Purpose.EVIDENCE, dated=sent_on)


@official_act(by=Role.CLERK, when=lambda case: case.notices.held(Notice.Hold.UNENTERED).exists())
def confirm_nothing_unentered(case: Case, act: Act) -> None:
    """An automatic letter on a paper case goes out only once the clerk has checked the in-box."""
    for notice in case.notices.held(Notice.Hold.UNENTERED):
        if Timers.checked().doubt:
            Notice.objects.filter(pk=notice.pk).update(hold=Notice.Hold.TIMERS)
            act.warn(f"The letter now waits for the {case.law.town.director_title}.")
        else:
            service.release(notice, act.today)
    act.record("notice.confirmed", "Confirmed that no paper is unentered.", staff_only=True)


def dismiss_failure(email: Email, user: User) -> None:
    """Stop trying an e-mail, because staff have reached the person another way."""
    Email.objects.failed().filter(pk=email.pk).update(try_at=None, dismissed_at=timezone.now())
    if email.case and not email.case.is_draft:
        with acting_on(email.case, user) as act:
            act.record("email.dismissed", f"Stopped trying to send: {email}.", staff_only=True)
