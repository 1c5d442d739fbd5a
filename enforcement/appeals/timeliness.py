"""Whether an appeal came in time. The portal only flags a late one: the board decides."""

from datetime import date

from casework.decisions.models import Decision
from casework.notices.models import Delivery, Notice
from casework.town.calendar import office_calendar
from enforcement.appeals.models import Appeal
from standards.wording import long_date


def runs_from(decision: Decision) -> date | None:
    """The later of the decision and the sending of its letter. None while the letter is unsent."""
    letters = Notice.objects.standing().filter(decision=decision)
    deliveries = Delivery.objects.filter(notice__in=letters)
    sent = deliveries.exclude(served_on=None)
    # To someone who takes letters on paper, an e-mail is only a courtesy.
    counted = sent.exclude(method__in=Delivery.ELECTRONIC) if decision.case.by_mail else sent
    if deliveries.filter(served_on=None).exists() and not counted.exists():
        return None
    return max([decision.decided_on, *filter(None, sent.values_list("served_on", flat=True))])


def last_day(decision: Decision) -> date | None:
    """Counted by the period that the decision gave, whatever the Town's is now."""
    stated, start = decision.appeal_deadline, runs_from(decision)
    if start is None:
        return None
    if start == stated.starts_on or stated.period is None:
        return stated.due_on
    return office_calendar().count(start, stated.period).due_on


def lateness(appeal: Appeal) -> str:
    """A sentence for the board, or "" if the appeal was in time."""
    assert appeal.filed_on
    due_on = last_day(appeal.decision) if appeal.decision else None
    if due_on is None or appeal.filed_on <= due_on:
        return ""
    return (
        f"It was filed on {long_date(appeal.filed_on)}, after the last day to appeal, "
        f"{long_date(due_on)}."
    )
