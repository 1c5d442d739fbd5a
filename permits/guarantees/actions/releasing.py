"""Giving a guarantee back (§ 266-12B). Nothing releases by itself."""

from datetime import date
from decimal import Decimal
from typing import Any

from casework.acts import Act, official_act
from casework.people.models import Role
from casework.refusals import Refused
from permits.construction.models import Permit
from permits.guarantees import book
from permits.guarantees.account import Account, Holding, is_built, unrecovered_work
from permits.guarantees.models import Instrument, Movement
from standards.guarantee import NOTHING, Guarantee, Part, pro_rata
from standards.profile import Provision
from standards.wording import dollars, number

Kind = Movement.Kind


def _holds(permit: Permit, part: Part) -> bool:
    """A permit that never took effect has earned nothing back."""
    took_effect = permit.state not in (Permit.State.HELD, Permit.State.VOID)
    return took_effect and bool(Account.of(permit).held.of(part))


@official_act(by=Role.DIRECTOR, when=lambda permit: _holds(permit, Part.CONSTRUCTION))
def release_for_stage(
    permit: Permit,
    act: Act,
    *,
    stage: str,
    percent: Decimal | None = None,
    amount: Decimal | None = None,
    instrument: Instrument | None = None,
) -> None:
    """Release a share of the construction part for a finished stage (§ 266-12B(1))."""
    memo, whole = stage, permit.guarantee.construction
    if percent is not None and amount is None:
        amount = pro_rata(whole, percent)
        memo = f"{stage}: {number(percent)}% of {dollars(whole)}"
    elif amount is None or percent is not None:
        raise Refused("Enter either a percentage or an amount.", "percent")
    account = Account.of(permit)
    changes = book.take(_sources(account, instrument), Part.CONSTRUCTION, amount)
    if amount == account.held.construction and not is_built(permit):
        act.warn("This releases the last of the construction part, with no as-built drawings in.")
    _release(permit, act, Kind.STAGE, changes, permit.law.sections.construction_release, memo=memo)


@official_act(
    by=Role.DIRECTOR, when=lambda permit: _holds(permit, Part.CONSTRUCTION) and is_built(permit)
)
def release_on_as_builts(
    permit: Permit, act: Act, *, amount: Decimal | None = None, kept_because: str = ""
) -> None:
    """Release the construction part, less the Town's costs (§ 266-12B(1))."""
    inspection = permit.final_inspection
    if not (inspection and inspection.passed):
        act.warn("The practices have not passed their final inspection.")
    section = permit.law.sections.construction_release
    _release_part(permit, act, Kind.AS_BUILTS, Part.CONSTRUCTION, section, amount, kept_because)


@official_act(by=Role.DIRECTOR, when=lambda permit: _holds(permit, Part.MAINTENANCE))
def release_on_handover(
    permit: Permit, act: Act, *, amount: Decimal | None = None, kept_because: str = ""
) -> None:
    """Release the maintenance part, less the Town's costs (§ 266-12B(2))."""
    if not permit.maintenance_handed_over_on:
        act.warn("The record does not show that maintenance has passed to anyone else.")
    section = permit.law.sections.maintenance_release
    _release_part(permit, act, Kind.HANDOVER, Part.MAINTENANCE, section, amount, kept_because)


def _is_void_and_held(permit: Permit) -> bool:
    return permit.state == Permit.State.VOID and bool(Account.of(permit).held)


@official_act(by=Role.DIRECTOR, when=_is_void_and_held)
def release_as_void(permit: Permit, act: Act) -> None:
    """A void permit has nothing left to secure."""
    account = Account.of(permit)
    changes = _from_each_part(account, account.held)
    _release(permit, act, Kind.VOID, changes, permit.law.sections.guarantee)


def _has_excess(permit: Permit) -> bool:
    return permit.state != Permit.State.VOID and bool(Account.of(permit).excess)


@official_act(by=Role.DIRECTOR, when=_has_excess)
def release_excess(permit: Permit, act: Act) -> None:
    """Give back what is held beyond the amount that the Director has set."""
    account = Account.of(permit)
    changes = _from_each_part(account, account.excess)
    _release(permit, act, Kind.EXCESS, changes, permit.law.sections.guarantee)


def unrecovered(permit: Permit) -> Decimal:
    return sum((work.unrecovered for work in unrecovered_work(permit)), NOTHING)


def _sources(account: Account, named: Instrument | None = None) -> list[Holding]:
    """The Town keeps its best security longest: what expires first goes first, and cash last."""
    chosen = (h for h in account.holdings if named in (None, h.instrument))
    return sorted(chosen, key=lambda h: (h.instrument.is_cash, h.expires_on or date.max))


def _from_each_part(account: Account, amounts: Guarantee) -> list[book.Change]:
    parts = (part for part in Part if amounts.of(part))
    return [c for part in parts for c in book.take(_sources(account), part, amounts.of(part))]


def _release_part(
    permit: Permit,
    act: Act,
    kind: Movement.Kind,
    part: Part,
    section: str,
    amount: Decimal | None,
    kept_because: str,
) -> None:
    """Keeping back some of a release that is owed is a decision, which can be appealed."""
    account = Account.of(permit)
    held = account.held.of(part)
    amount = held if amount is None else amount
    changes = book.take(_sources(account), part, amount)
    decision = None
    if kept := held - amount:
        if not kept_because and kept > unrecovered(permit):
            message = f"Say why {dollars(kept)} is kept back: recorded costs do not explain it."
            raise Refused(message, "kept_because")
        why = kept_because or f"The {permit.law.town.body} has costs that it has not recovered."
        title = f"{dollars(kept)} of the {part} guarantee kept back"
        reasons = [Provision(section=section, text=why)]
        decision = act.decide("guarantee.kept_back", title, section, reasons=reasons)
    elif kept_because:
        raise Refused("Nothing is kept back. Lower the amount, or clear this.", "kept_because")
    _release(permit, act, kind, changes, section, decision=decision, kept=kept)


def _release(
    permit: Permit,
    act: Act,
    kind: Movement.Kind,
    changes: list[book.Change],
    section: str,
    *,
    memo: str = "",
    **context: Any,
) -> None:
    movement = book.enter(permit, act, kind, changes, memo=memo)
    if costs := unrecovered(permit):
        act.warn(
            f"The {permit.law.town.body} has {dollars(costs)} of costs that it has not recovered, "
            f"and a release is less any costs incurred. {dollars(Account.of(permit).held.total)} "
            "is left to draw on after this."
        )
    released = dollars(movement.amount.total)
    book.send_letter(
        movement,
        act,
        "guarantee_release",
        "Release of financial guarantee",
        f"We have released {released} of your financial guarantee.",
        section=section,
        works=unrecovered_work(permit),
        **context,
    )
    text = f"{released} is released. Refund any cash, and return any paper with no balance left."
    act.email_staff("Guarantee released", text, Role.CLERK)
