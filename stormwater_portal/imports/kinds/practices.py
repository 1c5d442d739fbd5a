"""Practices that were built before the portal, with their recorded agreements."""

import re
from dataclasses import replace
from typing import Any

from casework.acts import Act, acting_on
from casework.cases.succession import Successor
from casework.land.owners import owner_of
from casework.parcels.models import Parcel
from casework.refusals import Refused
from permits.maintenance.actions import older
from permits.maintenance.models import Duty, Keeper, Practice
from permits.maintenance.schedule import Round
from stormwater_portal.exports.portable import in_acres, key_of, practice_facts
from stormwater_portal.imports.columns import PLACE_COLUMNS, Column, Holds, Record
from stormwater_portal.imports.kinds import cases
from stormwater_portal.imports.kinds.base import Kind, Places, Run
from stormwater_portal.imports.kinds.practice_words import kind_called

KEEPERS = {
    Keeper.OWNER.value: ("private", "landowner", "property owner", "private owner"),
    Keeper.ASSOCIATION.value: ("hoa", "homeowners association", "owners association", "condo"),
    Keeper.TOWN.value: ("village", "city", "municipality", "municipal", "public", "dpw"),
}
STATES = {
    Practice.State.IN_SERVICE.value: ("active", "existing", "built", "ok", "good"),
    Practice.State.NEEDS_CORRECTION.value: ("needs repair", "needs maintenance", "failed"),
    Practice.State.RETIRED.value: ("removed", "abandoned", "replaced", "inactive"),
}
AN_ASSOCIATION = re.compile(r"\b(association|assn|hoa)\b", re.IGNORECASE)
LONGEST_INTERVAL_MONTHS = 120
LONGEST_NAME = 100

COLUMNS = (
    Column(
        "id",
        "Practice ID",
        Holds.IDENTIFIER,
        (
            *("bmp id", "bmp number", "practice number", "facility id", "asset id"),
            *("pond id", "pond number", "number"),
        ),
        required=True,
        longest=60,
        example="P-014",
        help="Your own ID for it, or the portal's number.",
    ),
    Column(
        "type",
        "Type",
        spellings=("kind", "bmp type", "practice type", "facility type", "pond type"),
        example="wet pond",
        help="Such as wet pond, detention basin, infiltration basin, rain garden, swale or other.",
    ),
    *PLACE_COLUMNS,
    Column(
        "name",
        "Name",
        spellings=("bmp name", "practice name", "facility name", "pond name"),
        example="Pond A",
    ),
    Column("project", "Project", spellings=("project name", "development", "subdivision")),
    Column("state", "Status", Holds.CHOICE, choices=STATES, help="In service, if it is blank."),
    cases.ADDRESS,
    cases.PARCELS,
    Column(
        "sits_on",
        "Parcel that it sits on",
        Holds.IDENTIFIER,
        longest=40,
        help="Needed only if it serves several. An owner's duty follows a sale of this one.",
    ),
    Column(
        "maintained_by",
        "Maintained by",
        Holds.CHOICE,
        ("ownership", "maintenance responsibility", "owner type"),
        choices=KEEPERS,
        example="owner",
    ),
    Column(
        "responsible_party",
        "Responsible party",
        spellings=("owner", "owner name", "contact", "contact name"),
        longest=150,
        example="Pat Example",
        help="If it is blank, the owner of record of the parcel that it sits on.",
    ),
    *cases.CONTACT,
    Column(
        "built_on",
        "Date built",
        Holds.DATE,
        ("built", "built date", "installed", "install date", "date installed", "constructed"),
        example="2018-09-28",
    ),
    Column(
        "last_inspected",
        "Last inspection",
        Holds.DATE,
        ("last inspection date", "inspected", "inspection date", "date inspected"),
        example="2023-06-12",
        help="By staff. The next is counted from it, or from the import if it is blank.",
    ),
    Column(
        "drainage_ac",
        "Drainage area",
        Holds.AREA,
        ("drainage", "drainage acres", "acres", "area treated", "tributary area"),
        example="4.2",
    ),
    Column(
        "permit",
        "Permit ID",
        Holds.IDENTIFIER,
        ("permit no", "permit number"),
        longest=60,
        help="Of the closed permit that it was built under, if that is in the portal.",
    ),
    *cases.AGREEMENT,
    Column(
        "report_months",
        "Months between the owner's inspections",
        Holds.COUNT,
        ("inspection interval", "inspection interval months", "interval months"),
        example="12",
        help="As its agreement requires. If it is blank, the usual interval.",
    ),
    Column("inspection_months", "Months between staff inspections", Holds.COUNT),
    Column("next_report", "Owner's next report", Holds.DATE),
    Column("next_inspection", "Next staff inspection", Holds.DATE, ("next inspection due",)),
    Column("description", "Description", longest=20_000),
    Column("maintenance_plan", "Maintenance plan", longest=20_000),
    cases.OLD_ID,
)
ROUNDS = {
    Duty.Kind.OWNER_INSPECTION: ("report_months", "next_report"),
    Duty.Kind.TOWN_INSPECTION: ("inspection_months", "next_inspection"),
}
ONLY_BY_ACT = {
    "state": "Record the inspection or the retirement on the practice's page",
    **dict.fromkeys(("maintained_by", "responsible_party"), "Record the sale or the handover"),
    **dict.fromkeys(("document_number", "recorded_on"), "Correct it on the agreement's page"),
    "permit": "Leave the cell blank",
    **{
        name: "Set the schedule on the practice's page" for pair in ROUNDS.values() for name in pair
    },
}
AS_GIVEN = ("type", "address", "description", "maintenance_plan", "built_on")


def _prepare(record: Record, run: Run) -> bool:
    values, before = record.values, len(run.problems)
    if words := values.get("type"):
        values["type"] = kind_called(words, run.law)
        if values["type"] is None:
            kinds = ", ".join(key.replace("_", " ") for key in run.law.practices)
            cause = f"“{words}” does not say which kind of practice it is. Use one of: {kinds}."
            run.refuse(cause, record, "type")
    for name, _ in ROUNDS.values():
        if values.get(name) is not None and not 1 <= values[name] <= LONGEST_INTERVAL_MONTHS:
            run.refuse(f"Give from 1 to {LONGEST_INTERVAL_MONTHS} months.", record, name)
    return cases.tidy_party(record, run) and len(run.problems) == before


def _store(record: Record, run: Run) -> None:
    values = cases.given(record)
    if pk := cases.Index.of(Practice, run).claim(record):
        _change(Practice.objects.get(pk=pk), values, record, run)
    else:
        _add(values, record, run)


def _name(practice: Practice, name: str, project: str) -> None:
    """An export's name ends with the project."""
    name = name.removesuffix(f", {project}")
    practice.name, practice.title = name[:LONGEST_NAME], ", ".join(filter(None, (name, project)))
    practice.title = practice.title[:200]


def _site(values: dict[str, Any], run: Run) -> Parcel | None:
    found = cases.live(cases.parcels_in(values.get("sits_on", ""), run, "sits_on"))
    if len(found) > 1:
        raise Refused(f"Give one parcel, of {', '.join(map(str, found))}.", "sits_on")
    return found[0] if found else None


def _keeper(values: dict[str, Any], record: Record, run: Run) -> str:
    """A sale must not pass on the duty of the Town or of an association."""
    if keeper := values.get("maintained_by"):
        return keeper
    town, name = run.law.town, values.get("responsible_party", "")
    if name.casefold() in (town.name.casefold(), town.body.casefold()):
        return Keeper.TOWN
    if AN_ASSOCIATION.search(f"{name} {values.get('company', '')}"):
        cause = f"{name} is taken to be an association, so its duty will not pass with a sale."
        run.warn(cause, record, "maintained_by")
        return Keeper.ASSOCIATION
    return Keeper.OWNER


def _party(practice: Practice, values: dict[str, Any], site: Parcel | None) -> Successor | None:
    """The county's owner of record supplies what the row leaves out."""
    party = cases.party_in(values)
    if practice.is_towns_own or (party and party.address):
        return party
    owner = owner_of(site) if site and practice.maintained_by == Keeper.OWNER else None
    if owner and owner.address and (party is None or owner.goes_by(party.name)):
        if party:
            return replace(party, address=owner.address)
        return Successor(owner.name, owner.address, owner.organization)
    if party:
        raise Refused("The responsible party needs an address for letters.", "mailing_address")
    raise Refused("Name the responsible party.", "responsible_party")


def _add(values: dict[str, Any], record: Record, run: Run) -> None:
    key = cases.key_in(record)
    parcels = cases.live(cases.parcels_in(values.get("parcels", ""), run, "parcels"))
    practice = Practice(
        old_id=key,
        state=values.get("state", Practice.State.IN_SERVICE),
        maintained_by=_keeper(values, record, run),
        drainage_sf=values.get("drainage_ac"),
        inspected_before=values.get("last_inspected"),
        sits_on=_site(values, run) or (parcels[0] if len(parcels) == 1 else None),
        **{name: values[name] for name in AS_GIVEN if name in values},
    )
    practice.place = record.place
    unnamed = f"{run.law.practice_kind(practice.type).title} {key}"
    _name(practice, values.get("name", unnamed), values.get("project", ""))
    act = Act(practice, run.user, run.today)
    older.enter_practice(
        practice,
        act,
        party=_party(practice, values, practice.sits_on),
        parcels=parcels,
        rounds={kind: Round(*map(values.get, names)) for kind, names in ROUNDS.items()},
        source=cases.source(record, run),
    )
    _link(practice, act, values, run)
    run.add(record, f"{key}: {practice.title}")


def _link(practice: Practice, act: Act, values: dict[str, Any], run: Run) -> None:
    if "permit" in values and not practice.under_permit_id:
        older.place_under(practice, act, cases.permit_named(values["permit"], run))
    if recording := cases.recording_in(values):
        older.put_under_agreement(practice, act, **recording)


def _change(practice: Practice, values: dict[str, Any], record: Record, run: Run) -> None:
    """Each value is first put in the form that an export gives it, so that the two compare."""
    [facts] = practice_facts(Practice.objects.filter(pk=practice.pk))
    said, site = dict(values), _site(values, run) or practice.sits_on
    named = cases.live(cases.parcels_in(said.pop("parcels", ""), run, "parcels"))
    if len(named) == 1 and "sits_on" not in values:
        site = named[0]
    parcels = sorted({*(named or practice.parcels.in_force()), *filter(None, [site])}, key=str)
    if parcels != practice.parcels.in_force():
        said["parcels"] = " ".join(map(str, parcels))
    said["sits_on"] = str(site or "")
    project = values.get("project", practice.project)
    _name(
        practice, values.get("name", practice.title.removesuffix(f", {practice.project}")), project
    )
    said["name"] = practice.title
    if record.place:
        said |= vars(record.place)
    if "drainage_ac" in values:
        said["drainage_ac"] = in_acres(values["drainage_ac"])
    if "permit" in values:
        said["permit"] = key_of(cases.permit_named(values["permit"], run))
    if "last_inspected" in said and said["last_inspected"] == practice.inspected_before:
        del said["last_inspected"]  # Staff may have inspected it again since.
    if practice.is_towns_own:
        for name in ("responsible_party", "next_report", *cases.PARTY_FIELDS):
            said.pop(name, None)
    if not (changed := cases.differing(facts, said)):
        run.keep()
        return
    late = [name for name in ("permit", "document_number", "recorded_on") if not facts[name]]
    remedies = {name: remedy for name, remedy in ONLY_BY_ACT.items() if name not in late}
    cases.refuse_acts(f"Practice {practice.number}", facts, changed, remedies)
    with acting_on(practice, run.user) as act:
        locked = act.case
        assert isinstance(locked, Practice)
        locked.name, locked.title, locked.sits_on = practice.name, practice.title, site
        locked.place = record.place or locked.place
        for name in changed.keys() & AS_GIVEN:
            setattr(locked, name, changed[name])
        if "drainage_ac" in changed:
            locked.drainage_sf = values["drainage_ac"]
        if "parcels" in changed:
            locked.parcels.set(parcels)
        if "last_inspected" in changed:
            older.note_inspection(locked, act, changed["last_inspected"])
        if changed.keys() & {"built_on", "last_inspected"}:
            older.check_dates(locked, act)
        cases.change_contact(act, changed)
        _link(locked, act, changed, run)
        cases.report_changes(act, record, run, COLUMNS, facts, changed)


KIND = Kind(
    name="practices",
    title="Practices",
    guidance=(
        "Ponds, basins and other practices that are already built, with their recorded "
        "agreements. Each needs an ID and, unless the {body} maintains it, a responsible party "
        "with a mailing address. Rows with the same document number share one agreement."
    ),
    columns=COLUMNS,
    key="id",
    places=Places.OPTIONAL,
    store=cases.row_by_row(_store),
    list_route="inventory",
    prepare=_prepare,
    identity=cases.identity,
)
