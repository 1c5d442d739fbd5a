"""The staff's list of cases: its filters and its columns."""

from typing import Any

import django_filters as filters
import django_tables2 as tables
from django import forms
from django.core.paginator import Paginator
from django.db.models import F, OuterRef, QuerySet, Subquery

from casework.cases.models import Case, Cases, Party
from casework.deadlines.models import Deadline
from casework.fields import DateField
from casework.people.models import User
from permits.applications.models.application import REVIEW, UNANSWERED, State
from stormwater_portal.case_states import STATES

PER_PAGE, COUNTED = 25, 1_000
UNDECIDED = "undecided"
KINDS = ("application", "modification", *STATES)


def listed_for(user: User) -> QuerySet[Case]:
    running = Deadline.objects.open().filter(case=OuterRef("pk"), kind=REVIEW)
    applicants = Party.objects.current().leading().filter(case=OuterRef("pk"))
    return (
        Case.objects.for_staff(user)
        .annotate(
            due_on=Subquery(running.values("due_on")[:1]),
            applicant_name=Subquery(applicants.values("name")[:1]),
        )
        .order_by("-filed_on", "-pk")
    )


class InlineDateField(DateField):
    """A row of filters has no room for a hint."""

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {"placeholder": "mm/dd/yyyy"}


class DateFilter(filters.DateFilter):
    field_class = InlineDateField


class CaseFilter(filters.FilterSet):
    q = filters.CharFilter(
        label="Number, name, address or parcel",
        method="search",
        max_length=200,
        widget=forms.SearchInput,
    )
    kind = filters.ChoiceFilter(
        label="Kind",
        empty_label="Any",
        choices=[(kind, kind.capitalize()) for kind in KINDS],
    )
    state = filters.ChoiceFilter(
        label="Status",
        empty_label="Any",
        method="in_state",
        choices=[
            (UNDECIDED, "Not yet decided"),
            ("Application", [choice for choice in State.choices if choice[0] != State.DRAFT]),
            *(
                (kind.capitalize(), [(f"{kind}.{state}", label) for state, label in states])
                for kind, states in STATES.items()
            ),
        ],
    )
    filed_from = DateFilter("filed_on", "gte", label="Filed from", help_text="")
    filed_to = DateFilter("filed_on", "lte", label="Filed through", help_text="")

    def search(self, cases: Cases, name: str, words: str) -> Cases:
        return cases.matching(words)

    def in_state(self, cases: Cases, name: str, state: str) -> Cases:
        """Kinds of case share some states, so all but an application's name their kind."""
        kind, _, state = state.rpartition(".")
        of_kind = cases.filter(kind__in=[kind] if kind else ["application", "modification"])
        return of_kind.filter(state__in=UNANSWERED if state == UNDECIDED else [state])


class CappedPaginator(Paginator):
    """Counts only some way past the page that is asked for, since a count reads every row."""

    def __init__(self, cases: QuerySet[Case], page: str) -> None:
        super().__init__(cases, PER_PAGE)
        reached = int(page) if page.isdecimal() and len(page) < 10 else 1
        self.most = COUNTED * (1 + reached * PER_PAGE // COUNTED)
        self.counted = cases.order_by().values("pk")[: self.most + 1].count()

    @property
    def count(self) -> int:
        return self.counted

    @property
    def is_capped(self) -> bool:
        return self.count > self.most

    @property
    def count_in_words(self) -> str:
        return f"More than {self.most:,}" if self.is_capped else f"{self.count:,}"


class CaseTable(tables.Table):
    """Its headings and its order. The template draws the rows, which is far quicker."""

    number = tables.Column("Number")
    title = tables.Column("Project")
    applicant_name = tables.Column("Applicant or party")
    state = tables.Column("Status")
    filed_on = tables.Column("Filed")
    due_on = tables.Column("Answer by")

    def order_due_on(self, cases: Any, is_descending: bool) -> tuple[Any, bool]:
        """Cases with no clock running come last, whichever way the column is sorted."""
        due_on = F("due_on").desc if is_descending else F("due_on").asc
        return cases.order_by(due_on(nulls_last=True), "pk"), True
