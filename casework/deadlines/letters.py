"""The letter that gives a moved last day to someone who is served by mail."""

from datetime import date

from django.db.models import F, QuerySet

from casework.acts import Act, acting_on
from casework.cases.models import Case
from casework.deadlines.models import Deadline, MoveLetter
from casework.notices import service
from casework.notices.models import Notice
from standards.wording import long_date


def _unmailed() -> QuerySet[MoveLetter]:
    return MoveLetter.objects.filter(notice__in=Notice.objects.to_mail()).select_related("notice")


def write(act: Act, deadline: Deadline, was_due_on: date) -> None:
    """It replaces one that is not yet mailed, and starts from the day that the party last heard.

    It names no closure, since that may be removed while the party keeps the later day.
    """
    for earlier in _unmailed().filter(deadline=deadline):
        service.drop(earlier.notice, act.today)
        if earlier.notice.canceled_on and earlier.due_on == was_due_on:
            was_due_on = earlier.was_due_on
    if was_due_on == deadline.due_on:
        return
    notice = act.notify(
        "deadline_moved",
        "A deadline has moved",
        f"{deadline.title}: the last day is now {long_date(deadline.due_on)}.",
        deadline=deadline,
        was_due_on=was_due_on,
    )
    MoveLetter.objects.create(
        deadline=deadline, notice=notice, was_due_on=was_due_on, due_on=deadline.due_on
    )


def _overtaken() -> QuerySet[MoveLetter]:
    return _unmailed().exclude(deadline__status=Deadline.Status.OPEN, due_on=F("deadline__due_on"))


def cases_with_overtaken() -> QuerySet[Case]:
    return Case.objects.filter(pk__in=_overtaken().values("deadline__case"))


def drop_overtaken(case: Case) -> int:
    """A period that has since ended or been extended leaves its letter nothing true to say."""
    with acting_on(case, None) as act:
        letters = list(_overtaken().filter(deadline__case=case))
        for letter in letters:
            service.drop(letter.notice, act.today)
    return len(letters)
