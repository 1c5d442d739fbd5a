"""A person's own cases of every kind, with those that wait for them first."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from operator import attrgetter

from django.db.models import Case as Choice
from django.db.models import Q, When
from django.http import HttpResponseBase
from django.shortcuts import render
from django.utils import timezone

from casework.cases.listing import party_table
from casework.cases.models import Case
from casework.deadlines.models import Deadline
from casework.downloads import download
from casework.formats import Table
from casework.people.access import SignedInRequest, signed_in
from enforcement.orders.models import Order
from idde.discharges import recourse
from permits.agreements.models import Agreement
from permits.applications.models.application import REVIEW, UNANSWERED
from permits.construction.actions.issuing import awaited_by_each
from permits.construction.models import Permit
from standards.wording import in_a_row
from stormwater_portal import duties

SOON = timedelta(days=30)
# By state, or by kind and state where kinds share one.
TURNS = {
    "draft": "finish it and submit it",
    "awaiting_fee": "pay the fee, so that the review can begin",
    "incomplete": "send what is missing",
    "information_requested": "answer the request for information",
    "agreement.approved": "have it signed and recorded",
    "agreement.signed": "record it, and send the recorded copy",
}
# Periods that allow something, and oblige nobody.
OPTIONAL = ("appeal", "court_review", *recourse.KINDS)


@dataclass(frozen=True)
class Row:
    case: Case
    deadline: Deadline | None
    # What holds back a permit.
    awaited: Sequence[str] = ()
    # In force under this violation, or against this permit or practice.
    orders: Sequence[Order] = ()

    @cached_property
    def turn(self) -> str:
        case = self.case
        if self.awaited:
            return f"provide {in_a_row(self.awaited)}"
        if any(order.violation_id == case.pk and order.release_terms for order in self.orders):
            return "obey the order, and meet its terms to have it lifted"
        if isinstance(case, Agreement) and case.reported_number:
            return ""  # The clerk has yet to confirm the recording.
        return TURNS.get(f"{case.kind}.{case.state}") or TURNS.get(case.state, "")

    def heading(self, today: date) -> str:
        owed = self.deadline if self.deadline and self.deadline.kind != REVIEW else None
        if self.turn or (owed and owed.due_on <= today + SOON):
            return "Waiting for you"
        if self.case.kind in ("application", "modification"):
            return "With staff" if self.case.state in UNANSWERED else "Earlier applications"
        return "Permits and other cases"


ORDER = ("Waiting for you", "With staff", "Permits and other cases", "Earlier applications")


def _table(groups: dict[str, list[Row]]) -> Table:
    rows = {row.case.pk: row for group in groups.values() for row in group}
    today, order = timezone.localdate(), [When(pk=pk, then=i) for i, pk in enumerate(rows)]
    return party_table(
        Case.objects.filter(pk__in=rows).order_by(Choice(*order, default=0)),
        kind="kind",
        list=lambda case: rows[case.pk].heading(today),
        your_turn=lambda case: rows[case.pk].turn,
        deadline=lambda case: getattr(rows[case.pk].deadline, "title", None),
        due_on=lambda case: getattr(rows[case.pk].deadline, "due_on", None),
    )


def _orders_by_case(cases: Sequence[Case]) -> dict[int | None, list[Order]]:
    orders: dict[int | None, list[Order]] = defaultdict(list)
    theirs = Order.objects.in_force().filter(violation__in=[case.pk for case in cases])
    for order in theirs.select_related("violation"):
        orders[order.violation_id].append(order)
        orders[order.violation.against_id].append(order)
    return orders


@signed_in
def my_cases(request: SignedInRequest) -> HttpResponseBase:
    cases = Case.objects.of_party(request.user)
    latest_first = sorted(cases.reread().values(), key=attrgetter("created_at", "pk"), reverse=True)
    theirs = Q(owed_by=Deadline.OwedBy.PARTY, staff_only=False) & ~Q(kind__in=OPTIONAL)
    under_review = Q(kind=REVIEW, status=Deadline.Status.OPEN)
    running = duties.undone().filter(under_review | theirs, case__in=cases)
    soonest = {deadline.case_id: deadline for deadline in running.order_by("-due_on")}
    groups: dict[str, list[Row]] = {heading: [] for heading in ORDER}
    held = [c for c in latest_first if isinstance(c, Permit) and c.state == Permit.State.HELD]
    awaited = {permit.pk: lacking for permit, lacking in awaited_by_each(held).items()}
    orders = _orders_by_case(latest_first)
    for case in latest_first:
        row = Row(case, soonest.get(case.pk), awaited.get(case.pk, ()), orders[case.pk])
        groups[row.heading(timezone.localdate())].append(row)
    groups[ORDER[0]].sort(
        key=lambda row: (not row.orders, row.deadline.due_on if row.deadline else date.max)
    )
    if "format" in request.GET:
        return download(request, _table(groups), "my-cases")
    return render(request, "mine.html", {"groups": [g for g in groups.items() if g[1]]})
