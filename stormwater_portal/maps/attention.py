"""Why a record needs attention. Each rule belongs to its own app, and is only read here."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date, timedelta

from django.db.models import Q

from casework.cases.models import Cases
from casework.deadlines.models import Deadline
from casework.decisions.models import Stay
from casework.inspections.models import VISIT, Correction
from casework.town.law import current_law
from enforcement.orders.models import Order
from enforcement.violations.hooks import NOTICE
from enforcement.violations.models import STEP, Violation
from idde.citations.models import CURE
from idde.discharges.models import Discharge
from idde.discharges.removal import TELL_STATE
from idde.outfalls.models import DUE_SOON, Outfall
from idde.reports.models import Report
from permits.maintenance.models import Duty, Practice
from standards.wording import long_date
from stormwater_portal import duties
from stormwater_portal.maps.marks import Level

Reason = tuple[Level, str]
Found = Iterator[tuple[int, Level, str]]


def of_cases(seen: Cases, today: date) -> dict[int, list[Reason]]:
    """By the case's key. A case that is not among those `seen` gives no other case a reason."""
    reasons: dict[int, list[Reason]] = defaultdict(list)
    for found in (_orders(seen), _corrections(), _deadlines(today), _news(), _violations(seen)):
        for pk, level, words in found:
            reasons[pk].append((level, words))
    return dict(reasons)


def _orders(seen: Cases) -> Found:
    orders = Order.objects.in_force().filter(violation__in=seen)
    for order in orders.select_related("violation"):
        for pk in filter(None, (order.violation_id, order.violation.against_id)):
            yield pk, Level.URGENT, f"{order.title} of {long_date(order.issued_on)}"


def _corrections() -> Found:
    for change in Correction.objects.outstanding().select_related("deadline"):
        pk, day = change.deadline.case_id, long_date(change.due_on)
        if change.reported_on:
            yield pk, Level.ATTENTION, "Changes were reported as made, and need a check"
        elif change.is_overdue:
            yield pk, Level.URGENT, f"Needs correction: changes were due {day}"
        else:
            yield pk, Level.ATTENTION, f"Needs correction by {day}"


def _deadlines(today: date) -> Found:
    stayed = Stay.objects.in_force().filter(decision__code=NOTICE).values("decision__case")
    steps = Q(kind=STEP) & ~Q(case__in=stayed)
    soon = today + timedelta(days=max(current_law().maintenance.remind_days_before, default=0))
    owed = duties.undone().filter(Q(kind__in=[*Duty.Kind.values, VISIT, TELL_STATE, CURE]) | steps)
    pressing = Q(due_on__lt=today) | Q(due_on__lte=soon, owed_by=Deadline.OwedBy.TOWN)
    rows = owed.filter(pressing).order_by("due_on", "pk").values_list("case", "title", "due_on")
    for pk, title, due_on in rows:
        if due_on < today:
            yield pk, Level.URGENT, f"{title}: overdue, was due {long_date(due_on)}"
        else:
            yield pk, Level.ATTENTION, f"{title}: due {long_date(due_on)}"


def _news() -> Found:
    for pk in Practice.objects.filter(report_awaits_staff=True).values_list("pk", flat=True):
        yield pk, Level.ATTENTION, "A report of problems is waiting to be read"
    new = Report.objects.filter(discharge__state=Discharge.State.REPORTED)
    for pk, ongoing in new.values_list("discharge", "ongoing"):
        if ongoing:
            yield pk, Level.URGENT, "New report, still happening when sent"
        else:
            yield pk, Level.ATTENTION, "New report"


def _violations(seen: Cases) -> Found:
    continuing = Violation.objects.filter(pk__in=seen, state__in=Violation.CONTINUING)
    for pk, number in continuing.exclude(against=None).values_list("against", "number"):
        yield pk, Level.ATTENTION, f"Violation {number} is open"


def of_outfall(outfall: Outfall, today: date) -> list[Reason]:
    """It must have been read `with_screenings`."""
    reasons: list[Reason] = []
    if outfall.lead_pk:
        reasons.append((Level.URGENT, "A screening found signs of a discharge"))
    if (due := outfall.next_due) and due <= today + DUE_SOON:
        if outfall.is_overdue:
            reasons.append((Level.URGENT, f"Screening overdue, was due {long_date(due)}"))
        elif outfall.last_screened:
            reasons.append((Level.ATTENTION, f"Screening due by {long_date(due)}"))
        else:
            reasons.append((Level.ATTENTION, "Screening due: never screened in dry weather"))
    if outfall.needs_repair:
        reasons.append((Level.ATTENTION, "Needs repair"))
    return reasons


def summed_up(reasons: list[Reason]) -> tuple[Level, list[str]]:
    """The gravest level, and each reason once, the gravest first."""
    ordered = sorted(dict.fromkeys(reasons), key=lambda reason: reason[0].rank)
    return ordered[0][0] if ordered else Level.CALM, [words for _, words in ordered]
