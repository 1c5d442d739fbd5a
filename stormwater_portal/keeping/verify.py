"""Looks for anything in the history, the money or the files that is not as it was recorded."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import TypeVar

from casework.cases.models import Case
from casework.costs.models import CostItem
from casework.history.models import ChainEnd, HistoryEntry
from casework.ledger.models import LedgerEntry
from enforcement.forfeitures.models import Rate
from stormwater_portal.keeping.archive import Archive
from stormwater_portal.keeping.checks import earlier, history, money, papers
from stormwater_portal.keeping.checks.fault import Fault
from stormwater_portal.keeping.rows import BATCH, in_batches
from stormwater_portal.keeping.snapshot import snapshot

T = TypeVar("T")


def verify(against: Archive | None = None) -> list[str]:
    """Each fault in words, after the number of its case."""
    with snapshot():
        faults = [*_check_records(), *papers.check_letters(), *money.check_guarantees()]
        if against:
            faults += earlier.check_against(against)
    faults += papers.check_uploads()  # They never change, and reading them all takes long.
    numbers = _numbers({fault.case_id for fault in faults}, against)
    return [
        f"{numbers.get(fault.case_id, 'No case')}: {fault.text}"
        for fault in sorted(faults, key=lambda fault: fault.case_id or 0)
    ]


def _check_records() -> Iterator[Fault]:
    for batch in in_batches(
        Case.objects.order_by("pk").values_list("pk", "number").iterator(BATCH)
    ):
        yield from _check_cases(dict(batch))
    strays = HistoryEntry.objects.exclude(case__in=Case.objects.all()).order_by()
    for case_id in strays.values_list("case", flat=True).distinct():
        yield Fault(case_id, "The case was removed, though its history remains.")


def _check_cases(numbers: dict[int, str | None]) -> Iterator[Fault]:
    chains = _by_case(HistoryEntry.objects.filter(case__in=numbers))
    ledgers = _by_case(LedgerEntry.objects.filter(case__in=numbers))
    items = CostItem.objects.filter(work__case__in=numbers).select_related("work")
    costs = _by_case(items, "work.case_id")
    ends = ChainEnd.objects.in_bulk(numbers)
    rates = {rate.violation_id: rate for rate in Rate.objects.filter(violation__in=numbers)}
    named: set[tuple[int, str, str]] = set()
    for pk, number in numbers.items():
        chain = [(entry, history.said_by(entry)) for entry in chains[pk]]
        told = [said for _, said in chain if said]
        texts = (
            *history.check_chain(number, chain, ends.get(pk)),
            *money.check_ledger(ledgers[pk], told),
            *money.check_accruals(ledgers[pk], rates.get(pk)),
            *money.check_costs(costs[pk], told),
        )
        yield from (Fault(pk, text) for text in texts)
        named.update((pk, *each) for said in told for each in papers.documents_named(said["facts"]))
    yield from papers.check_documents(named)


def _by_case(records: Iterable[T], path: str = "case_id") -> dict[int, list[T]]:
    grouped, case_of = defaultdict(list), attrgetter(path)
    for record in records:
        grouped[case_of(record)].append(record)
    return grouped


def _numbers(cases: set[int | None], against: Archive | None) -> dict[int | None, str]:
    """A case that is gone is named by its history, or by the backup."""
    numbers: dict[int | None, str] = {}
    if against and cases:
        for row in earlier.rows_in(against, Case):
            if row["id"] in cases and row["number"]:
                numbers[row["id"]] = row["number"]
    for batch in in_batches(cases - numbers.keys() - {None}):
        for entry in HistoryEntry.objects.filter(case__in=batch, position=1):
            if said := history.said_by(entry):
                numbers[entry.case_id] = str(said.get("case"))
        for case in Case.objects.filter(pk__in=batch):
            numbers[case.pk] = case.number or numbers.get(case.pk, f"The draft {case.uuid}")
    return numbers
