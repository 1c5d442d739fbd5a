"""A violation's offenses, day by day, and what they could cost."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cached_property

from casework.decisions.models import Stay
from casework.ledger.models import Purpose
from enforcement.forfeitures.models import Judgment, Rate
from enforcement.violations.models import Violation
from standards import forfeiture
from standards.forfeiture import Offense, Range, Span

PAYABLE = (Purpose.FORFEITURE, Purpose.PROSECUTION)


@dataclass(frozen=True)
class Statement:
    violation: Violation
    today: date

    @cached_property
    def rate(self) -> Rate | None:
        return Rate.objects.filter(violation=self.violation).select_related("set_by").first()

    @cached_property
    def judgments(self) -> list[Judgment]:
        return list(self.violation.judgments.standing())

    @property
    def is_dismissed(self) -> bool:
        return self.violation.state == Violation.State.DISMISSED

    @property
    def days(self) -> Span:
        return forfeiture.existed(self.violation.began_on, self.violation.ended_on, self.today)

    @cached_property
    def offenses(self) -> list[Offense]:
        if self.is_dismissed:
            return []
        stays = Stay.objects.on(self.violation)
        appeals = [Span(stay.since, stay.ended_on or self.today) for stay in stays]
        return forfeiture.offenses(self.days, appeals, [j.days for j in self.judgments])

    @cached_property
    def exposed(self) -> list[Offense]:
        """Those whose sum nobody has yet fixed."""
        return [offense for offense in self.offenses if not offense.fixed]

    @cached_property
    def has_notes(self) -> bool:
        return any(offense.fixed or offense.under_appeal for offense in self.offenses)

    @property
    def days_under_appeal(self) -> int:
        return sum(offense.under_appeal for offense in self.exposed)

    @property
    def range(self) -> Range:
        return forfeiture.range_for(len(self.exposed), self.violation.law.enforcement)

    @property
    def exposure(self) -> Decimal | None:
        return self.rate.daily * len(self.exposed) if self.rate else None

    @property
    def is_growing(self) -> bool:
        return self.violation.is_continuing

    @property
    def is_shared(self) -> bool:
        """A mere suspicion is given no price in front of the party."""
        return bool(self.violation.cited_on or self.rate or self.judgments)

    @cached_property
    def owed(self) -> Decimal:
        return sum((self.violation.ledger.balance(purpose) for purpose in PAYABLE), Decimal())
