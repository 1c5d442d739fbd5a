from collections.abc import Iterator
from datetime import timedelta

from django.urls import reverse

from casework.cases.chores import Chore, Desk
from casework.deadlines.models import Deadline
from casework.people.models import Role
from enforcement.orders.models import Kind, Order, Orders
from enforcement.violations.models import Violation
from standards.wording import long_date

RECENT = timedelta(days=30)


def _standing(desk: Desk, *kinds: Kind) -> Orders:
    orders = Order.objects.standing(*kinds).filter(violation__in=desk.cases)
    return orders.select_related("violation", "deadline")


def _anchor(order: Order) -> str:
    return f"{order.violation.get_absolute_url()}#orders"


def to_do(desk: Desk) -> Iterator[Chore]:
    if Role.REVIEWER not in desk.powers:
        return
    for order in _standing(desk, Kind.STOP_WORK).filter(posted_on=None):
        url = reverse("order_placard", args=[order.violation.uuid])
        yield Chore(order.violation, "Post the stop-work placard", url, urgent=True)
    for order in _standing(desk, Kind.REPAIR).filter(deadline__status=Deadline.Status.LAPSED):
        assert order.deadline
        text = f"The directed repair was due on {long_date(order.deadline.due_on)}: check it"
        yield Chore(order.violation, text, _anchor(order), urgent=not order.is_under_appeal)
    if Role.DIRECTOR in desk.powers:
        halting = _standing(desk, Kind.STOP_WORK, Kind.SUSPENSION)
        for order in halting.exclude(violation__ended_on=None):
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
    for order in _standing(desk, Kind.REPAIR).filter(deadline__status=Deadline.Status.OPEN):
        yield Chore(order.violation, "Responsible party: directed repair", deadline=order.deadline)
