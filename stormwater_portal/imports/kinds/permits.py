"""Permits that were granted before the portal, whether closed or still being built."""

from typing import Any

from casework.acts import Act, acting_on
from casework.refusals import Refused
from permits.agreements.actions.older import enter_for_permit
from permits.construction.actions import older
from permits.construction.models import Permit
from standards.guarantee import NOTHING, Guarantee
from stormwater_portal.exports.portable import permit_facts
from stormwater_portal.imports.columns import Column, Holds, Record
from stormwater_portal.imports.kinds import cases
from stormwater_portal.imports.kinds.base import Kind, Places, Run

State = Permit.State
STATES = {
    State.ISSUED.value: ("not started",),
    State.UNDER_CONSTRUCTION.value: ("active", "open", "construction", "in progress", "started"),
    State.COMPLETED.value: (
        "complete",
        "awaiting final inspection",
        "awaiting final",
        "awaiting closeout",
    ),
    State.CLOSED.value: ("closed out", "final", "finaled", "finalized"),
    State.HELD.value: ("not issued",),
    State.SUSPENDED.value: (),
    State.REVOKED.value: (),
    State.VOID.value: ("voided", "canceled", "cancelled"),
}
REQUIRED = "What is to be held today. If it is blank, whatever is imported as held is required."
COLUMNS = (
    Column(
        "id",
        "Permit ID",
        Holds.IDENTIFIER,
        ("permit", "permit no", "permit number", "permit num", "number", "no", "file number"),
        required=True,
        longest=60,
        example="2018-014",
        help="Your own ID for it, or the portal's number.",
    ),
    Column(
        "name",
        "Project",
        spellings=("project name", "title", "development", "site name"),
        example="Sample Storage",
    ),
    Column(
        "state",
        "Status",
        Holds.CHOICE,
        ("permit status",),
        choices=STATES,
        example="closed",
        help="If it is blank, a permit with no date of closing is under construction.",
    ),
    cases.ADDRESS,
    cases.PARCELS,
    Column(
        "responsible_party",
        "Holder",
        spellings=("permit holder", "permittee", "applicant", "applicant name", "owner"),
        longest=150,
        example="Pat Example",
    ),
    *cases.CONTACT,
    Column("approved_on", "Date approved", Holds.DATE, ("approved", "approval date")),
    Column(
        "issued_on",
        "Date issued",
        Holds.DATE,
        ("issued", "issue date", "issued date", "permit date"),
        example="2018-05-14",
    ),
    Column(
        "closed_on",
        "Date closed",
        Holds.DATE,
        ("closed", "close date", "closed date", "closeout date", "final date"),
        example="2018-11-20",
    ),
    Column(
        "needs_agreement",
        "Needs an agreement",
        Holds.YES_NO,
        ("agreement required",),
        help="If it is blank, an open permit needs a maintenance agreement before it can close.",
    ),
    *cases.AGREEMENT,
    Column("construction_required", "Construction guarantee required", Holds.MONEY, help=REQUIRED),
    Column("maintenance_required", "Maintenance guarantee required", Holds.MONEY, help=REQUIRED),
    Column("legal_description", "Legal description", spellings=("legal",), longest=20_000),
    Column("conditions", "Special conditions", longest=20_000, help="One on each line."),
    Column("milestones", "Stages that need a notice", longest=4_000, help="One on each line."),
    cases.OLD_ID,
)
AMOUNTS = ("construction_required", "maintenance_required")
ON_ITS_PAGE = "Make that change on the permit's page"
ONLY_BY_ACT = {
    "state": ON_ITS_PAGE,
    "responsible_party": "Transfer the permit on its page",
    **dict.fromkeys(("approved_on", "issued_on", "closed_on"), "Leave the cell blank"),
    **dict.fromkeys(("document_number", "recorded_on"), "Correct it on the agreement's page"),
    **dict.fromkeys(AMOUNTS, ON_ITS_PAGE),
    **dict.fromkeys(("needs_agreement", "conditions", "milestones"), ON_ITS_PAGE),
}
DESCRIBED = {"name": "title", "address": "address", "legal_description": "legal_description"}
# For a permit granted in the portal, these are part of the approved plan.
ONLY_BY_MODIFICATION = dict.fromkeys([*DESCRIBED, "parcels"], "Enter a modification of the permit")


def _prepare(record: Record, run: Run) -> bool:
    """An office's "complete" may mean that the work is built, or that the file is closed."""
    if record.values.get("state") == State.COMPLETED and record.values.get("closed_on"):
        record.values["state"] = State.CLOSED.value
    return cases.tidy_party(record, run)


def _store(record: Record, run: Run) -> None:
    values = cases.given(record)
    if pk := cases.Index.of(Permit, run).claim(record):
        _change(Permit.objects.get(pk=pk), values, record, run)
    else:
        _add(values, record, run)


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


def _add(values: dict[str, Any], record: Record, run: Run) -> None:
    if (holder := cases.party_in(values)) is None:
        raise Refused("Name the permit's holder.", "responsible_party")
    key = cases.key_in(record)
    usual = State.CLOSED if "closed_on" in values else State.UNDER_CONSTRUCTION
    permit = Permit(
        old_id=key,
        state=values.get("state", usual),
        title=values.get("name") or values.get("address") or f"Permit {key}",
        address=values.get("address", ""),
        legal_description=values.get("legal_description", ""),
        special_conditions=_lines(values.get("conditions", "")),
        milestones=_lines(values.get("milestones", "")),
        filed_on=values.get("approved_on"),
        issued_on=values.get("issued_on"),
        closed_on=values.get("closed_on"),
    )
    is_over = permit.state in (State.CLOSED, State.VOID)
    permit.needs_agreement = values.get("needs_agreement", not is_over)
    required = {name: values.get(name, NOTHING) for name in AMOUNTS}
    if negative := [name for name in AMOUNTS if required[name] < 0]:
        raise Refused("An amount cannot be negative.", negative[0])
    permit.guarantee = Guarantee(*required.values())
    parcels = cases.parcels_in(values.get("parcels", ""), run, "parcels")
    act = Act(permit, run.user, run.today)
    older.enter_permit(
        permit,
        act,
        holder=holder,
        parcels=parcels if is_over else cases.live(parcels),
        source=cases.source(record, run),
    )
    if recording := cases.recording_in(values):
        if values.get("needs_agreement") is False:
            raise Refused("It has an agreement, and so cannot need none.", "needs_agreement")
        enter_for_permit(permit, act, **recording)
        permit.save()
    if permit.state == State.COMPLETED:
        cause = "It is taken to await its final inspection. If nothing remains, write “closed.”"
        run.warn(cause, record, "state")
    run.add(record, f"{key}: {permit.title}")


def _change(permit: Permit, values: dict[str, Any], record: Record, run: Run) -> None:
    [facts] = permit_facts(Permit.objects.filter(pk=permit.pk))
    parcels = cases.parcels_in(values.pop("parcels", ""), run, "parcels")
    if parcels and cases.live(parcels) != permit.parcels.in_force():
        values["parcels"] = " ".join(map(str, cases.live(parcels)))
    if not (changed := cases.differing(facts, values)):
        run.keep()
        return
    remedies = ONLY_BY_ACT if permit.imported_on else ONLY_BY_ACT | ONLY_BY_MODIFICATION
    if permit.imported_on:  # What the first file left out, a later one may supply.
        late = [name for name in ("closed_on", "document_number", "recorded_on") if not facts[name]]
        remedies = {name: remedy for name, remedy in remedies.items() if name not in late}
    cases.refuse_acts(f"Permit {permit.number}", facts, changed, remedies)
    with acting_on(permit, run.user) as act:
        assert isinstance(act.case, Permit)
        permit = act.case
        for name, field in (DESCRIBED | {"closed_on": "closed_on"}).items():
            setattr(permit, field, changed.get(name, getattr(permit, field)))
        older.check_dates(permit, act)
        if "parcels" in changed:
            permit.parcels.set(cases.live(parcels))
        cases.change_contact(act, changed)
        if changed.keys() & {"document_number", "recorded_on"}:
            enter_for_permit(permit, act, **cases.recording_in(values))
        cases.report_changes(act, record, run, COLUMNS, facts, changed)


KIND = Kind(
    name="permits",
    title="Permits",
    guidance=(
        "Permits that the {body} granted before the portal, closed or still under construction. "
        "Each needs an ID, a holder and its date of issue, and an open one needs a mailing "
        "address. Import them before their practices and guarantees."
    ),
    columns=COLUMNS,
    key="id",
    places=Places.NONE,
    store=cases.row_by_row(_store),
    list_route="case_list",
    prepare=_prepare,
    identity=cases.identity,
)
