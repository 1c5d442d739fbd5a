"""A plan as plain data, so that two can be compared and the changes of one made to another.

A modification amends only what it changed. That is what lets two be pending at once, and lets a
correction take one out from under a later one.
"""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder

from casework.documents.models import Document
from permits.applications.models import Contact, Submittal
from permits.applications.models.submittal import AREAS, FLAGS
from permits.construction.models import Design, Permit

# By part, then by entry: the fields of that entry.
Snapshot = dict[str, dict[str, dict[str, Any]]]

ALONE = ("title", "activity", "development", *FLAGS, "address", "grading_on_plat", "no_structures")
# Answers that make sense only together are one entry.
ANSWERS = {name: [name] for name in (*ALONE, "legal_description", "plan")} | {
    "areas": [*(f"{area}_sf" for area in AREAS), "common_plan_sf", "common_plan_permit"],
    "certification": ["engineer_name", "engineer_license", "certified_on", "certified"],
}


def take(submittal: Submittal) -> Snapshot:
    """Read afresh, so that a number has the same digits however it was typed."""
    stored = Submittal.objects.get(pk=submittal.pk)
    parts = {
        "answers": _answered(stored),
        "parcels": {number: {} for number in stored.parcel_numbers},
        "contacts": {
            c.role: c.details() for c in stored.contacts.filter(role__in=Contact.PLAN_ROLES)
        },
        "practices": {str(p.series): p.design() for p in stored.practices.all()},
        "documents": {
            str(attached.document.series): {
                "upload_id": attached.document.upload_id,
                "version": attached.document.version,
                "dated": attached.document.dated,
                "items": sorted(attached.items),
            }
            for attached in stored.attachments.select_related("document")
        },
    }
    return json.loads(json.dumps(parts, cls=DjangoJSONEncoder))


def _answered(submittal: Submittal) -> dict[str, dict[str, Any]]:
    return {key: {n: getattr(submittal, n) for n in names} for key, names in ANSWERS.items()}


def of_imported(permit: Permit, practices: Mapping[str, Design]) -> Snapshot:
    """The little that the portal knows of a plan on paper. `practices` are by series."""
    known = Submittal(
        title=permit.title,
        address=permit.address,
        legal_description=permit.legal_description,
        development="",
    )
    parts = {
        "answers": _answered(known),
        "parcels": {str(parcel): {} for parcel in permit.parcels.in_force()},
        "contacts": {},
        "practices": {series: practice.design() for series, practice in practices.items()},
        "documents": {},
    }
    return json.loads(json.dumps(parts, cls=DjangoJSONEncoder))


def answers(plan: Snapshot) -> dict[str, Any]:
    return {name: value for entry in plan["answers"].values() for name, value in entry.items()}


def restore(copy: Submittal, plan: Snapshot) -> None:
    """Make a draft's working copy say what the snapshot says. Sealed files are left out."""
    Submittal.objects.filter(pk=copy.pk).update(
        parcel_numbers=sorted(plan["parcels"]), **answers(plan)
    )
    copy.refresh_from_db()
    copy.contacts.filter(role__in=Contact.PLAN_ROLES).delete()
    for role in (role for role in Contact.PLAN_ROLES if role in plan["contacts"]):
        copy.contacts.create(role=role, **plan["contacts"][role])
    copy.practices.all().delete()
    for series, design in sorted(plan["practices"].items(), key=lambda row: row[1]["name"]):
        copy.practices.create(series=series, **design)
    copy.attachments.all().delete()
    sealed = Document.objects.exclude(sealed_on=None)
    for series, entry in sorted(plan["documents"].items(), key=lambda row: row[1]["upload_id"]):
        fields = dict(entry)
        items = fields.pop("items")
        if not sealed.filter(upload=entry["upload_id"]).exists():
            document, _ = copy.application.documents.get_or_create(
                series=series, purpose=Document.Purpose.SUBMITTAL, **fields
            )
            copy.attachments.create(document=document, items=items)


def differing(before: Snapshot, after: Snapshot) -> Iterator[tuple[str, str]]:
    """The part and key of each entry that was added, changed or removed."""
    for part, entries in after.items():
        for key in {**entries, **before[part]}:
            if before[part].get(key) != entries.get(key):
                yield part, key


def changed_fields(before: dict[str, Any], after: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in after.items() if value != before.get(name)}


def merge(plan: Snapshot, basis: Snapshot, proposed: Snapshot) -> Snapshot:
    """`plan`, with the changes that lead from `basis` to `proposed`, which prevail."""
    merged = {part: dict(entries) for part, entries in plan.items()}
    for part, key in differing(basis, proposed):
        was, entry = basis[part].get(key), proposed[part].get(key)
        if entry is None:
            merged[part].pop(key, None)
        elif part == "practices" and was and key in merged[part]:
            merged[part][key] = merged[part][key] | changed_fields(was, entry)
        else:
            merged[part][key] = entry
    return merged
