"""The ledger and the costs of work against what the history says of them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from casework.costs.models import CostItem
from casework.ledger.models import ACCOUNTS, GUARANTEE, LedgerEntry, Purpose
from enforcement.forfeitures.models import Rate
from enforcement.forfeitures.statement import Statement
from permits.guarantees.models import Line
from standards.wording import dollars
from stormwater_portal.keeping.checks.fault import Fault, day_in_words

Said = dict[str, Any]

CODES = {f"ledger.{kind}" for kind in LedgerEntry.Kind}


def check_ledger(entries: Sequence[LedgerEntry], history: Sequence[Said]) -> Iterator[str]:
    """Every entry but a day's forfeiture has one line in the history."""
    lines = [said for said in history if said.get("code") in CODES]
    by_pk = {entry.pk: entry for entry in entries}
    for entry in entries:
        line = next((said for said in lines if _tells_of(said, entry)), None)
        if line:
            lines.remove(line)
        elif entry.purpose != Purpose.EXPOSURE:
            yield f"A ledger entry was altered or added: the history has no “{entry}.”"
        if not _holds_together(entry, by_pk):
            yield f"A ledger entry was altered, or what it undoes was: “{entry}.”"
    for said in lines:
        yield f"A ledger entry was altered or removed: the ledger has no “{said.get('summary')}”"


def _tells_of(said: Said, entry: LedgerEntry) -> bool:
    facts = {name: str(value) for name, value in entry.facts.items()}
    return (said["code"], said.get("legal_date")) == (
        f"ledger.{entry.kind}",
        str(entry.date),
    ) and all(facts.get(name) == value for name, value in said["facts"].items())


def _holds_together(entry: LedgerEntry, by_pk: dict[int, LedgerEntry]) -> bool:
    kind, undone = LedgerEntry.Kind, by_pk.get(entry.reverses_id or 0)
    if entry.kind == kind.REVERSAL:
        opposite = (entry.purpose, -entry.amount_cents)
        if not undone or (undone.purpose, undone.amount_cents) != opposite:
            return False
    elif entry.reverses_id or (entry.purpose == Purpose.EXPOSURE and entry.kind != kind.ACCRUAL):
        return False
    return entry.purpose in Purpose.values and entry.account == ACCOUNTS[Purpose(entry.purpose)]


def check_accruals(entries: Sequence[LedgerEntry], rate: Rate | None) -> Iterator[str]:
    """A passing day has no history, so the days up to the last sweep are counted again."""
    due: Counter[tuple[Any, int]] = Counter()
    if rate and rate.accrued_on:
        offenses = Statement(rate.violation, rate.accrued_on).exposed
        due.update((offense.day, rate.daily_cents) for offense in offenses)
    undone = {entry.reverses_id for entry in entries}
    held = Counter(
        (entry.date, entry.amount_cents)
        for entry in entries
        if entry.purpose == Purpose.EXPOSURE and not entry.reverses_id and entry.pk not in undone
    )
    for day in sorted({day for day, _ in (due - held) + (held - due)}, key=str):
        should = dollars(rate.daily) if rate and (day, rate.daily_cents) in due else "nothing"
        on = day_in_words(day)
        yield f"The ledger's possible forfeiture for {on} was altered: it should be {should}."


def check_costs(items: Sequence[CostItem], history: Sequence[Said]) -> Iterator[str]:
    done = (said for said in history if said.get("code") == "work.done")
    told = Counter(item for said in done for item in said["facts"].get("items", ()))
    held = Counter(map(str, items))
    for item in told - held:
        yield f"A cost was altered or removed: the accounting has no “{item}.”"
    for item in held - told:
        yield f"A cost was altered or added: the history has no “{item}.”"


def check_guarantees() -> Iterator[Fault]:
    entries = LedgerEntry.objects.filter(account=GUARANTEE)
    for entry in entries.exclude(pk__in=Line.objects.values("entry")):
        yield Fault(entry.case_id, f"A ledger entry was parted from its instrument: “{entry}.”")
