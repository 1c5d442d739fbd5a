"""What every order goes through as it begins and ends."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from casework.acts import Act
from casework.cases.models import Party
from casework.deadlines.models import Deadline
from casework.decisions.stays import refuse_if_stayed
from casework.documents.models import Document, Upload
from casework.land.owners import owner_of
from casework.notices.models import Notice
from casework.refusals import Refused
from enforcement.orders.models import ON_THE_PERMIT, Kind, Order
from enforcement.violations import hooks, opening
from enforcement.violations.investigating import mind_the_complainant
from enforcement.violations.models import Violation
from permits.construction.models import Permit
from standards.profile import Provision

# An appeal stays what is done in furtherance of the decision appealed. Every step furthers the
# notice of violation, and the graver steps further the orders that came before them. Nothing
# furthers an emergency entry but its bill, and nothing stays a court.
_EARLIER = (hooks.NOTICE, *(kind.code for kind in (Kind.STOP_WORK, Kind.REPAIR, *ON_THE_PERMIT)))
HELD_BY = {
    Kind.STOP_WORK: (hooks.NOTICE, Kind.STOP_WORK.code),
    Kind.REPAIR: (hooks.NOTICE, Kind.REPAIR.code),
    Kind.INTENT: _EARLIER,
    Kind.SUSPENSION: _EARLIER,
    Kind.REVOCATION: _EARLIER,
    Kind.REFERRAL: _EARLIER,
}


def refuse_if_held(violation: Violation, kind: Kind) -> None:
    refuse_if_stayed(violation, *HELD_BY[kind])


def permit_of(violation: Violation) -> Permit | None:
    return Permit.objects.filter(pk=violation.against_id or 0).first()


def owners_to_copy(violation: Violation) -> list[Party]:
    """Each owner of record once, unless the letter is addressed to them."""
    seen, copies = {_key(violation.addressee)}, []
    for parcel in violation.parcels.order_by("number"):
        if owner := owner_of(parcel):
            copy = Party(role=Party.Role.OWNER, takes_email=owner.takes_email, **owner.details())
            if _key(copy) not in seen:
                seen.add(_key(copy))
                copies.append(copy)
    return copies


def _key(party: Party) -> tuple[str, ...]:
    return tuple(f"{party.full_name} {party.address}".replace(",", " ").casefold().split())


def write(order: Order, act: Act, kind: str, title: str, summary: str, **context: Any) -> Notice:
    violation = order.violation
    words = (order.grounds, order.terms, order.release_terms, order.ended_because)
    mind_the_complainant(violation, act, *words, context.get("reason", ""))
    opening.make_known(violation, act)
    return act.notify(
        f"order_{kind}",
        title,
        summary,
        copies=owners_to_copy(violation),
        order=order,
        permit=permit_of(violation),
        **context,
    )


def issue(order: Order, act: Act, summary: str, uploads: Sequence[Upload] = ()) -> None:
    """Make one of the Town's orders: a decision that can be appealed, and its letter."""
    documents = act.file(uploads, Document.Purpose.EVIDENCE)
    order.decision = act.decide(
        Kind(order.kind).code,
        order.title,
        order.section,
        reasons=[Provision(section=order.section, text=order.grounds)],
        documents=documents,
    )
    letter = "on_permit" if order.kind in ON_THE_PERMIT else order.kind
    order.letter = write(order, act, letter, order.title, summary, decision=order.decision)
    order.save()
    order.documents.set(documents)
    carry_over(order, act, f"{order.title} ({order.section})")


def afresh(violation: Violation, order: Order, *kinds: Kind) -> Order:
    """The order as it is now that the case is locked."""
    if found := violation.orders.standing(*kinds).filter(pk=order.pk).first():
        return found
    raise Refused("That has already ended, or is not one that this page can change.", "order")


def end(order: Order, act: Act, ending: Order.Ending, reason: str, on: date | None = None) -> None:
    order.ended_on, order.ending, order.ended_because = on or act.today, ending, reason
    order.save()
    if order.deadline and order.deadline.status == Deadline.Status.OPEN:
        done = ending == Order.Ending.DONE
        order.deadline.close(Deadline.Status.MET if done else Deadline.Status.VOID, order.ended_on)
    text, private = f"{order}: {ending.label.lower()}", order.kind == Kind.REFERRAL
    act.record(f"order.{ending}", f"{text}. {reason}", on=on, staff_only=private)
    if not private:
        carry_over(order, act, text)


def announce_end(order: Order, act: Act, **context: Any) -> None:
    """Whoever was told of the order is told that it is over."""
    title = f"{order.title}: {order.get_ending_display().lower()}"
    summary = f"This ends {order.in_a_sentence}. The letter says whether any other order stands."
    against = order.violation.against
    others = (Order.objects.against(against) if against else order.violation.orders).in_force()
    write(order, act, "ended", title, summary, others=others, **context)


def carry_over(order: Order, act: Act, text: str) -> None:
    """Put it in the history of the permit or practice, whose state follows the orders in force."""
    violation = order.violation
    if not violation.against or order.kind == Kind.INTENT:
        return
    with act.also(violation.against) as (against, there):
        there.record("order.noted", f"{text}, under violation {violation.number}.")
        if isinstance(against, Permit):
            follow_orders(against, there)


def follow_orders(permit: Permit, act: Act) -> None:
    """The gravest order under any violation governs, so the order of retraction cannot matter."""
    if not (permit.is_in_force or permit.is_halted):
        return
    kinds, before = {order.kind for order in Order.objects.against(permit).in_force()}, permit.state
    if Kind.REVOCATION in kinds or permit.older_halt == Permit.State.REVOKED:
        if before != Permit.State.REVOKED:
            permit.revoke()
    elif Kind.SUSPENSION in kinds or permit.older_halt:
        if before != Permit.State.SUSPENDED:
            permit.suspend()
    elif permit.is_halted:
        permit.reinstate()
    if permit.state != before:
        now = permit.state if permit.is_halted else "reinstated"
        act.record(f"permit.{now}", f"The permit is {now}.")
