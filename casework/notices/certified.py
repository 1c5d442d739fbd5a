"""Letters that must go by certified mail: one to each addressee, followed until it arrives."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from casework.acts import Act, official_act
from casework.cases.models import Case, ContactDetails
from casework.documents.models import Document, Upload
from casework.notices import service
from casework.notices.models import Deliveries, Delivery, Notice
from casework.people.models import Role
from casework.refusals import Refused
from standards import certified_mail
from standards.wording import long_date

# By kind of letter: what follows when it is mailed, is mailed again, or has that date corrected.
# Each is given the first attempt to deliver it.
ON_MAILED: dict[str, Callable[[Any, Act, Delivery], None]] = {}


@dataclass(frozen=True)
class Addressee:
    name: str
    address: str
    organization: str = ""

    @classmethod
    def of(cls, contact: ContactDetails) -> "Addressee":
        return cls(contact.name, contact.address, contact.organization)

    @property
    def full_name(self) -> str:
        return ", ".join(filter(None, (self.name, self.organization)))

    @property
    def lines(self) -> list[str]:
        lines = (self.name, self.organization, *self.address.splitlines())
        return [line.strip() for line in lines if line.strip()]

    @property
    def fit(self) -> str | None:
        return certified_mail.window_fit(self.lines)


def write(act: Act, kind: str, title: str, summary: str, to: Addressee, **context: Any) -> Notice:
    """Make `letters/<kind>.html` for a window envelope. It is held until it has been mailed."""
    if not to.address.strip():
        raise Refused(f"{to.full_name} has no mailing address on file. Enter one first.")
    if not to.fit:
        act.warn(
            f"The address of {to.full_name} is too long for an envelope's window. Shorten it, or "
            "use a plain envelope and a label."
        )
    notice = service.compose(
        act.case,
        kind,
        {"officer": act.actor, "window": to} | context,
        title=title[:200],
        summary=summary,
        dated=act.today,
        hold=Notice.Hold.MAILING,
    )
    notice.deliveries.create(
        name=to.full_name[:254], address=to.address, method=Delivery.Method.CERTIFIED_MAIL
    )
    act.outcome.notices.append(notice)
    return notice


def on(case: Case) -> Deliveries:
    return Delivery.objects.certified().on(case)


def _still(among: Deliveries, delivery: Delivery) -> Delivery:
    if found := among.filter(pk=delivery.pk).first():
        return found
    raise Refused("That letter has been dealt with meanwhile.", "delivery")


def _check_number(delivery: Delivery, typed: str, field: str) -> str:
    try:
        number = certified_mail.read_number(typed)
    except ValueError as error:
        raise Refused(str(error), field) from error
    if used := on(delivery.notice.case).filter(number=number).exclude(pk=delivery.pk).first():
        raise Refused(f"That number is on the letter to {used.name}. Each has its own.", field)
    if Delivery.objects.filter(number=number).exclude(pk=delivery.pk).exists():
        raise Refused("That number is on a letter in another case. Each has its own.", field)
    return number


def _follow(act: Act, delivery: Delivery) -> None:
    first = delivery.repeats or delivery
    if follow := ON_MAILED.get(first.notice.kind):
        follow(act.case, act, first)


def number_field(delivery: Delivery) -> str:
    return f"number_{delivery.pk}"


@official_act(by=Role.CLERK, when=lambda case: on(case).unmailed().exists())
def record_mailing(
    case: Case,
    act: Act,
    *,
    numbers: Mapping[Delivery, str],
    sent_on: date,
    uploads: Sequence[Upload] = (),
) -> None:
    """Enter the day on which certified letters went to the post office, and their numbers."""
    if not numbers:
        raise Refused("Enter the number of each letter that was mailed.")
    for chosen, typed in numbers.items():
        delivery = _still(on(case).unmailed(), chosen)
        notice = delivery.notice
        delivery.served_on = act.true_date(sent_on, "sent_on", not_before=notice.dated)
        delivery.number = _check_number(delivery, typed, number_field(delivery))
        delivery.save()
        act.record(
            "notice.served",
            f"Sent “{notice.title}” to {delivery.name} by certified mail, number "
            f"{delivery.printed_number}.",
            on=sent_on,
            letter=notice.uuid,
        )
        _follow(act, delivery)
        service.release(notice, act.today)
    act.file(uploads, Document.Purpose.EVIDENCE, dated=sent_on)


@official_act(by=Role.CLERK, when=lambda case: on(case).in_the_mail().exists())
def record_result(
    case: Case,
    act: Act,
    *,
    delivery: Delivery,
    delivered: bool,
    day: date,
    remarks: str = "",
    uploads: Sequence[Upload] = (),
) -> None:
    """Enter the return receipt, or the envelope that came back."""
    delivery = _still(on(case).in_the_mail(), delivery)
    act.true_date(day, "day", not_before=delivery.served_on)
    result = "delivered" if delivered else "returned"
    setattr(delivery, f"{result}_on", day)
    delivery.save()
    act.file(uploads, Document.Purpose.EVIDENCE, dated=day)
    summary = f"The certified letter to {delivery.name} was {result}. {remarks}".strip()
    act.record(f"notice.{result}", summary, on=day, letter=delivery.notice.uuid)


def _any_come_back(case: Case) -> bool:
    return on(case).come_back().exists()


def _follow_up(act: Act, delivery: Delivery) -> Delivery:
    delivery = _still(on(act.case).come_back(), delivery)
    delivery.followed_up_on = act.today
    delivery.save()
    return delivery


@official_act(by=Role.CLERK, when=_any_come_back)
def send_again(case: Case, act: Act, *, delivery: Delivery, address: str = "") -> None:
    """The signed letter goes unchanged, behind a cover that bears the address."""
    delivery = _follow_up(act, delivery)
    first = delivery.repeats or delivery
    original, to = first.notice, Addressee(delivery.name, address or delivery.address)
    title = f"Sent again: {original.title}"
    cover = write(
        act, "sent_again", title, original.summary, to, original=original, returned=delivery
    )
    cover.deliveries.update(repeats=first)
    act.record("notice.repeated", f"Prepared “{original.title}” again for {delivery.name}.")


@official_act(by=Role.CLERK, when=_any_come_back)
def leave_returned(case: Case, act: Act, *, delivery: Delivery, reason: str) -> None:
    delivery = _follow_up(act, delivery)
    summary = f"The returned letter to {delivery.name} will not be mailed again. {reason}"
    act.record("notice.not_repeated", summary, letter=delivery.notice.uuid)


def _in_words(delivery: Delivery) -> str:
    dates = {
        "mailed": delivery.served_on,
        "delivered": delivery.delivered_on,
        "returned": delivery.returned_on,
    }
    known = [f"{what} on {long_date(day)}" for what, day in dates.items() if day]
    return "; ".join([f"number {delivery.printed_number or 'unknown'}", *known])


@official_act(by=Role.CLERK, when=lambda case: on(case).mailed().exists())
def correct(
    case: Case,
    act: Act,
    *,
    delivery: Delivery,
    reason: str,
    number: str = "",
    sent_on: date | None = None,
    forget_result: bool = False,
) -> None:
    """Mend a number or a date of mailing, or strike a delivery or return so as to enter it anew."""
    delivery = _still(on(case).mailed(), delivery)
    was, was_sent_on = _in_words(delivery), delivery.served_on
    if number:
        delivery.number = _check_number(delivery, number, "number")
    if forget_result:
        delivery.delivered_on = delivery.returned_on = delivery.followed_up_on = None
    if sent_on:
        delivery.served_on = act.true_date(sent_on, "sent_on", not_before=delivery.notice.dated)
        if (result := delivery.delivered_on or delivery.returned_on) and result < sent_on:
            raise Refused(f"It was delivered or returned on {long_date(result)}.", "sent_on")
    if _in_words(delivery) == was:
        raise Refused("Nothing differs from the entry as it stands.")
    delivery.save()
    act.record(
        "notice.corrected",
        f"Corrected the certified letter to {delivery.name}. It read: {was}. It now reads: "
        f"{_in_words(delivery)}. {reason}",
        letter=delivery.notice.uuid,
    )
    if delivery.served_on != was_sent_on:
        _follow(act, delivery)
