"""Dry-weather screening of outfalls, as the state's guidance for MS4 permits describes it."""

from collections.abc import Iterable, Mapping
from datetime import date
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction

from standards.calendar import months_after
from standards.profile.discharge import Reading, ScreeningTable

WORST_SEVERITY = 3
INDICATORS_FOR_POTENTIAL = 2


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


def exceeds(reading: Reading, value: Decimal) -> bool:
    """Whether a value is beyond its action level. One that is on the level is not."""
    too_high = reading.over is not None and value > reading.over
    return too_high or (reading.under is not None and value < reading.under)


def likely_source(rules: ScreeningTable, values: Mapping[str, Decimal]) -> LikelySource | None:
    """None where too little was measured to say."""
    if "detergents" not in values:
        return None
    if values["detergents"] > rules.soapy_over:
        if "ammonia" not in values or "potassium" not in values:
            return LikelySource.SEWAGE_OR_WASH_WATER
        # Multiplied out, because potassium may be zero.
        sewage = values["ammonia"] > rules.sewage_ratio_over * values["potassium"]
        return LikelySource.SEWAGE if sewage else LikelySource.WASH_WATER
    if "fluoride" not in values:
        return None
    from_tap = values["fluoride"] > rules.tap_fluoride_over
    return LikelySource.TAP_WATER if from_tap else LikelySource.NATURAL_WATER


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
