"""Where a permit's guarantee stands. Every figure is a sum of ledger entries."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cached_property

from django.db.models import Q, QuerySet
from django.utils import timezone

from casework.cases.models import Case, CaseLink
from casework.costs.models import Work
from casework.remembering import remembered
from permits.construction.models import Permit
from permits.guarantees.models import Instrument, Line, Movement
from standards.guarantee import NOTHING, Guarantee, Part

Kind = Movement.Kind

# Codes of the Director's decisions on the amount.
SET = "guarantee.set"
REDUCED = "guarantee.reduced"


@dataclass(frozen=True)
class Holding:
    """One instrument on one day."""

    instrument: Instrument
    held: Guarantee
    day: date

    @cached_property
    def expires_on(self) -> date | None:
        return self.instrument.expiry_as_of(self.day)

    @property
    def is_expired(self) -> bool:
        return bool(self.held and self.expires_on and self.expires_on < self.day)

    @property
    def days_left(self) -> int | None:
        return (self.expires_on - self.day).days if self.expires_on else None

    @property
    def expires_soon(self) -> bool:
        first_warning = max(self.instrument.permit.law.guarantee.warn_days_before, default=0)
        left = self.days_left
        return bool(self.held) and left is not None and 0 <= left <= first_warning


def lines() -> QuerySet[Line]:
    related = Line.objects.select_related("entry", "movement", "instrument__permit__profile")
    return related.prefetch_related("instrument__renewals")


def holdings(of: Iterable[Line], day: date) -> list[Holding]:
    sums: dict[Instrument, Guarantee] = defaultdict(Guarantee)
    for line in of:
        sums[line.instrument] += line.change
    return [Holding(instrument, held, day) for instrument, held in sums.items()]


@dataclass(frozen=True)
class Account:
    """A snapshot. Take a new one after adding an entry."""

    permit: Permit
    lines: Sequence[Line]
    today: date

    @classmethod
    @remembered
    def of(cls, permit: Permit) -> Account:
        return cls.of_each([permit], timezone.localdate())[0]

    @classmethod
    def of_each(cls, permits: Iterable[Permit], today: date) -> list[Account]:
        found: dict[int, list[Line]] = defaultdict(list)
        by_key = {permit.pk: permit for permit in permits}
        theirs = Line.objects.filter(instrument__permit__in=list(by_key))
        related = theirs.select_related("entry", "movement", "instrument__expiry")
        for line in related.prefetch_related("instrument__renewals") if by_key else ():
            line.instrument.permit = by_key[line.instrument.permit_id]
            found[line.instrument.permit_id].append(line)
        return [cls(permit, found[pk], today) for pk, permit in by_key.items()]

    def _sum(self, *kinds: str) -> Guarantee:
        return sum((line.change for line in self.lines if line.movement.kind in kinds), Guarantee())

    @cached_property
    def holdings(self) -> list[Holding]:
        """The instruments that still have a balance."""
        return [holding for holding in holdings(self.lines, self.today) if holding.held]

    def held_in(self, instrument: Instrument) -> Guarantee:
        return next((h.held for h in self.holdings if h.instrument == instrument), Guarantee())

    @property
    def posted(self) -> Guarantee:
        return self._sum(*Movement.DEPOSITS)

    @property
    def released(self) -> Guarantee:
        return -self._sum(*Movement.RELEASES)

    @property
    def drawn(self) -> Guarantee:
        return -self._sum(Kind.DRAW)

    @property
    def held(self) -> Guarantee:
        return self._sum(*Kind)

    @property
    def in_force(self) -> Guarantee:
        return sum((h.held for h in self.holdings if not h.is_expired), Guarantee())

    @property
    def to_be_held(self) -> Guarantee:
        """What is required, less what has been earned back or drawn."""
        return self.permit.guarantee.beyond(-self._sum(*Movement.EARNED, Kind.DRAW))

    @property
    def unposted(self) -> Guarantee:
        """What the holder has yet to post. Nothing is asked for a duty that has ended."""
        permit, short = self.permit, self.to_be_held.beyond(self.held)
        upkeep_ended = permit.state == Permit.State.VOID or permit.maintenance_handed_over_on
        return Guarantee(
            short.construction if permit.is_open else NOTHING,
            NOTHING if upkeep_ended else short.maintenance,
        )

    @property
    def excess(self) -> Guarantee:
        return self.held.beyond(self.to_be_held)

    @property
    def is_covered(self) -> bool:
        return not self.to_be_held.beyond(self.in_force)

    def releases_owed(self) -> list[tuple[Movement.Kind, Decimal]]:
        """What the Town now has a duty to release, before its costs (§ 266-12B)."""
        permit, held = self.permit, self.held
        if permit.state == Permit.State.VOID:
            return [(Kind.VOID, held.total)] if held else []
        owed: dict[Part, Movement.Kind] = {}
        if held.construction and is_built(permit):
            owed[Part.CONSTRUCTION] = Kind.AS_BUILTS
        if held.maintenance and permit.maintenance_handed_over_on:
            owed[Part.MAINTENANCE] = Kind.HANDOVER
        found = [(kind, held.of(part)) for part, kind in owed.items()]
        excess = sum((self.excess.of(part) for part in Part if part not in owed), NOTHING)
        # A holder who chose to round a bond up is owed nothing for it.
        if excess and permit.decisions.filter(code=REDUCED).exists():
            found.append((Kind.EXCESS, excess))
        return found


def is_built(permit: Permit) -> bool:
    return permit.state == Permit.State.CLOSED or permit.standing_as_builts is not None


def went_without(permit: Permit) -> bool:
    """Approved by law, so nobody ever decided whether it needs a guarantee."""
    undecided = permit.deemed and permit.is_open and not permit.guarantee
    return undecided and not permit.decisions.filter(code__in=[SET, REDUCED]).exists()


def awaited(permits: Sequence[Permit]) -> dict[int, str]:
    """A required guarantee holds back the permit document, but not a deemed approval."""
    required = (permit for permit in permits if permit.guarantee and not permit.deemed)
    accounts = Account.of_each(required, timezone.localdate())
    return {each.permit.pk: "the financial guarantee" for each in accounts if not each.is_covered}


def secured_work(permit: Permit) -> QuerySet[Work]:
    """The Town's work on the permit, on the practices built under it, and on their violations."""
    practices = permit.links_in.filter(relation=CaseLink.Relation.PRACTICE).values("source")
    violations = CaseLink.objects.filter(
        Q(target=permit) | Q(target__in=practices), relation=CaseLink.Relation.VIOLATION
    ).values("source")
    secured = Q(case=permit) | Q(case__in=practices) | Q(case__in=violations)
    return Work.objects.recoverable().filter(secured)


def unrecovered_work(permit: Permit) -> list[Work]:
    return [work for work in secured_work(permit).prefetch_related("items") if work.unrecovered > 0]


def unclaimed_work(permit: Permit) -> list[Work]:
    return [work for work in unrecovered_work(permit) if work.unclaimed > 0]


def subject_of(work: Work) -> Case:
    """What was worked on: the work's own case, or whatever that is a violation of."""
    link = work.case.links_out.filter(relation=CaseLink.Relation.VIOLATION).first()
    return link.target if link else work.case


def permits_securing(work: Work) -> QuerySet[Permit]:
    subject = subject_of(work)
    built_under = subject.links_out.filter(relation=CaseLink.Relation.PRACTICE).values("target")
    return Permit.objects.filter(Q(pk=subject.pk) | Q(pk__in=built_under))


def can_cover(work: Work) -> Decimal:
    """How much of the work's unclaimed cost the unexpired guarantee could still pay.

    Other unrecovered work is not set against it, and a draw still needs its written notice.
    """
    if not work.is_recoverable:
        return NOTHING
    accounts = Account.of_each(permits_securing(work), timezone.localdate())
    return min(work.unclaimed, sum((account.in_force.total for account in accounts), NOTHING))
