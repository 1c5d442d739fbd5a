"""Steps that the stories of illicit discharges share. Each is taken on the day being played."""

from dataclasses import dataclass
from decimal import Decimal

from django.utils import timezone

from casework.costs.actions import Cost
from casework.costs.models import CostItem
from casework.documents.models import Upload
from casework.land import owners
from casework.parcels.models import Parcel
from idde.assessments import reckoning
from idde.discharges import classifying, naming, opening
from idde.discharges.models import Discharge
from standards.places import Place
from stormwater_portal.demo import projects, sheets
from stormwater_portal.demo.cast import CLERK, REVIEWER, Person
from stormwater_portal.demo.scene import Scene


@dataclass(frozen=True)
class Premises:
    holder: Person
    lot: int
    elsewhere: str = ""

    @property
    def address(self) -> str:
        return self.elsewhere or self.holder.street

    @property
    def title(self) -> str:
        return self.holder.organization or self.holder.name

    @property
    def place(self) -> Place:
        return projects.place(self.lot)

    @property
    def parcels(self) -> list[Parcel]:
        return [Parcel(number=projects.parcel_number(self.lot))]


def beside(place: Place) -> Place:
    """About 150 feet to the north."""
    return Place(place.latitude + Decimal("0.0004"), place.longitude)


def paper(scene: Scene, premises: Premises, title: str, author: str = "") -> Upload:
    """Scanned by the clerk. It is the holder's own, unless it has another author."""
    content = sheets.cover(premises, title, author=author or premises.title)
    return scene.keep(f"{'-'.join(title.lower().split())}.pdf", content, CLERK.user)


def found(premises: Premises, finding: Discharge.Finding, nature: str) -> Discharge:
    """A violation that staff came upon, and whose source was plain."""
    discharge = opening.open_by_staff(
        REVIEWER.user,
        address=premises.address,
        place=premises.place,
        on=timezone.localdate(),
        seen=nature,
    )
    assert discharge
    return confirm(discharge, premises, finding, nature)


def confirm(
    discharge: Discharge,
    premises: Premises,
    finding: Discharge.Finding,
    nature: str,
    connected_in: int | None = None,
) -> Discharge:
    reviewer, today = REVIEWER.user, timezone.localdate()
    naming.name_party(
        discharge,
        reviewer,
        successor=premises.holder.as_successor,
        site=premises.address,
        parcels=premises.parcels,
    )
    classifying.confirm(
        discharge, reviewer, finding=finding, nature=nature, on=today, connected_in=connected_in
    )
    return discharge.reread()


def reckon(
    discharge: Discharge, premises: Premises, *costs: tuple[CostItem.Kind, str, int]
) -> None:
    """Enter what the abatement cost, and who owns the land that must bear it."""
    clerk, abatement = CLERK.user, discharge.abatements.get()
    assert abatement.finished_on
    owner = premises.holder.as_successor
    owners.record_owner(discharge.parcels.get(), clerk, successor=owner, on=None)
    reckoning.record_costs(
        discharge,
        clerk,
        reckoning=abatement.reckoning,
        description=abatement.description,
        finished_on=abatement.finished_on,
        costs=[Cost(kind, what, Decimal(dollars)) for kind, what, dollars in costs],
    )
