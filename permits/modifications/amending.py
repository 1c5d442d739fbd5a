"""The plan of a permit as it stands approved, and keeping the permit in step with it."""

from dataclasses import dataclass
from typing import Any
from uuid import uuid4

from django.db.models import QuerySet

from casework.acts import Act
from casework.decisions.models import Decision
from casework.documents.models import Document
from casework.parcels.models import Parcel
from casework.refusals import Refused
from permits.applications import granting
from permits.applications.models import Ruling, Submittal
from permits.construction import hooks
from permits.construction.models import Permit
from permits.modifications import snapshots
from permits.modifications.models import Modification, OlderPlan, PracticeLink
from permits.modifications.snapshots import Snapshot
from standards.wording import in_a_row

# Answers that the permit repeats under the same name.
REPEATED = ("title", "address", "legal_description")
TERMS = (("special_conditions", "special condition"), ("milestones", "milestone"))


@dataclass(frozen=True)
class ApprovedPlan:
    snapshot: Snapshot
    latest: Submittal | None
    needs_agreement: bool


def _first_approved(permit: Permit) -> Submittal:
    assert permit.approval
    return permit.approval.case.application.decided_submittal


def in_force(permit: Permit) -> QuerySet[Modification]:
    return permit.modifications.exclude(approval=None).order_by("approval__decided_on", "approval")


def fix_older_plan(permit: Permit) -> None:
    """Give an imported permit a plan to modify, from what staff have entered of it so far."""
    if permit.approval_id or permit.modifications.exists():
        return
    permit.practice_links.all().delete()
    practices = {str(uuid4()): planned for planned in permit.planned.all()}
    for series, planned in practices.items():
        permit.practice_links.create(series=series, planned=planned)
    snapshot = snapshots.of_imported(permit, practices)
    OlderPlan.objects.update_or_create(permit=permit, defaults={"snapshot": snapshot})


def _older_plan(permit: Permit) -> ApprovedPlan:
    """Too little is known of it to say anew whether it needs an agreement."""
    plan, latest = OlderPlan.objects.get(permit=permit).snapshot, None
    for modification in in_force(permit):
        latest = modification.decided_submittal
        plan = snapshots.merge(plan, modification.basis, snapshots.take(latest))
    return ApprovedPlan(plan, latest, permit.needs_agreement)


def approved_plan(permit: Permit) -> ApprovedPlan:
    """The application's plan, with the changes of each modification in force, oldest first."""
    if not permit.approval_id:
        return _older_plan(permit)
    latest = _first_approved(permit)
    plan, ever_needed = snapshots.take(latest), granting.needs_agreement(latest)
    # A paper plan may have built practices that were never typed in.
    untyped = ever_needed and not plan["practices"]
    for modification in in_force(permit):
        latest = modification.decided_submittal
        plan = snapshots.merge(plan, modification.basis, snapshots.take(latest))
        ever_needed |= granting.needs_agreement(latest)
    kinds = [permit.law.practices.get(design["kind"]) for design in plan["practices"].values()]
    if not kinds:
        return ApprovedPlan(plan, latest, granting.needs_agreement(latest))
    built = untyped or any(kind is None or kind.structural for kind in kinds)
    return ApprovedPlan(plan, latest, ever_needed and built)


def approved_documents(permit: Permit) -> list[Document]:
    """The version of each that stands approved. A file that is sealed on any case is left out."""
    entries = approved_plan(permit).snapshot["documents"]
    approved = {(series, entry["upload_id"]) for series, entry in entries.items()}
    copies = Document.objects.filter(upload__in=[upload for _, upload in approved])
    sealed = copies.exclude(sealed_on=None).values("upload")
    found = copies.exclude(upload__in=sealed).select_related("upload")
    each = {(str(document.series), document.upload_id): document for document in found}
    return [document for key, document in each.items() if key in approved]


def link_practices(permit: Permit, act: Act) -> None:
    """A permit that has just opened holds its plan's practices, in the same order."""
    practices = _first_approved(permit).practices.all()
    for practice, planned in zip(practices, permit.planned.all(), strict=False):
        permit.practice_links.create(series=practice.series, planned=planned)


def amend(
    modification: Modification, act: Act, approval: Decision, ruling: Ruling | None
) -> Permit:
    """Incorporate the modification into the plan (§ 266-9D(5)), with any new conditions."""
    with act.also(modification.modifies) as (permit, on_permit):
        done = _put_in_force(modification, permit, act, approval)
        if ruling:
            done += _add_terms(permit, ruling)
        summary = f"Plan amended by {modification.number}, {modification.state_label.lower()}."
        on_permit.record("permit.amended", " ".join([summary, *done]), on=approval.decided_on)
        _announce(permit, on_permit)
    return permit


def take_out(modification: Modification, act: Act, approval: Decision, cause: str) -> None:
    """Undo an approval and the conditions that it added. Later modifications stand."""
    with act.also(modification.modifies) as (permit, on_permit):
        if not permit.is_open:
            status = permit.state_label.lower()
            raise Refused(f"Permit {permit.number} is {status}, so its plan can no longer change.")
        done = _put_in_force(modification, permit, act, None) + _drop_terms(modification, permit)
        summary = f"The amendment by {modification.number} was undone by {cause}"
        on_permit.record("permit.amendment_voided", " ".join([summary, *done]))
        _announce(permit, on_permit)


def _announce(permit: Permit, act: Act) -> None:
    permit.reindex()
    for step in hooks.ON_PLAN_CHANGE:
        step(permit, act)


def _put_in_force(
    modification: Modification, permit: Permit, act: Act, by: Decision | None
) -> list[str]:
    """Or out of force, with no decision. Returns a sentence for each change to the permit."""
    before = approved_plan(permit)
    modification.approval = by
    modification.save()
    after = approved_plan(permit)

    done = _follow_practices(permit, act, before.snapshot["practices"], after.snapshot["practices"])
    if done and permit.standing_as_builts:
        act.warn(f"The as-built drawings on {permit.number} were filed before this change.")
    was, now = snapshots.answers(before.snapshot), snapshots.answers(after.snapshot)
    for name in (name for name in REPEATED if was[name] != now[name]):
        setattr(permit, name, now[name])
        done.append(f"Changed the {name.replace('_', ' ')}.")
    if before.needs_agreement != after.needs_agreement:
        permit.needs_agreement = after.needs_agreement
        needs = "now needs a" if after.needs_agreement else "no longer needs a"
        done.append(f"The plan {needs} maintenance agreement.")
    old, new = (
        set(modification.basis["parcels"]),
        set(modification.decided_submittal.parcel_numbers),
    )
    return done + (_follow_parcels(permit, old, new) if by else _follow_parcels(permit, new, old))


def _follow_practices(
    permit: Permit, act: Act, before: dict[str, Any], after: dict[str, Any]
) -> list[str]:
    """Only what the plan changed is touched, so places and staff's own entries stay."""
    done, places = [], {}
    for link in permit.practice_links.filter(series__in=before.keys() - after.keys()):
        if planned := link.planned:
            link.place, link.planned = planned.place, None
            link.save()
            places[planned.name] = planned.place
            planned.delete()
            done.append(f"Removed {planned}.")
    for series, design in after.items():
        link, _ = permit.practice_links.get_or_create(series=series)
        if series not in before:
            link.place = link.place or places.get(design["name"])  # Removed and typed anew.
            done.append(_add_practice(permit, act, link, design))
        elif link.planned and (changed := snapshots.changed_fields(before[series], design)):
            permit.planned.filter(pk=link.planned.pk).update(**changed)
            done.append(f"Changed {design['name']}.")
    return done


def _add_practice(permit: Permit, act: Act, link: PracticeLink, design: dict[str, Any]) -> str:
    linked = permit.practice_links.exclude(planned=None).values("planned")
    if permit.planned.exclude(pk__in=linked).filter(name__iexact=design["name"]).exists():
        act.warn(f"Staff already listed {design['name']} on the permit. That entry stays as it is.")
        return f"Left {design['name']} as staff had entered it."
    link.planned = permit.planned.create(latitude=link.latitude, longitude=link.longitude, **design)
    link.save()
    return f"Added {design['name']}."


def _follow_parcels(permit: Permit, old: set[str], new: set[str]) -> list[str]:
    """Either list may hold numbers that a split or a merge has retired since."""

    def today(numbers: set[str]) -> set[Parcel]:
        return set(Parcel.objects.filter(number__in=numbers).in_force())

    held = set(permit.parcels.in_force())
    wanted = (held - (today(old - new) - today(new))) | today(new - old)
    if wanted == held or not wanted:
        return []
    permit.parcels.set(wanted)
    return [f"Its parcels are now {in_a_row(sorted(map(str, wanted)))}."]


def _add_terms(permit: Permit, ruling: Ruling) -> list[str]:
    done = []
    for name, label in TERMS:
        held = getattr(permit, name)
        new = [term for term in dict.fromkeys(getattr(ruling, name)) if term not in held]
        setattr(permit, name, held + new)
        done += [f"Added the {label} “{term.rstrip('.')}.”" for term in new]
    return done


def _drop_terms(modification: Modification, permit: Permit) -> list[str]:
    """Those that its ruling added, unless a ruling that still stands gave them too."""
    given = Ruling.objects.filter(outcome__in=Ruling.GRANTING, notice__canceled_on=None)
    in_force = permit.modifications.exclude(approval=None).values_list("pk", flat=True)
    first = [permit.approval.case_id] if permit.approval else []
    standing = given.filter(application__in=[*first, *in_force])
    done = []
    for name, label in TERMS:
        own = {term for r in given.filter(application=modification) for term in getattr(r, name)}
        gone = own - {term for ruling in standing for term in getattr(ruling, name)}
        held = getattr(permit, name)
        setattr(permit, name, [term for term in held if term not in gone])
        done += [f"Removed the {label} “{term.rstrip('.')}.”" for term in held if term in gone]
    return done


def overtaken(modification: Modification, submittal: Submittal) -> tuple[bool, bool]:
    """Whether the approved plan has changed since this began, and whether in a part it changes."""
    basis, now = modification.basis, approved_plan(modification.modifies).snapshot
    theirs = {entry for entry in snapshots.differing(basis, now) if entry[0] != "parcels"}
    ours = set(snapshots.differing(basis, snapshots.take(submittal)))
    return bool(theirs), bool(theirs & ours)
