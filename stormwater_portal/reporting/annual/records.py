"""A line of the worksheet. Its count is the length of its list, so the two cannot differ."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.db.models import QuerySet

from casework.cases.models import Case
from casework.notices.warnings import BaseWarning
from idde.outfalls.models import Outfall
from stormwater_portal.reporting.spans import Span


@dataclass(frozen=True)
class Record:
    """One thing that is counted, and the date that puts it in the year."""

    subject: Case | Outfall
    on: date
    detail: str = ""

    @property
    def case_id(self) -> int | None:
        return self.subject.pk if isinstance(self.subject, Case) else None

    @property
    def number(self) -> str:
        return self.subject.code if isinstance(self.subject, Outfall) else self.subject.number or ""

    @property
    def name(self) -> str:
        if isinstance(self.subject, Outfall):
            return self.subject.location
        return ", ".join(filter(None, (self.subject.title, self.subject.address)))


@dataclass(frozen=True)
class Item:
    """`{body}` in its words is the municipality. With no `find`, the portal has no such record."""

    key: str
    title: str
    rule: str
    find: Callable[[Span], Iterable[Record]] | None
    asked: bool = True

    def records(self, year: int) -> list[Record] | None:
        if self.find is None:
            return None
        return sorted(self.find(Span.year(year)), key=lambda record: (record.on, record.number))


def once_each(
    records: Iterable[Record], key: Callable[[Record], Hashable] = lambda record: record.subject.pk
) -> list[Record]:
    """The earliest record of each subject."""
    latest_first = sorted(records, key=lambda record: (record.on, record.number), reverse=True)
    return list({key(record): record for record in latest_first}.values())


def warnings(
    given: QuerySet[Any], case: str, kind: BaseWarning.Kind
) -> Callable[[Span], Iterable[Record]]:
    """`case` names the key from that kind of warning to its case."""

    def find(year: Span) -> Iterable[Record]:
        standing = given.filter(kind=kind, given_on__range=year.days, struck_on=None)
        for warning in standing.select_related(case):
            yield Record(getattr(warning, case), warning.given_on, f"To {warning.given_to}")

    return find
