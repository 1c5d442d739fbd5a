"""Lines for the dashboard. Each app registers a function that finds its own."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from casework.cases.models import Case, Cases
from casework.deadlines.models import Deadline
from casework.people.models import Role, User


@dataclass(frozen=True)
class Listing:
    """Stands where a chore's case would, for work on a list of things that are not cases."""

    title: str
    url: str
    pk = None

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return self.url


@dataclass(frozen=True)
class Chore:
    case: Case | Listing
    text: str
    url: str = ""
    deadline: Deadline | None = None
    urgent: bool = False


@dataclass(frozen=True)
class Desk:
    """One staff member today, and the cases that they see as staff."""

    user: User
    today: date
    powers: frozenset[Role]
    cases: Cases

    def each(self, pks: Any, text: str, *, anchor: str = "", urgent: bool = False) -> list[Chore]:
        """The same chore on each of those cases."""
        return [
            Chore(case, text, anchor and f"{case.get_absolute_url()}#{anchor}", urgent=urgent)
            for case in self.cases.filter(pk__in=pks).order_by("pk")
        ]
