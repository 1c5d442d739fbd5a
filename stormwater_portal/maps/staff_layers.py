"""The staff's map: what this person may see as staff."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from django.db.models import OuterRef, Q, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce, NullIf
from django.utils import timezone

from casework.cases.index import read_through
from casework.cases.models import Case
from casework.parcels.models import Parcel
from casework.people.models import User
from enforcement.violations.models import Violation
from idde.discharges.models import Discharge
from idde.outfalls.models import Outfall
from idde.reports.models import Report
from permits.construction.models import Permit, PlannedPractice
from permits.maintenance.models import Practice
from stormwater_portal.maps import attention, marks
from stormwater_portal.maps.marks import Kind, Layer, Level, Mark
from stormwater_portal.maps.points import parcels_of, point_of, with_points
from stormwater_portal.search.finding import outfalls_matching

KINDS = (marks.PERMIT, marks.PRACTICE, marks.OUTFALL, marks.VIOLATION, marks.DISCHARGE)

# A case in one of these states needs attention, even with no date pressing.
UNSETTLED = {
    marks.PERMIT: Permit.HALTED,
    marks.PRACTICE: (Practice.State.NEEDS_CORRECTION,),
    marks.VIOLATION: Violation.CONTINUING,
    marks.DISCHARGE: Discharge.OPEN,
}
NEXT_STEPS: dict[str, str] = {
    Violation.State.SUSPECTED: "The investigation is not finished",
    Violation.State.CITED: "A notice stands, and the case is open",
    Discharge.State.INVESTIGATING: "The investigation is not finished",
    Discharge.State.CONFIRMED: "Confirmed, and not yet eliminated",
}


class StaffLayers:
    def __init__(self, user: User, *, words: str, with_closed: bool) -> None:
        self.seen, self.today = Case.objects.for_staff(user), timezone.localdate()
        self.words, self.with_closed = words, with_closed

    def of(self, kinds: Sequence[Kind]) -> list[Layer]:
        makers = {
            marks.PERMIT: self._permits,
            marks.PRACTICE: self._practices,
            marks.OUTFALL: self._outfalls,
            marks.VIOLATION: self._violations,
            marks.DISCHARGE: self._discharges,
        }
        return [makers[kind]() for kind in kinds]

    @cached_property
    def _reasons(self) -> dict[int, list[attention.Reason]]:
        return attention.of_cases(self.seen, self.today)

    def _permits(self) -> Layer:
        planned = PlannedPractice.objects.filter(permit=OuterRef("pk"))
        built = Practice.objects.filter(under_permit=OuterRef("pk"))
        permits = with_points(Permit.objects.all(), *parcels_of(), planned, built)
        return self._cases(marks.PERMIT, permits, (*Permit.OPEN, Permit.State.REVOKED))

    def _practices(self) -> Layer:
        under = Parcel.objects.filter(pk=OuterRef("sits_on"))
        practices = with_points(Practice.objects.all(), under, *parcels_of())
        working = (Practice.State.IN_SERVICE, Practice.State.NEEDS_CORRECTION)
        return self._cases(marks.PRACTICE, practices, working)

    def _violations(self) -> Layer:
        violations = with_points(
            Violation.objects.all(),
            Practice.objects.filter(pk=OuterRef("against")),
            *parcels_of(),
            *parcels_of("against"),
            PlannedPractice.objects.filter(permit=OuterRef("against")),
        )
        return self._cases(marks.VIOLATION, violations, Violation.OPEN)

    def _discharges(self) -> Layer:
        outfalls = Outfall.objects.filter(screenings__discharge=OuterRef("pk"))
        told = Report.objects.filter(discharge=OuterRef("pk")).exclude(address="")
        where = Coalesce(
            NullIf("address", Value("")), Subquery(told.values("address")[:1]), Value("")
        )
        found = with_points(Discharge.objects.annotate(where=where), *parcels_of(), outfalls)
        in_where = read_through(found.filter(address=""), self.words, "where")
        return self._cases(marks.DISCHARGE, found, Discharge.OPEN, or_found=in_where)

    def _cases(
        self, kind: Kind, cases: QuerySet[Any], live: Sequence[str], or_found: Q | None = None
    ) -> Layer:
        def mark(case: Any) -> Mark:
            level, details = attention.summed_up(self._reasons.get(case.pk, []))
            if case.state not in live:
                level, details = Level.CLOSED, []
            elif level == Level.CALM and case.state in UNSETTLED[kind]:
                level, details = Level.ATTENTION, [NEXT_STEPS.get(case.state, case.state_label)]
            return Mark(
                *(kind, case.number, case.title, getattr(case, "where", case.address)),
                *(case.state_label, case.get_absolute_url(), level, details),
                **point_of(case),
            )

        cases = cases.filter(pk__in=self.seen).defer("search_text")
        if self.words:
            cases = cases.filter(Q(pk__in=Case.objects.matching(self.words)) | (or_found or Q()))
        return self._layer(cases.order_by("-pk"), Q(state__in=live), "number", mark)

    def _outfalls(self) -> Layer:
        def mark(outfall: Outfall) -> Mark:
            level, details = attention.summed_up(attention.of_outfall(outfall, self.today))
            if outfall.retired_on:
                level, details = Level.CLOSED, []
            return Mark(
                kind=marks.OUTFALL,
                number=outfall.code,
                title=outfall.receiving_water,
                address=outfall.location,
                status="Retired" if outfall.retired_on else "In use",
                url=outfall.get_absolute_url(),
                level=level,
                details=details,
                latitude=outfall.latitude,
                longitude=outfall.longitude,
            )

        outfalls = Outfall.objects.with_screenings()
        if self.words:
            outfalls = outfalls.filter(pk__in=outfalls_matching(self.words))
        return self._layer(outfalls, Q(retired_on=None), "code", mark)

    def _layer(self, found: QuerySet[Any], is_open: Q, number: str, mark: Any) -> Layer:
        """A closed record that is asked for by its number is shown, so that any can be linked."""
        closed = found.exclude(is_open)
        if not self.with_closed:
            named = closed.filter(**{f"{number}__iexact": self.words})
            closed = named if self.words else closed.none()
        return Layer(found.filter(is_open), closed, mark)
