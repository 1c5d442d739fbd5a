"""Notice of a meeting: in the newspaper, to the public, to the parties and to the members."""

from collections.abc import Sequence
from datetime import date, datetime

from django.conf import settings
from django.template.loader import render_to_string
from django.utils import timezone

from casework.hearings import roster
from casework.hearings.matters import matter_of
from casework.hearings.models import Item, Meeting, Publication, in_words
from casework.hearings.models.meetings import NOTICE
from casework.hearings.turns import Turn, meeting_step
from casework.notices import outbox, service
from casework.people.models import Role, User
from casework.refusals import Refused
from casework.town.law import current_law
from standards import hearings
from standards.wording import in_a_row, long_date, sentence


def _rule(meeting: Meeting) -> tuple[date, int, int]:
    days_before = current_law().appeals.last_publication_days_before
    return meeting.day, meeting.board.notice_class, days_before


def last_days(meeting: Meeting) -> list[date]:
    return hearings.last_days_to_publish(*_rule(meeting))


def _published(item: Item) -> list[date]:
    return [each.published_on for each in item.publications.all() if not each.outdated]


def publish_by(item: Item) -> date | None:
    """A hearing that the board continued to a stated date needs no new publication."""
    if item.announced:
        return None
    return hearings.next_insertion_by(_published(item), *_rule(item.meeting))


def publication_fault(item: Item) -> str:
    due = publish_by(item)
    if due is None:
        return ""
    fault = hearings.publication_fault(_published(item), *_rule(item.meeting))
    if not fault and due < timezone.localdate():
        return f"An insertion was due by {long_date(due)}, and none is recorded for it."
    return fault


def posting_fault(meeting: Meeting) -> str:
    if (meeting.posted_at or timezone.now()) <= meeting.post_by:
        return ""
    hours = current_law().appeals.public_notice_hours
    if meeting.posted_at:
        return f"The agenda was posted less than {hours} hours before the meeting."
    return f"No posting of the agenda, {hours} hours before the meeting, is recorded."


def _parties_fault(item: Item) -> str:
    if item.announced:
        return ""
    if not item.noticed_on:
        return "The parties have not been sent notice."
    if not (sent_on := item.notice_sent_on):
        return "A party's notice goes by mail, and its mailing is not recorded."
    if sent_on > item.meeting.day:
        return f"A party's notice was mailed on {long_date(sent_on)}, after the hearing."
    return ""


def faults(item: Item) -> list[str]:
    """Where notice of this hearing falls short, for the board to weigh before it goes on."""
    found = [posting_fault(item.meeting)]
    if item.case:
        found += [publication_fault(item), _parties_fault(item)]
    return [fault for fault in found if fault]


@meeting_step
def record_publication(
    meeting: Meeting, turn: Turn, *, published_on: date, newspaper: str, items: Sequence[Item]
) -> None:
    named = [(item, act) for item, act in turn.hearings() if item in items]
    if not named:
        raise Refused("Check each hearing that the notice named.", "items")
    publication = meeting.publications.create(published_on=published_on, newspaper=newspaper)
    for item, act in named:
        act.true_date(published_on, "published_on", not_before=act.case.filed_on)
        if published_on in _published(item):
            raise Refused(
                f"That insertion is already recorded for {act.case.number}.", "published_on"
            )
        publication.items.add(item)
        summary = f"Notice of the hearing was published in {publication}."
        turn.record(item, "published", summary, on=published_on)
        if fault := publication_fault(item):
            turn.warn(f"The notice falls short. {fault}")


@meeting_step
def strike_publication(meeting: Meeting, turn: Turn, *, publication: Publication) -> None:
    found = meeting.publications.filter(pk=publication.pk).first()
    if not found:
        raise Refused("That insertion is already struck.")
    if found.items.exclude(filed_on=None).exists():
        raise Refused("A decision that rests on that notice is filed, so the record is closed.")
    for item in found.items.order_by("case"):
        turn.record(item, "corrected", f"Struck as entered in error: publication in {found}.")
    found.delete()


@meeting_step
def record_posting(meeting: Meeting, turn: Turn, *, posted_at: datetime, where: str) -> None:
    """Entering it again corrects it."""
    if posted_at > timezone.now():
        raise Refused(f"{in_words(posted_at)} is in the future.", "day")
    if (meeting.starts_at - posted_at).days > 300:
        raise Refused(f"{in_words(posted_at)} is too long before. Check the year.", "day")
    meeting.posted_at, meeting.posted_where = posted_at, where
    for item, _ in turn.hearings():
        summary = f"The agenda was posted on {sentence(in_words(posted_at))} Where: {where}"
        turn.record(item, "posted", summary, on=timezone.localdate(posted_at))
    if fault := posting_fault(meeting):
        turn.warn(f"The notice falls short. {fault}")


def _refuse_if_past(meeting: Meeting, turn: Turn) -> None:
    if meeting.day < turn.today:
        raise Refused("The day of this meeting has passed.")


@meeting_step
def notify_parties(meeting: Meeting, turn: Turn) -> None:
    """One letter on each case whose parties have not been told of this time and place."""
    _refuse_if_past(meeting, turn)
    owed = [(item, act) for item, act in turn.hearings() if not item.noticed_on]
    if not owed:
        raise Refused("No party is waiting for a notice of this meeting.")
    for item, act in owed:
        act.notify(
            NOTICE,
            "Notice of hearing",
            f"The {meeting.board} will hear this matter on {meeting.when}, at {meeting.place}.",
            copies=matter_of(act.case).others_to_notify(),
            officer=None,
            meeting=meeting,
            item=item,
            agenda=settings.SITE_URL + meeting.get_absolute_url(),
        )
        if act.case.notices.to_mail().filter(kind=NOTICE).exists():
            turn.warn(f"Mail the notice for {act.case.number}, and record that on the case.")
        turn.record(item, "noticed", f"Wrote to the parties of the hearing on {meeting.when}")
        meeting.items.filter(pk=item.pk).update(noticed_on=turn.today, parties_told=True)


def drop_unmailed(item: Item, today: date) -> None:
    """The clerk must not mail a time or a place that no longer holds."""
    if (notice := item.notice) and not item.notice_sent_on:
        service.drop(notice, today)


@meeting_step
def send_packets(meeting: Meeting, turn: Turn) -> None:
    """A link and no attachment, so that members read the record as it then stands."""
    _refuse_if_past(meeting, turn)
    link = settings.SITE_URL + meeting.get_absolute_url()
    context = {"meeting": meeting, "link": link, "law": current_law()}
    body = render_to_string("hearings/packet_email.txt", context)
    readers = User.objects.holding(Role(meeting.board.role))
    for reader in readers:
        outbox.queue(reader.email, f"Agenda and packets: {meeting}", body)
    if on_paper := in_a_row(member.name for member in roster.need_paper(meeting.board)):
        turn.warn(f"Print the packets for those who have no account: {on_paper}.")
    elif not readers:
        raise Refused("The board has no members yet. Add them to its roster first.")
    meeting.packets_sent_on = turn.today
    for item, _ in turn.hearings():
        turn.record(item, "packet_sent", f"Sent the packet to the {meeting.board}.")
