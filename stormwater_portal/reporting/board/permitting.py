"""Applications, how long their reviews took, and those that the law approved."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from statistics import median

from django.db.models import QuerySet

from casework.cases.models import Case
from casework.deadlines.models import Deadline
from casework.decisions.models import Decision
from casework.history.models import HistoryEntry
from casework.town.calendar import office_calendar
from casework.town.law import current_law
from permits.applications.models import Application
from permits.applications.models.application import PENDING, REVIEW
from standards.calendar import Unit
from stormwater_portal.reporting import hindsight
from stormwater_portal.reporting.board.charts import Chart, Series
from stormwater_portal.reporting.board.sections import Cell, Figures, Section, counted, totaled
from stormwater_portal.reporting.spans import Span, steps

APPROVED, DEEMED = "application.approved", "application.deemed_approved"
DISAPPROVED, EXEMPT = "application.disapproved", "application.exempt"
ANSWERS = (APPROVED, DISAPPROVED, EXEMPT)


def _decisions(span: Span, *codes: str, kind: str = "application") -> QuerySet[Decision]:
    standing = Decision.objects.filter(case__kind=kind, voided_on=None)
    return standing.filter(code__in=codes, decided_on__range=span.days)


def applications(span: Span) -> Section:
    unit, parts = steps(span)
    received = Case.objects.filter(kind="application", filed_on__range=span.days)
    withdrawn = HistoryEntry.objects.filter(
        code="application.withdrawn", case__kind="application", legal_date__range=span.days
    )
    # Counted from permits, since one from older records has no application.
    approved = hindsight.approved_permits(span).filter(deemed=False)
    days = {
        "Received": received.values_list("filed_on", flat=True),
        "Approved": approved.values_list("filed_on", flat=True),
        "Deemed approved": _decisions(span, DEEMED).values_list("decided_on", flat=True),
        "Disapproved": _decisions(span, DISAPPROVED).values_list("decided_on", flat=True),
        "Exempt": _decisions(span, EXEMPT).values_list("decided_on", flat=True),
        "Withdrawn": withdrawn.values_list("legal_date", flat=True),
    }
    rows = [(p.label, [sum(d in p.span for d in each) for each in days.values()]) for p in parts]
    came, granted, deemed, refused, *_ = map(len, days.values())
    series = [
        Series("Received", [cells[0] for _, cells in rows]),
        Series("Decided or withdrawn", [sum(cells[1:]) for _, cells in rows], "light"),
    ]
    return Section(
        key="applications",
        title="Applications",
        headline=f"{came:,}",
        caption="Applications received",
        summary=(
            f"The {current_law().town.body} received {counted(came, 'application')}. "
            f"It approved {granted or 'none'} and disapproved {refused or 'none'}."
            + (f" The law approved {deemed:,} that it did not answer in time." if deemed else "")
        ),
        chart=Chart(
            f"Applications by {unit.lower()}", unit, "Applications", [p.tick for p in parts], series
        ),
        figures=Figures([unit, *days], totaled(rows)),
        rule=(
            "An application counts on the day that it was filed, and its outcome on the day of "
            "that outcome. Changes to a permit are left out. A permit brought in from older "
            "records counts only as an approval."
        ),
    )


@dataclass(frozen=True)
class Review:
    """Its lengths run from the day that the application was complete."""

    answered_on: date
    taken: int
    allowed: int
    in_time: bool


def _counts_business_days() -> bool:
    """A limit of 5 weeks is 35 calendar days to a reader, whichever days the office is open."""
    return current_law().review.period.unit is Unit.BUSINESS_DAYS


def reviews(span: Span) -> Iterator[Review]:
    """An answer given with no clock running, as to an incomplete application, is no review."""
    answers, calendar = _decisions(span, *ANSWERS), office_calendar()
    by_office = _counts_business_days()
    cases = Application._base_manager.filter(pk__in=answers.values("case"))
    by_pk = {case.pk: case for case in cases.prefetch_related("profile")}
    periods = defaultdict(list)
    for deadline in Deadline.objects.filter(kind=REVIEW, case__in=cases):
        periods[deadline.case_id].append(deadline)
    for pk, on in answers.values_list("case", "decided_on"):
        if not (begun := _periods_before(by_pk[pk], periods[pk], on)):
            continue
        # Requested information starts another period, but the application was already complete.
        fresh = [d for d in begun if d.section != by_pk[pk].law.sections.information]
        complete_on, due_on = (fresh or begun)[-1].starts_on, begun[-1].due_on
        taken, allowed = (
            calendar.business_days_between(complete_on, d) if by_office else (d - complete_on).days
            for d in (on, due_on)
        )
        yield Review(on, taken, allowed, on <= due_on)


def _periods_before(case: Application, periods: list[Deadline], on: date) -> list[Deadline]:
    """Those up to the one that an answer of that day ended. None, if it ended none."""
    for place, period in enumerate(periods, 1):
        if period.status == Deadline.Status.MET and period.closed_on == on:
            return periods[:place]
    begun = [period for period in periods if period.starts_on <= on]
    if not begun or begun[-1].status != Deadline.Status.LAPSED:
        return []
    set_aside = case.reopened_on and begun[-1].starts_on < case.reopened_on <= on
    return [] if set_aside else begun


def _review_cells(done: Sequence[Review]) -> list[Cell]:
    if not done:
        return [0, None, None, None, 0]
    taken = [Decimal(review.taken) for review in done]
    allowed = median(Decimal(review.allowed) for review in done)
    return [len(done), median(taken), max(taken), allowed, sum(r.in_time for r in done)]


def review_times(span: Span) -> Section:
    law, (unit, parts), done = current_law(), steps(span), list(reviews(span))
    rows = [(p.label, _review_cells([r for r in done if r.answered_on in p.span])) for p in parts]
    _, usual, longest, _, in_time = whole = _review_cells(done)
    columns = [unit, "Answers", "Median days", "Longest", "Median allowed", "In time"]
    figures = Figures(columns, [*rows, ("Whole period", whole)])
    series = [
        Series("Median taken", figures.column(1)),
        Series("Median allowed", figures.column(3), "rule"),
    ]
    days = "business days" if _counts_business_days() else "calendar days"
    summary = f"The {law.town.body} finished no review in this period."
    if len(done) == 1:
        summary = (
            f"The {law.town.body} finished 1 review, {'in time' if in_time else 'late'}. "
            f"It took {counted(done[0].taken, days.removesuffix('s'))}."
        )
    elif done:
        summary = (
            f"The {law.town.body} finished {counted(len(done), 'review')}, "
            f"{'all' if in_time == len(done) else in_time} in time. "
            f"In {days}, the median was {usual} and the longest {longest}."
        )
    claimable = Application.objects.filter(
        kind="application", state__in=PENDING, approval_claimable_since__range=span.days
    )
    undecided = claimable.count()
    if missed := _decisions(span, DEEMED).count() + undecided:
        others = counted(missed, "other application" if done else "application")
        summary += f" Time ran out on {others}, with no answer."
    if undecided:
        summary += f" On {undecided:,}, approval is not deemed, but the applicant may claim it."
    return Section(
        key="review-times",
        title="Review times",
        headline=f"{usual}" if done else "None",
        caption=f"Median {days} to answer" if done else "Reviews finished",
        summary=summary,
        chart=Chart(
            "Time to answer, against the limit",
            f"{unit} of the answer",
            days.capitalize(),
            [part.tick for part in parts],
            series,
        ),
        figures=figures,
        rule=(
            f"{days.capitalize()}, from a complete application to the answer. "
            f"The limit is {law.review.period} ({law.sections.review}). Requested information or "
            "the applicant's extension can move it, and the days allowed include that. Deemed "
            "approvals and permits from older records are left out."
        ),
    )


def deemed_approvals(span: Span) -> Section:
    law, kinds = current_law(), ("application", "modification")
    answers = (*ANSWERS, "application.accepted_as_minor")
    answered = [_decisions(span, *answers, kind=kind).count() for kind in kinds]
    deemed = [_decisions(span, DEEMED, kind=kind).count() for kind in kinds]
    labels = ["Applications", "Changes to permits"]
    rows = [(label, cells) for label, *cells in zip(labels, answered, deemed, strict=True)]
    summary = "Nothing was approved by law because of a missed deadline."
    if total := sum(deemed):
        summary = (
            f"The law approved {counted(total, 'request')} because the {law.town.body} did not "
            f"answer in time. The {law.town.body} answered {sum(answered):,} itself."
        )
    series = [Series("Answered", answered, "light"), Series("Deemed approved", deemed)]
    return Section(
        key="deemed-approvals",
        title="Deemed approvals",
        headline=f"{total:,}",
        caption="Deemed approvals",
        summary=summary,
        chart=Chart("Answered, or approved by law", "Kind of request", "Decisions", labels, series),
        figures=Figures(["Kind of request", "Answered", "Deemed approved"], totaled(rows)),
        rule=(
            f"A request that is not answered in time is approved by law "
            f"({law.sections.deemed_approval}). One that was undone by a correction of the record "
            "is left out."
        ),
    )
