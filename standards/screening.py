"""Dry-weather screening of outfalls, as the state's guidance for MS4 permits describes it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction
from typing import Self

from standards.calendar import months_after
from standards.profile.discharge import Reading, ScreeningTable

WORST_SEVERITY = 3
INDICATORS_FOR_POTENTIAL = 2
NOT_DETECTED = "ND"


class Rating(StrEnum):
    """How likely it is that an outfall carries an illicit discharge."""

    UNLIKELY = "unlikely"
    POTENTIAL = "potential"
    SUSPECT = "suspect"
    OBVIOUS = "obvious"


class LikelySource(StrEnum):
    """A prompt to look, never proof. Each value can end the sentence "The readings suggest"."""

    SEWAGE = "sewage"
    WASH_WATER = "wash water"
    SEWAGE_OR_WASH_WATER = "sewage or wash water"
    TAP_WATER = "tap water"
    NATURAL_WATER = "groundwater or other natural water"


@dataclass(frozen=True)
class Measured:
    """A result as a laboratory prints it: 2.5, <0.02, >24,196 or ND."""

    figure: Decimal
    qualifier: str = ""

    @classmethod
    def read(cls, written: str) -> Self:
        """The reverse of `str`."""
        if written == NOT_DETECTED:
            return cls(Decimal(0), NOT_DETECTED)
        qualifier = written[0] if written[0] in "<>" else ""
        return cls(Decimal(written.removeprefix(qualifier).replace(",", "")), qualifier)

    def __str__(self) -> str:
        return self.qualifier + ("" if self.qualifier == NOT_DETECTED else f"{self.figure:,f}")

    @property
    def least(self) -> Decimal:
        """The lowest that the true value can be."""
        return {"<": Decimal(0), ">": self.figure.next_plus()}.get(self.qualifier, self.figure)

    @property
    def most(self) -> Decimal:
        """The highest that it can be."""
        bounds = {"<": self.figure.next_minus(), ">": Decimal("Infinity")}
        return bounds.get(self.qualifier, self.figure)


def exceeds(reading: Reading, value: Measured) -> bool:
    """Whether a value is surely beyond its action level. One that is on the level is not."""
    too_high = reading.over is not None and value.least > reading.over
    return too_high or (reading.under is not None and value.most < reading.under)


def is_unclear(reading: Reading, value: Measured) -> bool:
    """The test's range ended short of the level. No test reaches zero, so none is asked to."""
    levels = filter(None, (reading.under, reading.over))
    return not exceeds(reading, value) and any(value.least < at < value.most for at in levels)


def likely_source(rules: ScreeningTable, values: Mapping[str, Measured]) -> LikelySource | None:
    """None where too little was measured to say, or it was measured too roughly."""
    detergents, fluoride = values.get("detergents"), values.get("fluoride")
    if detergents and detergents.least > rules.soapy_over:
        return _soapy_source(rules, values.get("ammonia"), values.get("potassium"))
    if not (detergents and fluoride) or detergents.most > rules.soapy_over:
        return None
    if fluoride.least > rules.tap_fluoride_over:
        return LikelySource.TAP_WATER
    return LikelySource.NATURAL_WATER if fluoride.most <= rules.tap_fluoride_over else None


def _soapy_source(
    rules: ScreeningTable, ammonia: Measured | None, potassium: Measured | None
) -> LikelySource:
    # The ratio is multiplied out, because potassium may be zero.
    if ammonia and potassium and ammonia.least > rules.sewage_ratio_over * potassium.most:
        return LikelySource.SEWAGE
    if ammonia and potassium and ammonia.most <= rules.sewage_ratio_over * potassium.least:
        return LikelySource.WASH_WATER
    return LikelySource.SEWAGE_OR_WASH_WATER


def rate(severities: Iterable[int], *, exceedances: int = 0, obvious: bool = False) -> Rating:
    """A severity is 0 for none, or 1 to 3. Each reading beyond its level is an indicator too."""
    seen = [severity for severity in severities if severity]
    if obvious:
        return Rating.OBVIOUS
    if WORST_SEVERITY in seen:
        return Rating.SUSPECT
    several = len(seen) + exceedances >= INDICATORS_FOR_POTENTIAL
    return Rating.POTENTIAL if several else Rating.UNLIKELY


def is_major(
    rules: ScreeningTable,
    *,
    diameter_in: Decimal | None,
    drainage_ac: Decimal | Fraction | None,
    industrial: bool,
) -> bool:
    """By its pipe or by the land that it drains. A size that is not known counts for nothing."""
    diameter, area = diameter_in or 0, Fraction(drainage_ac or 0)
    if diameter >= rules.major_diameter_in or area > Fraction(rules.major_over_ac):
        return True
    return industrial and (
        diameter >= rules.industrial_diameter_in or area >= Fraction(rules.industrial_ac)
    )


def interval_years(rules: ScreeningTable, *, major: bool, priority: bool) -> int | None:
    """None for an outfall that need not be screened on a schedule."""
    binding = [(major, rules.major_every_years), (priority, rules.priority_every_years)]
    return min((years for applies, years in binding if applies), default=None)


def next_due(years: int | None, *, last_screened: date | None, listed_on: date) -> date | None:
    """The anniversary of the last screening. One never screened is due from its listing."""
    if years is None:
        return None
    return months_after(last_screened, 12 * years) if last_screened else listed_on
