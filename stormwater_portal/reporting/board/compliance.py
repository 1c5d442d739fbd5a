"""What was overdue or unresolved on the period's last day."""

from datetime import date
from typing import Any

from django.db.models import Exists, Min, OuterRef, Q, QuerySet

from casework.deadlines.models import Deadline
from casework.inspections.models import Inspection
from enforcement.violations.models import Citation
from permits.maintenance.models import Duty
from standards.wording import written_date
from stormwater_portal.reporting import hindsight
from stormwater_portal.reporting.board.charts import Chart, Series
from stormwater_portal.reporting.board.sections import AGES, Figures, Section, by_age, counted
from stormwater_portal.reporting.spans import Span

Status = Deadline.Status


def _overdue_since(kind: Duty.Kind, day: date) -> list[date]:
    """For each practice that owed such an inspection, the first last day that it had missed."""
    ended_since = Q(status__in=[Status.SUPERSEDED, Status.VOID], closed_on__gt=day)
    # A deadline is replaced when its inspection is typed in, which may be after the period.
    made = Inspection.objects.standing().filter(
        duties__deadlines=OuterRef("pk"),
        inspected_on__gt=OuterRef("starts_on"),
        inspected_on__lte=day,
    )
    owed = Deadline.objects.outstanding() | Deadline.objects.filter(ended_since)
    missed = owed.filter(~Exists(made), kind=kind, due_on__lt=day)
    return [since for _, since in missed.order_by().values_list("case").annotate(Min("due_on"))]


def _age_chart(title: str, x_title: str, y_title: str, figures: Figures) -> Chart:
    _, first, second = figures.columns
    series = [Series(first, figures.column(0)), Series(second, figures.column(1), "light")]
    return Chart(title, x_title, y_title, [label for label, _ in AGES], series)


def inspections(span: Span) -> Section:
    staffs = _overdue_since(Duty.Kind.TOWN_INSPECTION, span.last)
    owners = _overdue_since(Duty.Kind.OWNER_INSPECTION, span.last)
    made = Inspection.objects.by_town().filter(case__kind="practice", inspected_on__range=span.days)
    figures = Figures(["Overdue by", "Staff", "Owners"], by_age(span.last, staffs, owners))
    total = len(staffs) + len(owners)
    overdue = "no inspection of a practice was overdue"
    if total:
        overdue = (
            f"{counted(total, 'inspection was', 'inspections were')} overdue: "
            f"{len(staffs):,} by staff and {len(owners):,} by owners"
        )
    return Section(
        key="inspections",
        title="Overdue inspections",
        headline=f"{total:,}",
        caption="Inspections overdue",
        summary=(
            f"On {written_date(span.last)}, {overdue}. "
            f"Staff made {counted(made.count(), 'practice inspection')} in the period."
        ),
        chart=_age_chart(
            "Overdue inspections, by who owes them", "Overdue by", "Practices", figures
        ),
        figures=figures,
        rule=(
            "Ponds and other built practices that were past the last day on their schedule. "
            "Each counts at most once for staff and once for its owner."
        ),
    )


def _open_since(notices: QuerySet[Any], case: str, served: str, day: date) -> list[date]:
    ended = hindsight.endings(notices.values(case), day)
    firsts = notices.order_by().values_list(case).annotate(Min(served))
    return [since for pk, since in firsts if pk not in ended]


def violations(span: Span) -> Section:
    """Only cases that have had a notice, so that no total can betray an investigation."""
    day = span.last
    sites = _open_since(Citation.objects.filter(mailed_on__lte=day), "violation", "mailed_on", day)
    served = hindsight.discharge_notices(day)
    discharges = _open_since(served, "discharge", "decision__decided_on", day)
    columns = ["Since the notice", "Stormwater", "Illicit discharge"]
    figures = Figures(columns, by_age(day, sites, discharges))
    total = len(sites) + len(discharges)
    summary = f"On {written_date(day)}, no notice of violation was unresolved."
    if total:
        summary = (
            f"On {written_date(day)}, {counted(total, 'violation was', 'violations were')} open: "
            f"{len(sites):,} under the stormwater rules and {len(discharges):,} under the illicit "
            "discharge rules."
        )
    return Section(
        key="violations",
        title="Open violations",
        headline=f"{total:,}",
        caption="Violations open",
        summary=summary,
        chart=_age_chart(
            "Open violations, by age", "Time since the first notice", "Cases", figures
        ),
        figures=figures,
        rule=(
            "Cases in which a notice of violation had been served, and which had not ended. "
            "A matter that is only reported or under investigation is not counted."
        ),
    )
