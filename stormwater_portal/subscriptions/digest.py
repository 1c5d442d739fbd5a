"""One e-mail on each office morning, in place of one for each thing that happens."""

from datetime import date, time, timedelta

from django.conf import settings
from django.db import transaction
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from casework.cases.models import Case
from casework.notices import outbox
from casework.people.models import User
from casework.town.calendar import office_calendar
from casework.town.law import current_law
from standards.wording import long_date
from stormwater_portal.dashboard.agenda import Agenda
from stormwater_portal.subscriptions import dates
from stormwater_portal.subscriptions.models import Digest, News

MORNING = time(6)
LOOK_AHEAD = timedelta(days=14)
MOST_CHORES = 15


def start(user: User) -> None:
    """The first one comes on the next office morning, not a minute from now."""
    now = timezone.localtime()
    sent_on = now.date() if now.time() >= MORNING else None
    Digest.objects.get_or_create(user=user, defaults={"sent_on": sent_on})


@transaction.atomic
def stop(user: User) -> None:
    """Whatever was waiting goes now."""
    if digest := Digest.objects.select_for_update().filter(user=user).first():
        if digest.news.exists():
            _send(digest, timezone.localdate())
        digest.delete()


def keep(person: User, case: Case, subject: str, text: str) -> bool:
    """Hold an e-mail for the morning, if it comes to this person as staff and they take one."""
    digest = Digest.objects.filter(user=person).first()
    if digest is None or not Case.objects.for_staff(person).filter(pk=case.pk).exists():
        return False
    digest.news.create(case=case, subject=subject, text=text)
    return True


def send_due() -> None:
    """Any number of sweeps may run this at once. After a gap, one digest stands for all."""
    now = timezone.localtime()
    due = Digest.objects.exclude(sent_on=now.date())
    if now.time() < MORNING or not due.exists():
        return
    if office_calendar().is_business_day(now.date()):
        for digest in due.select_related("user"):
            with transaction.atomic():
                if due.filter(pk=digest.pk).update(sent_on=now.date()):
                    _send(digest, now.date())


def _send(digest: Digest, today: date) -> None:
    user, calendar = digest.user, office_calendar()
    waiting = list(digest.news.select_related("case"))
    News.objects.filter(pk__in=[news.pk for news in waiting]).delete()
    if not user.works_for_town:
        return

    agenda, until = Agenda(user, today), today + LOOK_AHEAD
    # They may have become a party to a case since its news came.
    seen = agenda.cases.in_bulk({news.case_id for news in waiting})
    news = sorted((each for each in waiting if each.case_id in seen), key=lambda n: n.case_id)
    deadlines = dates.deadlines(user, today).filter(due_on__lte=until)
    meetings = dates.meetings(today).standing().filter(starts_at__date__lte=until)
    chores = agenda.chores()
    if not (news or deadlines or meetings or chores):
        return

    context = {
        "law": current_law(),
        "today": today,
        "site": settings.SITE_URL,
        "days_ahead": LOOK_AHEAD.days,
        "deadlines": [(each, each.time_left(calendar, today)) for each in deadlines],
        "meetings": meetings,
        "news": news,
        "chores": chores[:MOST_CHORES],
        "more_chores": len(chores[MOST_CHORES:]),
        "settings_link": settings.SITE_URL + reverse("subscriptions"),
    }
    subject = f"Stormwater digest for {long_date(today)}"
    if due_today := sum(deadline.due_on == today for deadline in deadlines):
        subject += f": {due_today} due today"
    outbox.queue(user.email, subject, render_to_string("subscriptions/digest.txt", context))
