"""An order stays in force until it is retracted, appeal or no appeal (§ 266-14G)."""

from collections import defaultdict
from collections.abc import Sequence

from casework.acts import Act, official_act
from casework.decisions.models import Decision, Verdict
from casework.notices import service
from casework.people.models import Role
from casework.refusals import Refused
from enforcement.orders import issuing
from enforcement.orders.models import OF_A_COURT, ON_THE_PERMIT, Kind, Order
from enforcement.violations.models import Violation
from permits.construction.models import Permit
from standards.profile import Provision
from standards.wording import in_a_row

RETRACTABLE = (Kind.STOP_WORK, Kind.REPAIR, Kind.INTENT, *ON_THE_PERMIT)
# A revocation or an injunction may be meant to last, so a violation can be closed beneath one.
BAR_CLOSING = (Kind.STOP_WORK, Kind.SUSPENSION, Kind.REPAIR, Kind.CEASE_AND_DESIST)


def retract_one(order: Order, act: Act, reason: str) -> None:
    """A neighbor may be aggrieved by it, so retracting an order is a decision too."""
    issuing.end(order, act, Order.Ending.RETRACTED, reason)
    decision, section = None, order.violation.law.sections.orders_in_force
    if order.decision:
        reasons = [Provision(section=section, text=reason)]
        title = f"Retraction of the {order.title.lower()}"
        decision = act.decide("order.retraction", title, section, reasons=reasons)
    issuing.announce_end(order, act, decision=decision)


@official_act(by=Role.DIRECTOR, when=lambda v: v.orders.standing(*RETRACTABLE).exists())
def retract(violation: Violation, act: Act, *, order: Order, reason: str) -> None:
    order = issuing.afresh(violation, order, *RETRACTABLE)
    retract_one(order, act, reason)
    if order.is_under_appeal:
        act.warn("Its appeal goes on until it is withdrawn or decided.")


@official_act(by=Role.DIRECTOR, when=lambda violation: violation.orders.standing().exists())
def strike(violation: Violation, act: Act, *, order: Order, reason: str) -> None:
    """It was entered in error, so there is nothing to obey and nothing to appeal."""
    order = issuing.afresh(violation, order)
    if order.is_under_appeal:
        raise Refused("It is under appeal, so it must stay on the record. Retract it.", "order")
    issuing.end(order, act, Order.Ending.STRUCK, reason)
    if order.decision:
        order.decision.void(act.today)
    if order.letter:
        service.cancel(order.letter, act.today)
    was_served = order.letter and order.letter.deliveries.exclude(served_on=None).exists()
    if was_served or order.posted_on:
        issuing.announce_end(order, act)
    elif order.kind in OF_A_COURT:
        act.email_parties("An entry was struck", f"{order} was entered in error. {reason}")


def follow_verdict(violation: Violation, act: Act, decision: Decision, verdict: Verdict) -> bool:
    """A reversal ends the order. After anything else it stands, and the Director has work to do."""
    order = violation.orders.get(decision=decision)
    if verdict.outcome == Decision.OnAppeal.MODIFIED:
        order.board_terms = verdict.terms
        order.save()
    if verdict.outcome != Decision.OnAppeal.REVERSED:
        return False
    if not order.ended_on:
        reason = f"Appeal {verdict.appeal.number}. {verdict.terms}".strip()
        issuing.end(order, act, Order.Ending.REVERSED, reason, verdict.filed_on)
        issuing.announce_end(order, act, officer=None)
    # The costs of an entry that should not have been made are for the Director to strike.
    return not (order.kind == Kind.ENTRY and violation.works.standing().exists())


def fall_with_violation(violation: Violation, act: Act) -> None:
    """With no violation, the Town's orders have nothing to rest on. A court's are its own."""
    if violation.state != Violation.State.DISMISSED:
        return
    for order in violation.orders.standing(*RETRACTABLE):
        issuing.end(order, act, Order.Ending.DISMISSED, "The violation was dismissed.")
        issuing.announce_end(order, act, officer=None)
        act.warn(f"This also ends {order.in_a_sentence}.")
    for order in violation.orders.standing(*OF_A_COURT):
        act.warn(f"Only the court can end {order.in_a_sentence}.")


def before_closing_violation(violation: Violation) -> str:
    orders = in_a_row(order.in_a_sentence for order in violation.orders.standing(*BAR_CLOSING))
    section = violation.law.sections.orders_in_force
    return orders and f"First end {orders}. An order stands until it is retracted ({section})."


def before_closing_permit(permits: Sequence[Permit]) -> dict[int, str]:
    in_force = Order.objects.in_force().filter(violation__against__in=permits)
    orders = defaultdict(list)
    for order in in_force.select_related("violation"):
        orders[order.violation.against_id or 0].append(order.in_a_sentence)
    return {pk: f"an end to {in_a_row(each)}" for pk, each in orders.items()}
