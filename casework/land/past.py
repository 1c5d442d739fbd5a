"""Everything that has happened on a piece of land, under whatever number it had."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

from django.db.models import Q, QuerySet

from casework.cases.models import Case, CaseLink, Cases
from casework.history.models import HistoryEntry
from casework.land.models import Ownership, Renumbering
from casework.parcels.models import Parcel
from casework.people.models import User


@dataclass(frozen=True)
class Event:
    on: date
    summary: str
    subject: Case | Parcel | None = None
    by: str = ""
    staff_only: bool = False


class Past:
    """As one staff member may see it."""

    def __init__(self, parcel: Parcel, user: User) -> None:
        self.parcel, self.seen = parcel, Case.objects.for_staff(user).order_by("-pk")

    @cached_property
    def earlier(self) -> dict[Parcel, date]:
        """The parcels that this land was part of, each with the last day on which it was.

        The day matters for a parent that kept its number, and has had a life of its own since.
        """
        found: dict[Parcel, date] = {}
        latest = {self.parcel: date.max}
        while latest:
            made = Renumbering.objects.filter(successors__in=latest, struck_on=None).distinct()
            children, latest = latest, {}
            for change in made.prefetch_related("parents", "successors"):
                if any(change.on <= children.get(p, date.min) for p in change.successors.all()):
                    for parent in set(change.parents.all()) - {self.parcel}:
                        until = date.max if parent.retired_on == change.on else change.on
                        if until > found.get(parent, date.min):
                            found[parent] = latest[parent] = until
        return found

    def cases(self) -> Cases:
        return self._with_followers(Case.objects.filter(parcels=self.parcel))

    def passed_on(self) -> Cases:
        """Those that were on this number, and went to others in a split or a merge."""
        passed = Case.objects.filter(passages__parcels=self.parcel).values("pk")
        return self.seen.filter(pk__in=passed).exclude(pk__in=self.cases().values("pk"))

    def under_earlier_numbers(self) -> Cases:
        there = Q(pk__in=[])
        for parcel, until in self.earlier.items():
            on_it = Q(pk__in=parcel.cases.values("pk")) | Q(pk__in=parcel.passages.values("case"))
            there |= on_it & Q(filed_on__lte=until)
        found = self._with_followers(Case.objects.filter(there))
        return found.exclude(pk__in=self.cases().values("pk")).exclude(
            pk__in=self.passed_on().values("pk")
        )

    def _with_followers(self, cases: QuerySet[Case]) -> Cases:
        """A case with no parcel of its own, such as a merged report, is where its relatives are."""
        pks = cases.values("pk")
        links = CaseLink.objects.all()
        linked = Q(pk__in=links.filter(target__in=pks).values("source"))
        linked |= Q(pk__in=links.filter(source__in=pks).values("target"))
        unplaced = Case.objects.filter(linked, parcels=None).values("pk")
        return self.seen.filter(Q(pk__in=pks) | Q(pk__in=unplaced))

    def timeline(self, cases: list[Case]) -> list[Event]:
        """The history of those cases, with the sales and the plats. The latest comes first."""
        by_key = {case.pk: case for case in cases}
        entries = HistoryEntry.objects.filter(case__in=by_key).order_by("recorded_at", "pk")
        columns = ("legal_date", "summary", "case", "actor_name", "staff_only")
        events = self._sales() + self._plats()
        events += [
            Event(day, summary, by_key[pk], actor or "Automatic", staff_only)
            for day, summary, pk, actor, staff_only in entries.values_list(*columns)
        ]
        return sorted(events, key=lambda event: event.on)[::-1]

    def _sales(self) -> list[Event]:
        lands = self.earlier | {self.parcel: date.max}
        owners = Ownership.objects.standing().filter(parcel__in=lands, carried_by=None)
        return [
            Event(
                owner.since or owner.entered_on,
                f"{owner} became the owner." if owner.since else f"{owner} is entered as owner.",
                owner.parcel,
            )
            for owner in owners.select_related("parcel")
            if (owner.since or date.min) <= lands[owner.parcel]
        ]

    def _plats(self) -> list[Event]:
        lands = self.earlier | {self.parcel: date.max}
        changes = Renumbering.objects.filter(struck_on=None).filter(
            Q(parents=self.parcel) | Q(successors__in=lands)
        )
        return [Event(change.on, change.summary) for change in changes.distinct()]
