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
    # Without the reader's own cases, which they see only as a party.
    listed: list[Record]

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
    def unlisted(self) -> int:
        return (self.count or 0) - len(self.listed)

    @property
    def change(self) -> int:
        """Since it was filed."""
        return 0 if self.count is None or self.as_filed is None else self.count - self.as_filed


@dataclass(frozen=True)
class Worksheet:
    """An investigation that is kept from the reader is in no count, since a gap would betray it."""

    year: int
    reader: User

    @cached_property
    def _unseen(self) -> dict[int | None, bool]:
        """For each case that the reader does not see as staff, whether they see it as a party."""
        unseen = Case.objects.filed().exclude(pk__in=Case.objects.for_staff(self.reader))
        own = set(Case.objects.of_party(self.reader).values_list("pk", flat=True))
        return {pk: pk in own for pk in unseen.values_list("pk", flat=True)}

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
        if (found := item.records(self.year)) is None:
            return Line(part, item, None, as_filed, [])
        counted = [record for record in found if self._unseen.get(record.case_id, True)]
        listed = [record for record in counted if record.case_id not in self._unseen]
        return Line(part, item, counted, as_filed, listed)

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
