"""The amount of a financial guarantee (§ 266-12A)."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal

from standards.profile import Profile

NOTHING = Decimal("0.00")


@dataclass(frozen=True)
class Guarantee:
    construction: Decimal = NOTHING
    maintenance: Decimal = NOTHING

    def __bool__(self) -> bool:
        return bool(self.construction or self.maintenance)

    @property
    def total(self) -> Decimal:
        return self.construction + self.maintenance


def propose(estimates: Iterable[Mapping[str, Decimal | None]], law: Profile) -> Guarantee:
    """The cost of building each practice, and of keeping it up for the profile's years."""
    building = yearly = NOTHING
    for costs in estimates:
        building += costs["construction"] or 0
        yearly += (costs["yearly_operation"] or 0) + (costs["yearly_maintenance"] or NOTHING)
    return Guarantee(building, yearly * law.guarantee.maintenance_years)
