"""What an agreement says about one site, whether it is still an application's or a case's own."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from pydantic import TypeAdapter

from casework.cases.models import ContactDetails
from casework.templatetags import one_line
from permits.construction.models import Design
from standards.profile import Profile


@dataclass(frozen=True)
class Facility:
    """A practice, the area that drains to it, and its upkeep (§ 266-11B(1) and (2))."""

    name: str
    kind: str = ""
    description: str = ""
    drainage_sf: Decimal | None = None
    schedule: str = ""

    @classmethod
    def of(cls, design: Design) -> Facility:
        return cls(
            design.name,
            design.kind,
            design.description,
            design.drainage_sf,
            design.maintenance_plan,
        )


FACILITIES = TypeAdapter(tuple[Facility, ...])


def carry_over(
    listed: Sequence[Facility], was: Sequence[Facility], now: Sequence[Facility]
) -> list[Facility]:
    """Apply a change of plan to an agreement's list, keeping its own wording of the rest."""
    changed = [facility for facility in now if facility not in was]
    dropped = [facility for facility in was if facility not in now]
    outdated = {facility.name for facility in changed + dropped}
    return [*(facility for facility in listed if facility.name not in outdated), *changed]


@dataclass(frozen=True)
class Person:
    """An owner or a maintainer. An organization signs through the people who are named."""

    name: str = ""
    address: str = ""
    signers: tuple[str, ...] = ()

    @classmethod
    def of(cls, contact: ContactDetails) -> Person:
        signers = (contact.name,) if contact.organization and contact.name else ()
        return cls(contact.organization or contact.name, one_line(contact.address), signers)


@dataclass(frozen=True)
class Gap:
    """Something that the text cannot do without, and the application's step that asks for it."""

    text: str
    step: str = ""


@dataclass(frozen=True)
class Particulars:
    title: str
    address: str
    parcels: tuple[str, ...]
    legal_description: str
    owner: Person
    maintainer: Person
    facilities: tuple[Facility, ...]
    drafter: str = ""
    return_address: str = ""
    town_signer: str = ""

    def as_json(self) -> dict[str, Any]:
        return TypeAdapter(Particulars).dump_python(self, mode="json")

    @staticmethod
    def from_json(stored: dict[str, Any]) -> Particulars:
        return TypeAdapter(Particulars).validate_python(stored)

    @property
    def owner_maintains(self) -> bool:
        return self.owner.name.casefold() == self.maintainer.name.casefold()

    def gaps(self, law: Profile) -> list[Gap]:
        """What keeps the text from holding every provision, or from being recorded."""
        owner, maintainer = self.owner, self.maintainer
        wanted: list[tuple[object, str, str]] = [
            (self.parcels, "The parcel numbers", "site"),
            (self.legal_description, "The legal description", "legal_description"),
            (owner.name and owner.address, "The landowner's name and address", "contacts"),
            (
                maintainer.name and maintainer.address,
                "The name and address of whoever will maintain the practices",
                "contacts",
            ),
            (self.facilities, "At least one practice", "practices"),
        ]
        for facility in self.facilities:
            kind, name = law.practices.get(facility.kind), facility.name
            drains = facility.drainage_sf or (kind and not kind.structural)
            wanted += [
                (kind or facility.description, f"What kind of practice {name} is", "practices"),
                (drains, f"The area that drains to {name}", "practices"),
                (facility.schedule, f"The maintenance schedule of {name}", "practices"),
            ]
        wanted += [
            (self.drafter, "The name of the person who drafted it", ""),
            (self.return_address, "The address to return it to once it is recorded", ""),
        ]
        return [Gap(text, step) for given, text, step in wanted if not given]
