"""Orders about the land itself: stopping work, emergency entry, and repairs."""

from collections.abc import Sequence
from datetime import date

from casework.acts import Act, official_act
from casework.deadlines.models import Deadline
from casework.decisions.models import Stay
from casework.documents.models import Document, Upload
from casework.people.models import Role
from casework.refusals import Refused
from enforcement.orders import issuing
from enforcement.orders.models import REPAIR_DUE, Kind, Order
from enforcement.violations.investigating import is_open
from enforcement.violations.models import Violation
from standards.wording import long_date


def may_stop_work(violation: Violation) -> bool:
    return violation.is_continuing and not violation.orders.standing(Kind.STOP_WORK).exists()


@official_act(by=Role.DIRECTOR, when=may_stop_work)
def stop_work(
    violation: Violation,
    act: Act,
    *,
    grounds: str,
    terms: str,
    release_terms: str,
    uploads: Sequence[Upload] = (),
) -> None:
    """It need not wait for the notice of violation (§ 266-14E)."""
    issuing.refuse_if_held(violation, Kind.STOP_WORK)
    order = Order(violation=violation, kind=Kind.STOP_WORK, issued_on=act.today)
    order.grounds, order.terms, order.release_terms = grounds, terms, release_terms
    issuing.issue(order, act, "Stop work now. The letter says what must stop, and why.", uploads)


@official_act(by=Role.REVIEWER, when=lambda v: v.orders.standing(Kind.STOP_WORK).exists())
def record_posting(
    violation: Violation, act: Act, *, posted_on: date, where: str, uploads: Sequence[Upload] = ()
) -> None:
    """A placard that was torn down is posted again. The latest entry gives the date."""
    order = violation.orders.standing(Kind.STOP_WORK).get()
    order.posted_on = act.true_date(posted_on, "posted_on", not_before=order.issued_on)
    order.save()
    order.documents.add(*(photos := act.file(uploads, Document.Purpose.PHOTO, dated=posted_on)))
    text = f"Stop-work placard posted: {where}"
    act.record("order.posted", text, on=posted_on, documents=[p.fingerprint() for p in photos])


@official_act(by=Role.DIRECTOR, when=is_open)
def record_entry(
    violation: Violation,
    act: Act,
    *,
    entered_on: date,
    grounds: str,
    terms: str,
    uploads: Sequence[Upload] = (),
) -> None:
    """The Town has entered to prevent damage (§ 266-14D). What happened is never refused."""
    act.true_date(entered_on, "entered_on", not_before=violation.began_on)
    law = violation.law
    for stay in Stay.objects.on(violation).filter(since__lte=entered_on):
        if not any(day and day <= entered_on for day in (stay.lifted_on, stay.ended_on)):
            act.warn(
                f"{stay} was holding back further action on that day, with no certificate of "
                f"imminent peril. Tell the {law.enforcement.attorney_title}."
            )
    _warn_without_permit(violation, act, law.sections.emergency_entry)
    order = Order(
        violation=violation, kind=Kind.ENTRY, issued_on=entered_on, grounds=grounds, terms=terms
    )
    summary = f"We entered the land on {long_date(entered_on)} to prevent damage."
    issuing.issue(order, act, summary, uploads)


def _warn_without_permit(violation: Violation, act: Act, section: str) -> None:
    if not violation.against:
        attorney = violation.law.enforcement.attorney_title
        act.warn(f"{section} speaks of a permit, and this land has none. Ask the {attorney}.")


@official_act(by=Role.DIRECTOR, when=is_open)
def direct_repair(
    violation: Violation,
    act: Act,
    *,
    grounds: str,
    terms: str,
    due_on: date,
    uploads: Sequence[Upload] = (),
) -> None:
    """Have the responsible party mend what their runoff damaged (§ 266-9D(8))."""
    issuing.refuse_if_held(violation, Kind.REPAIR)
    order = Order(
        violation=violation, kind=Kind.REPAIR, issued_on=act.today, grounds=grounds, terms=terms
    )
    _warn_without_permit(violation, act, order.section)
    order.deadline = _repair_deadline(order, act, due_on, "The repair was directed")
    summary = f"You must repair the damage at your own expense by {long_date(due_on)}."
    issuing.issue(order, act, summary, uploads)


def _repair_deadline(order: Order, act: Act, due_on: date, basis: str) -> Deadline:
    return act.start_deadline(
        REPAIR_DUE,
        act.future_date(due_on, "due_on"),
        title="Last day to make the directed repair",
        section=order.section,
        basis=basis,
        owed_by=Deadline.OwedBy.PARTY,
        starts_on=act.today,
    )


def has_repairs(violation: Violation) -> bool:
    return violation.orders.standing(Kind.REPAIR).exists()


@official_act(by=Role.DIRECTOR, when=has_repairs)
def extend_repair(
    violation: Violation, act: Act, *, order: Order, due_on: date, reason: str
) -> None:
    order = issuing.afresh(violation, order, Kind.REPAIR)
    assert order.deadline
    if due_on <= order.deadline.due_on:
        raise Refused(f"They already have until {long_date(order.deadline.due_on)}.", "due_on")
    if order.deadline.status == Deadline.Status.OPEN:
        order.deadline.close(Deadline.Status.SUPERSEDED, act.today)
    order.deadline = _repair_deadline(order, act, due_on, "More time was given")
    order.save()
    text = f"The repair is now due by {long_date(due_on)}."
    act.record("order.extended", f"{text} {reason}")
    issuing.write(order, act, "more_time", "More time for the repair", text, reason=reason)


@official_act(by=Role.REVIEWER, when=has_repairs)
def accept_repair(
    violation: Violation,
    act: Act,
    *,
    order: Order,
    done_on: date,
    findings: str,
    uploads: Sequence[Upload] = (),
) -> None:
    order = issuing.afresh(violation, order, Kind.REPAIR)
    act.true_date(done_on, "done_on", not_before=order.issued_on)
    order.documents.add(*act.file(uploads, Document.Purpose.PHOTO, dated=done_on))
    if order.deadline and done_on <= order.deadline.due_on:  # It may have been checked late.
        order.deadline.close(Deadline.Status.MET, done_on)
    issuing.end(order, act, Order.Ending.DONE, findings, done_on)
    issuing.announce_end(order, act)


def repair_lapsed(violation: Violation, act: Act, deadline: Deadline) -> None:
    text = f"The directed repair was due by {long_date(deadline.due_on)}, and is not yet accepted."
    act.record("order.overdue", text, on=deadline.lapses_on)
    act.email_staff("A directed repair is overdue", text)
