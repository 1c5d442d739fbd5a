"""Correcting the day on which a letter was mailed, where periods run from that day."""

from datetime import date

from django import forms
from django.db.models import Min

from casework import registry
from casework.acts import Act, official_act
from casework.cases import menu
from casework.cases.act_view import ActView
from casework.cases.models import Case
from casework.decisions.models import Decision
from casework.fields import DateField, OneOf
from casework.forms import CaseForm
from casework.notices.models import Deliveries, Delivery, Notice, Notices
from casework.people.models import Role
from casework.refusals import Refused
from standards.wording import long_date


def _on_paper() -> Deliveries:
    return Delivery.objects.mailed().exclude(method__in=Delivery.ELECTRONIC)


def redatable(case: Case) -> Notices:
    """The addressee's delivery is a letter's first. A paper copy to someone else starts nothing."""
    letters = case.notices.standing().filter(kind__in=registry.ON_REDATING)
    letters = letters.filter(decision__voided_on=None).exclude(
        decision__on_appeal=Decision.OnAppeal.REVERSED
    )
    firsts = Delivery.objects.filter(notice__in=letters).values("notice").annotate(first=Min("pk"))
    return letters.filter(pk__in=_on_paper().filter(pk__in=firsts.values("first")).values("notice"))


@official_act(by=Role.CLERK, when=lambda case: redatable(case).exists())
def redate_mailing(case: Case, act: Act, *, notice: Notice, sent_on: date, reason: str) -> None:
    letter = redatable(case).filter(pk=notice.pk).first()
    if not letter:
        raise Refused("That letter no longer stands.", "notice")
    deliveries = _on_paper().filter(notice=letter)
    was = deliveries[0].served_on
    assert was
    if act.true_date(sent_on, "sent_on", not_before=letter.dated) == was:
        raise Refused("That is the date on record.", "sent_on")
    deliveries.filter(served_on=was).update(served_on=sent_on)
    text = f"“{letter.title}” went out on {long_date(sent_on)}, not on {long_date(was)}."
    act.record("notice.redated", f"{text} {reason}", letter=letter.uuid)
    registry.ON_REDATING[letter.kind](case, act, letter, sent_on)


def move_decision(act: Act, decision: Decision, on: date) -> None:
    """For a decision that bears the date of its mailing: count the time to contest it afresh."""
    if stay := decision.stays.filter(since__lt=on).first():
        received = f"{stay.appeal.number} was received on {long_date(stay.since)}"
        raise Refused(f"{received}, so the letter had gone out by then.", "sent_on")
    if on < decision.decided_on:
        act.warn("An earlier date leaves the party less time than the portal has shown them.")
    decision.decided_on = on
    decision.save(update_fields=["decided_on"])
    deadline = decision.appeal_deadline
    act.restart_deadline(deadline, on)
    act.email_parties(
        "A date has been corrected", f"{deadline.title}: {long_date(deadline.due_on)}"
    )


class RedatingForm(CaseForm):
    notice = OneOf(label="Which letter")
    sent_on = DateField(label="Date on which it was really mailed or handed over")
    reason = forms.CharField(label="What the mistake was", max_length=300)

    def prepare(self) -> None:
        self.offer("notice", redatable(self.case))


class RedateMailing(ActView):
    act, form_class, previews = redate_mailing, RedatingForm, True
    slug, title, group = "redate-mailing", "Correct a date of mailing", menu.CORRECT
    button, done = "Correct it", "The date is corrected, and its periods are counted afresh."
