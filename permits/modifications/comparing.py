"""What a modification changes in the approved plan, in words fit for a page or a letter."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any

from casework.cases.models import Party
from casework.fields import in_acres
from permits.applications.models import Submittal
from permits.modifications import snapshots
from permits.plans import changes
from permits.plans.changes import NOT_GIVEN
from standards.money import from_cents
from standards.profile import Profile
from standards.site import Activity
from standards.wording import acres, dollars, long_date

ABSENT, REMOVED = "Not in the plan", "Removed"

# By the step of the task list that asks for them.
ANSWERS = {
    "project": {
        "title": "Project name",
        "activity": "Kind of project",
        "development": "Development",
        "state_agency": "Done by a state agency",
        "underground_utility_only": "Underground utility work only",
        "routine_maintenance": "Routine maintenance",
        "designated_by_town": "Needs a permit at any size",
    },
    "site": {"address": "Location", "grading_on_plat": "Grading plan supplied by the plat"},
    "areas": {
        "site_sf": "Whole site",
        "disturbed_sf": "Land disturbed",
        "impervious_sf": "Impervious surface",
        "connected_impervious_sf": "Connected impervious",
        "common_plan_sf": "Common plan",
        "common_plan_permit": "Permit of the common plan",
        "no_structures": "No built practice",
    },
    "legal_description": {"legal_description": "Legal description"},
    "certification": {
        "engineer_name": "Certifying engineer",
        "engineer_license": "Engineer's license",
        "certified_on": "Date of the engineer's seal",
        "certified": "Certified",
    },
}
DESIGN = {
    "name": "name",
    "kind": "kind",
    "description": "description",
    "drainage_sf": "drainage area",
    "installation_schedule": "installation",
    "maintenance_plan": "maintenance plan",
    "construction_cents": "cost to build",
    "yearly_operation_cents": "yearly cost to operate",
    "yearly_maintenance_cents": "yearly cost to maintain",
}


@dataclass(frozen=True)
class Difference:
    step: str
    what: str
    before: str
    after: str

    @property
    def sentence(self) -> str:
        if self.before == ABSENT:
            return f"added ({self.after})"
        if self.after == REMOVED:
            return f"removed ({self.before})"
        is_prose = self.before.endswith(".")
        return f"{self.after} (was {f'“{self.before}”' if is_prose else self.before})"


def of(submittal: Submittal) -> list[Difference]:
    """From the plan that its modification began with, to this submittal."""
    old, new = submittal.application.modification.basis, snapshots.take(submittal)
    law = submittal.law
    return [
        *_practices(old["practices"], new["practices"], law),
        *_answers(snapshots.answers(old), snapshots.answers(new), law),
        *_parcels(set(old["parcels"]), set(new["parcels"])),
        *_contacts(old["contacts"], new["contacts"]),
        *_documents(old["documents"], new["documents"], submittal),
    ]


def _practices(old: dict[str, Any], new: dict[str, Any], law: Profile) -> Iterator[Difference]:
    for series, now in new.items():
        if (was := old.get(series)) is None:
            yield Difference("practices", now["name"], ABSENT, _described(now, law))
            continue
        for name, label in DESIGN.items():
            if was[name] != now[name]:
                before, after = (_words(name, design[name], law) for design in (was, now))
                yield Difference("practices", f"{was['name']}, {label}", before, after)
    for was in (was for series, was in old.items() if series not in new):
        yield Difference("practices", was["name"], _described(was, law), REMOVED)


def _described(design: dict[str, Any], law: Profile) -> str:
    cost = _words("construction_cents", design["construction_cents"], law)
    said = (_words("kind", design["kind"], law), design["description"], f"Cost to build: {cost}")
    return "\n".join(filter(None, said))


def _answers(old: dict[str, Any], new: dict[str, Any], law: Profile) -> Iterator[Difference]:
    for step, labels in ANSWERS.items():
        for name, label in labels.items():
            if old[name] != new[name]:
                before, after = (_words(name, side[name], law) for side in (old, new))
                yield Difference(step, label, before, after)
    for figure in changes.figures(old["plan"], new["plan"]):
        yield Difference("engineering", figure.what, figure.before, figure.after)


def _parcels(old: set[str], new: set[str]) -> Iterator[Difference]:
    if added := sorted(new - old):
        yield Difference("site", "Parcels", ABSENT, ", ".join(added))
    if removed := sorted(old - new):
        yield Difference("site", "Parcels", ", ".join(removed), REMOVED)


def _contacts(old: dict[str, Any], new: dict[str, Any]) -> Iterator[Difference]:
    for role in (role for role in Party.Role if old.get(role) != new.get(role)):
        before, after = (
            "\n".join(filter(None, (side.get(role, {}).get(name) for name in Party.FIELDS)))
            for side in (old, new)
        )
        yield Difference("contacts", role.label, before or NOT_GIVEN, after or NOT_GIVEN)


def _documents(
    old: dict[str, Any], new: dict[str, Any], submittal: Submittal
) -> Iterator[Difference]:
    on_file = submittal.application.documents.select_related("upload")
    names = {(str(d.series), d.upload_id): str(d) for d in on_file}
    for series in {**new, **old}:
        was, now = ((series, side.get(series, {}).get("upload_id")) for side in (old, new))
        if was != now:
            yield Difference(
                "documents", "Document", names.get(was, ABSENT), names.get(now, REMOVED)
            )


def _words(name: str, value: Any, law: Profile) -> str:
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if value is None or value == "":
        return NOT_GIVEN
    if name.endswith("_sf"):
        return acres(in_acres(Decimal(value)))
    if name.endswith("_cents"):
        return dollars(from_cents(value))
    match name:
        case "activity":
            return law.activities[Activity(value)].title
        case "development":
            return value.capitalize()
        case "kind":
            return law.practices[value].title
        case "certified_on":
            return long_date(date.fromisoformat(value))
    return value
