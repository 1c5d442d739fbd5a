from collections.abc import Iterator
from datetime import timedelta

from django.urls import reverse

from casework.cases.chores import Chore, Desk
from casework.deadlines.models import Deadline
from casework.people.models import Role
from casework.remembering import remembered
from enforcement.orders.models import Kind, Order
from enforcement.violations.models import Violation
from standards.wording import long_date

RECENT = timedelta(days=30)


@remembered
def _orders() -> list[Order]:
    binding = Order.objects.standing(Kind.STOP_WORK, Kind.SUSPENSION, Kind.REPAIR)
    return list(binding.select_related("violation", "deadline"))


def _standing(*kinds: Kind) -> list[Order]:
    return [order for order in _orders() if order.kind in kinds]


def _repairs(status: Deadline.Status) -> list[Order]:
    return [o for o in _standing(Kind.REPAIR) if o.deadline and o.deadline.status == status]


def _anchor(order: Order) -> str:
    return f"{order.violation.get_absolute_url()}#orders"


def to_do(desk: Desk) -> Iterator[Chore]:
    if Role.REVIEWER not in desk.powers:
        return
    for order in (order for order in _standing(Kind.STOP_WORK) if not order.posted_on):
        url = reverse("order_placard", args=[order.violation.uuid])
        yield Chore(order.violation, "Post the stop-work placard", url, urgent=True)
    for order in _repairs(Deadline.Status.LAPSED):
        assert order.deadline
        text = f"The directed repair was due on {long_date(order.deadline.due_on)}: check it"
        yield Chore(order.violation, text, _anchor(order), urgent=not order.is_under_appeal)
    if Role.DIRECTOR in desk.powers:
        halting = _standing(Kind.STOP_WORK, Kind.SUSPENSION)
        for order in (order for order in halting if order.violation.ended_on):
            text = f"The violation has ended: decide whether to retract {order.in_a_sentence}"
            yield Chore(order.violation, text, _anchor(order))
        reversed_ = Order.objects.filter(
            ending=Order.Ending.REVERSED,
            ended_on__gte=desk.today - RECENT,
            violation__state__in=Violation.CONTINUING,
        )
        text = "The board reversed an order: decide whether the violation still stands"
        yield from desk.each(reversed_.values("violation"), text)


def waiting(desk: Desk) -> Iterator[Chore]:
    for order in _repairs(Deadline.Status.OPEN):
        yield Chore(order.violation, "Responsible party: directed repair", deadline=order.deadline)
