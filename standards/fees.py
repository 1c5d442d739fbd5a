"""The permit administration fee (§ 266-13)."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from standards.money import rounded
from standards.profile import Rate
from standards.site import Development, Site
from standards.wording import SQUARE_FEET_PER_ACRE, acres, dollars, number


@dataclass(frozen=True)
class Line:
    label: str
    amount: Decimal


@dataclass(frozen=True)
class Fee:
    lines: tuple[Line, ...] = ()

    @property
    def total(self) -> Decimal:
        return sum((line.amount for line in self.lines), Decimal("0.00"))


def compute(site: Site, rate: Rate) -> Fee:
    """Each line is rounded on its own, so that the invoice adds up as printed."""
    impervious_sf = site.impervious_ac * SQUARE_FEET_PER_ACRE
    surface, per_sf = "impervious", rate.per_impervious_sf
    if site.development is Development.REDEVELOPMENT and rate.per_redeveloped_sf is not None:
        surface, per_sf = "impervious on redevelopment", rate.per_redeveloped_sf
    lines = [
        Line("Base fee", rounded(rate.base)),
        Line(
            f"{acres(site.disturbed_ac)} disturbed, at {dollars(rate.per_disturbed_acre)} an acre",
            rounded(site.disturbed_ac * Fraction(rate.per_disturbed_acre)),
        ),
        Line(
            f"{number(impervious_sf)} sq ft {surface}, at ${number(per_sf)} each",
            rounded(impervious_sf * Fraction(per_sf)),
        ),
    ]
    return Fee(tuple(line for line in lines if line.amount))
