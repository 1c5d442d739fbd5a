"""Lines for the dashboard. Each app registers a function that finds its own.

Such a function starts from rows that are still in hand, and never from the list of all cases, so
that closed ones cost it nothing. The agenda drops the lines on cases that its reader may not see.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from operator import attrgetter
from typing import Any, TypeVar

from django.db.models import QuerySet

from casework.cases.models import Case, Cases, SavedForm, hidden_from
from casework.deadlines.models import Deadline
from casework.notices.models import Notice
from casework.people.models import Role, User
from casework.remembering import remembered

CaseT = TypeVar("CaseT", bound=Case)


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

    def sees(self, pk: int | None) -> bool:
        return pk not in hidden_from(self.user)

    def each(self, pks: Any, text: str, *, anchor: str = "", urgent: bool = False) -> list[Chore]:
        """The same chore on the cases with those keys, which may be a query of one column."""
        if isinstance(pks, QuerySet):
            pks = [pk for row in pks.order_by() for pk in row.values()]
        cases = self.cases.filter(pk__in=pks) if pks else ()
        return on_each(cases, text, anchor=anchor, urgent=urgent)

    @remembered
    def in_state(self, kind: type[CaseT], *states: str) -> list[CaseT]:
        """Ask for the same states each time, and the apps that share a kind share one query."""
        found: Any = Cases(kind).in_state(*states).order_by("pk")
        return [case for case in found if self.sees(case.pk)]

    @remembered
    def duties(self, *kinds: str) -> list[Deadline]:
        """The deadlines of those kinds that are still owed, the soonest first."""
        owed = Deadline.objects.outstanding().filter(kind__in=kinds)
        return list(owed.select_related("case", "assignee").order_by("due_on", "pk"))

    def holding(self, hold: Notice.Hold, kind: str = "") -> set[int]:
        """The keys of the cases on which a letter waits for that."""
        return {pk for pk, why, what in _held_letters() if why == hold and kind in ("", what)}

    def drafting(self, page: str = "") -> set[int]:
        """The keys of the cases on which staff have saved a form, of that page or of any."""
        return {pk for pk, slug in _saved_forms() if page in ("", slug)}


def on_each(
    cases: Iterable[Case], text: str, *, anchor: str = "", urgent: bool = False
) -> list[Chore]:
    """The same chore on each of those cases, once."""
    return [
        Chore(case, text, anchor and f"{case.get_absolute_url()}#{anchor}", urgent=urgent)
        for case in sorted(set(cases), key=attrgetter("pk"))
    ]


@remembered
def _held_letters() -> list[tuple[int, str, str]]:
    held = Notice.objects.standing().filter(hold__in=Notice.Hold.values)
    return list(held.order_by().values_list("case", "hold", "kind"))


@remembered
def _saved_forms() -> list[tuple[int, str]]:
    return list(SavedForm.objects.values_list("case", "page"))
