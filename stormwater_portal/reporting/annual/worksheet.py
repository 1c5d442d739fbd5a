"""One year's lines, beside the figures that were filed."""

import hashlib
import json
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from casework.cases.models import Case
from casework.people.models import User
from casework.town.law import current_law
from stormwater_portal.reporting.annual import discharges, post_construction
from stormwater_portal.reporting.annual.records import Item, Record
from stormwater_portal.reporting.models import Filing

PARTS = {
    "Illicit discharge detection and elimination": discharges.ITEMS,
    "Post-construction stormwater management": post_construction.ITEMS,
}
ITEMS = {item.key: item for items in PARTS.values() for item in items}


@dataclass(frozen=True)
class Line:
    part: str
    item: Item
    records: list[Record] | None
    as_filed: int | None

    @property
    def title(self) -> str:
        return self.item.title.format(body=current_law().town.body)

    @property
    def rule(self) -> str:
        return self.item.rule.format(body=current_law().town.body)

    @property
    def count(self) -> int | None:
        return None if self.records is None else len(self.records)

    @property
    def change(self) -> int:
        """Since it was filed."""
        return 0 if self.count is None or self.as_filed is None else self.count - self.as_filed

    def listed(self, hidden: set[int]) -> list[Record]:
        return [
            record
            for record in self.records or []
            if not (isinstance(record.subject, Case) and record.subject.pk in hidden)
        ]


def hidden_from(user: User) -> set[int]:
    """The cases that this staff member's lists leave out, although the counts include them."""
    seen = Case.objects.for_staff(user).values("pk")
    return set(Case.objects.filed().exclude(pk__in=seen).values_list("pk", flat=True))


@dataclass(frozen=True)
class Worksheet:
    year: int

    @property
    def due_on(self) -> date:
        return current_law().reporting.due_on(self.year)

    @cached_property
    def filings(self) -> list[Filing]:
        return list(Filing.objects.standing().filter(year=self.year).select_related("recorded_by"))

    @property
    def filing(self) -> Filing | None:
        return self.filings[-1] if self.filings else None

    def line(self, item: Item) -> Line:
        part = next(title for title, items in PARTS.items() if item in items)
        as_filed = self.filing.figures.get(item.key) if self.filing else None
        return Line(part, item, item.records(self.year), as_filed)

    @cached_property
    def lines(self) -> list[Line]:
        """One that only helps to check the others is left out when it has nothing to show."""
        every = map(self.line, ITEMS.values())
        return [line for line in every if line.item.asked or line.records]

    @property
    def changed(self) -> list[Line]:
        return [line for line in self.lines if line.change]

    @property
    def figures(self) -> dict[str, int | None]:
        return {line.item.key: line.count for line in self.lines if line.item.asked}

    @property
    def fingerprint(self) -> str:
        """Of the figures and of what was last filed, so that a stale or repeated form is caught."""
        state = json.dumps([self.figures, [filing.pk for filing in self.filings]])
        return hashlib.sha256(state.encode()).hexdigest()
