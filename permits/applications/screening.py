"""What the ordinance asks of a project: a permit or none, which items, and what fee."""

from dataclasses import dataclass
from datetime import date

from casework.town.models import FeeSchedule
from standards import coverage, fees, submittals
from standards.profile import Item, Profile
from standards.site import Site


@dataclass(frozen=True)
class Screening:
    determination: coverage.Determination
    items: list[Item]
    fee: fees.Fee
    complete_without_plan: bool


def screen(
    site: Site, law: Profile, on: date, *, grading_on_plat: bool, structural_practices: bool
) -> Screening:
    determination = coverage.determine(site, law)
    rate = FeeSchedule.on(on).rate_for(submittals.table_row(site, law))
    return Screening(
        determination,
        submittals.required_items(
            site, law, grading_on_plat=grading_on_plat, structural_practices=structural_practices
        ),
        fees.compute(site, rate) if determination.needs_permit else fees.Fee(),
        submittals.complete_without_plan(site, law),
    )
