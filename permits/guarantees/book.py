"""The only code that writes a guarantee's entries. The caller holds the permit's lock."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any

from casework.acts import Act
from casework.ledger.actions import post
from casework.ledger.models import LedgerEntry
from casework.refusals import Refused
from permits.construction.models import Permit
from permits.guarantees import expiry
from permits.guarantees.account import Account, Holding
from permits.guarantees.models import PURPOSES, Instrument, Movement
from standards.guarantee import NOTHING, Guarantee, Part, first_overdraft
from standards.money import rounded
from standards.wording import dollars, long_date


@dataclass(frozen=True)
class Change:
    instrument: Instrument
    part: Part
    amount: Decimal


def in_each_part(instrument: Instrument, amounts: Guarantee) -> list[Change]:
    return [Change(instrument, part, amounts.of(part)) for part in Part if amounts.of(part)]


def take(sources: Sequence[Holding], part: Part, amount: Decimal) -> list[Change]:
    """Take an amount from these instruments, emptying each before turning to the next."""
    left, there = rounded(amount), sum((source.held.of(part) for source in sources), NOTHING)
    if left <= 0:
        raise Refused("The amount must be more than $0.00.", "amount")
    if left > there:
        raise Refused(
            f"{dollars(left)} is more than the {dollars(there)} available in the {part} part.",
            "amount",
        )
    changes = []
    for source in sources:
        if share := min(left, source.held.of(part)):
            changes.append(Change(source.instrument, part, -share))
            left -= share
    return changes


def enter(
    permit: Permit,
    act: Act,
    kind: Movement.Kind,
    changes: Sequence[Change],
    *,
    on: date | None = None,
    **fields: Any,
) -> Movement:
    movement = permit.movements.create(kind=kind, dated=on or act.today, **fields)
    outgoing = LedgerEntry.Kind.DRAW if kind == Movement.Kind.DRAW else LedgerEntry.Kind.RELEASE
    for change in changes:
        entry = post(
            act,
            LedgerEntry.Kind.POSTING if change.amount > 0 else outgoing,
            PURPOSES[change.part],
            change.amount,
            movement.dated,
            memo=". ".join(filter(None, [str(change.instrument), movement.memo])),
        )
        movement.lines.create(entry=entry, instrument=change.instrument)
    _balance(permit, act)
    return movement


def reverse(permit: Permit, act: Act, movement: Movement, reason: str) -> None:
    """Each reversal bears the date of its entry, so that the register is right as of any day."""
    for line in movement.first_lines:
        wrong, kind = line.entry, LedgerEntry.Kind.REVERSAL
        entry = post(
            act, kind, PURPOSES[line.part], -wrong.amount, wrong.date, memo=reason, reverses=wrong
        )
        movement.lines.create(entry=entry, instrument=line.instrument)
    movement.struck_on, movement.struck_because = act.today, reason
    movement.save()
    _balance(permit, act)


def send_letter(
    movement: Movement, act: Act, kind: str, title: str, summary: str, **context: Any
) -> None:
    """Whoever posted an instrument hears what becomes of it, even after the permit has passed."""
    posters = dict.fromkeys(line.instrument.posted_by for line in movement.first_lines)
    letter = act.notify(
        kind,
        title,
        summary,
        copies=[party for party in posters if party.until],
        movement=movement,
        account=Account.of(movement.permit),
        **context,
    )
    if not movement.letter:
        movement.letter = letter
        movement.save()


def _balance(permit: Permit, act: Act) -> None:
    """Refuse, and so undo, an act that leaves any part of any instrument below zero on any day."""
    account = Account.of(permit)
    for instrument in permit.instruments.all():
        own = [line for line in account.lines if line.instrument == instrument]
        for part in Part:
            changes = ((line.entry.date, line.change.of(part)) for line in own)
            if overdraft := first_overdraft(changes):
                day, balance = overdraft
                raise Refused(
                    f"That would leave the {part} part of the {instrument.in_a_sentence} at "
                    f"{dollars(balance)} on {long_date(day)}. Strike the later entries first."
                )
        expiry.watch(act, instrument, account.held_in(instrument))
