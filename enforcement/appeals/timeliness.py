"""Whether an appeal came in time. The portal only flags a late one: the board decides."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date

from casework.decisions.models import Decision
from casework.notices.models import Delivery, Notice
from casework.town.calendar import office_calendar
from enforcement.appeals.models import Appeal
from standards.wording import long_date


def runs_from(decision: Decision) -> date | None:
    """The later of the decision and the sending of its letter. None while the letter is unsent."""
    return _start(decision, _deliveries([decision])[decision.pk])


def last_day(decision: Decision) -> date | None:
    """Counted by the period that the decision gave, whatever the Town's is now."""
    return _counted(decision, runs_from(decision))


def with_last_days(decisions: Sequence[Decision]) -> list[tuple[Decision, date | None]]:
    """Each with its `last_day`, from one reading of their letters."""
    sent = _deliveries(decisions)
    return [(each, _counted(each, _start(each, sent[each.pk]))) for each in decisions]


def _deliveries(decisions: Sequence[Decision]) -> dict[int | None, list[Delivery]]:
    letters = Notice.objects.standing().filter(decision__in=decisions)
    deliveries = Delivery.objects.filter(notice__in=letters).select_related("notice")
    found = defaultdict(list)
    for delivery in deliveries.defer("notice__html"):
        found[delivery.notice.decision_id].append(delivery)
    return found


def _start(decision: Decision, deliveries: Sequence[Delivery]) -> date | None:
    sent = [delivery for delivery in deliveries if delivery.served_on]
    # To someone who takes letters on paper, an e-mail is only a courtesy.
    courtesies = Delivery.ELECTRONIC if decision.case.by_mail else ()
    if len(sent) < len(deliveries) and all(delivery.method in courtesies for delivery in sent):
        return None
    return max([decision.decided_on, *filter(None, (delivery.served_on for delivery in sent))])


def _counted(decision: Decision, start: date | None) -> date | None:
    stated = decision.appeal_deadline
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
