"""Guarantees that were already held when the portal came. Nothing here writes to anyone."""

from dataclasses import asdict
from datetime import date
from decimal import Decimal

from casework.acts import Act
from casework.cases.models import Party
from casework.deadlines import backlog
from casework.refusals import Refused
from permits.construction.actions.older import not_in_the_future
from permits.construction.models import Permit
from permits.guarantees import book, expiry
from permits.guarantees.account import Account
from permits.guarantees.actions.posting import Paper
from permits.guarantees.models import Instrument, Movement
from standards.guarantee import Part


def bring_in(
    permit: Permit,
    act: Act,
    *,
    paper: Paper,
    part: Part,
    amount: Decimal,
    received_on: date,
    source: str,
    old_id: str = "",
    posted_by: str = "",
    posted_by_address: str = "",
) -> None:
    """Enter what is still held, as of the day on which the instrument was received.

    What the Town holds is taken to be required, so that none of it shows as owed back.
    """
    if not permit.imported_on:
        message = f"Permit {permit.number} was granted in the portal. Record this on its page."
        raise Refused(message, "permit")
    if amount <= 0:
        raise Refused("The amount must be more than $0.00.", "amount")
    not_in_the_future(act, received_on=received_on)
    paper.check(act, received_on)
    instrument = _other_part_of(permit, paper, part, received_on) or permit.instruments.create(
        **asdict(paper),
        received_on=received_on,
        posted_by=_poster(permit, posted_by, posted_by_address, received_on),
    )
    changes, kind = [book.Change(instrument, part, amount)], Movement.Kind.BROUGHT_IN
    book.enter(permit, act, kind, changes, on=received_on, old_id=old_id)
    backlog.pass_over(permit, act.today)
    permit.guarantee += Account.of(permit).excess
    permit.reindex()
    summary = f"Imported from {source}: the {part} part of the {instrument.in_a_sentence}."
    act.record("guarantee.imported", summary, old_id=old_id)


def _other_part_of(permit: Permit, paper: Paper, part: Part, on: date) -> Instrument | None:
    """One instrument may secure both parts, and each is entered by itself."""
    for holding in Account.of(permit).holdings:
        held, is_taken = holding.instrument, bool(holding.held.of(part))
        if paper.describes(held):
            already = f"The {held.in_a_sentence} is already held"
            if is_taken:
                raise Refused(f"{already} for {part}, under another id.", "number")
            if held.expires_on != paper.expires_on:
                raise Refused(f"{already}, with another expiration date.", "expires_on")
            if held.received_on != on:
                raise Refused(f"{already}, with another date of receipt.", "received_on")
            return held
        if is_same_deposit(held, paper, on) and not is_taken:
            return held
    return None


def is_same_deposit(held: Instrument, paper: Paper, received_on: date) -> bool:
    """Cash has no issuer to know it by."""
    said = (paper.kind, paper.number.casefold(), received_on)
    return held.is_cash and said == (held.kind, held.number.casefold(), held.received_on)


def _poster(permit: Permit, name: str, address: str, on: date) -> Party:
    """It goes back to whoever posted it, who need not hold the permit today."""
    if not name:
        return permit.addressee
    known = (p for p in permit.parties.all() if p.goes_by(name) or p.full_name == name)
    return next(known, None) or permit.parties.create(
        role=Party.Role.DEVELOPER, name=name, address=address, since=on, until=on
    )


def rename(permit: Permit, act: Act, instrument: Instrument, *, issuer: str, number: str) -> None:
    paper, account = Paper(Instrument.Kind(instrument.kind), issuer, number), Account.of(permit)
    if any(paper.describes(h.instrument) for h in account.holdings if h.instrument != instrument):
        raise Refused("Another instrument on this permit has that issuer and number.", "number")
    instrument.issuer, instrument.number = issuer, number
    instrument.save(update_fields=["issuer", "number"])
    expiry.watch(act, instrument, account.held_in(instrument))
