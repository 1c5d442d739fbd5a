"""Financial guarantees that the Town holds on its imported permits."""

import re
from collections.abc import Hashable
from typing import Any

from casework.acts import Act, acting_on
from casework.refusals import Refused
from permits.construction.models import Permit
from permits.guarantees.actions import older
from permits.guarantees.actions.posting import Paper
from permits.guarantees.models import Instrument, Movement
from standards.guarantee import NOTHING, Part
from standards.wording import dollars
from stormwater_portal.exports.portable import Share, shares
from stormwater_portal.imports.columns import Column, Holds, Record
from stormwater_portal.imports.kinds import cases
from stormwater_portal.imports.kinds.base import Kind, Places, Run

TYPES = {
    Instrument.Kind.CASH.value: ("cash deposit", "deposit", "check", "escrow", "cash escrow"),
    Instrument.Kind.BOND.value: ("surety", "surety bond", "performance bond", "maintenance bond"),
    Instrument.Kind.LETTER_OF_CREDIT.value: ("loc", "lc", "iloc", "irrevocable letter of credit"),
}
PARTS = {
    Part.CONSTRUCTION.value: ("performance", "installation"),
    Part.MAINTENANCE.value: ("upkeep", "warranty"),
}
NEEDS_BALANCE = "A row with anything here must give its balance, and not only its first amount."
COLUMNS = (
    Column(
        "id",
        "Guarantee ID",
        Holds.IDENTIFIER,
        ("guarantee no", "surety id", "escrow id", "reference"),
        longest=60,
        example="G-014",
        help="Your own ID for the row. With none, it is known by its permit, instrument and part.",
    ),
    Column(
        "permit",
        "Permit ID",
        Holds.IDENTIFIER,
        ("permit no", "permit number", "permit num"),
        required=True,
        longest=60,
        example="2018-014",
    ),
    Column(
        "type",
        "Type",
        Holds.CHOICE,
        ("form", "kind", "instrument", "instrument type", "guarantee type", "surety type"),
        required=True,
        choices=TYPES,
        example="letter of credit",
    ),
    Column(
        "issuer",
        "Issuer",
        spellings=("bank", "surety", "issued by", "surety company"),
        longest=100,
        example="Example Savings Bank",
    ),
    Column(
        "number",
        "Instrument number",
        Holds.IDENTIFIER,
        ("no", "instrument no", "bond number", "bond no", "loc number", "check number", "check no"),
        longest=50,
        example="LC-0042",
    ),
    Column(
        "part",
        "Part",
        Holds.CHOICE,
        ("purpose", "secures"),
        choices=PARTS,
        example="maintenance",
        help="Construction, if it is blank. An instrument that secures both takes two rows.",
    ),
    Column(
        "amount",
        "Amount held",
        Holds.MONEY,
        ("balance", "held", "amount still held", "current balance", "remaining"),
        required=True,
        example="12500.00",
        help="What is still held, after any release or draw.",
        vague=True,
    ),
    Column(
        "received_on",
        "Date received",
        Holds.DATE,
        ("received", "posted", "date posted", "received date", "deposit date"),
        required=True,
        example="2018-05-10",
    ),
    Column(
        "expires_on",
        "Expiration date",
        Holds.DATE,
        ("expires", "expiry", "expiration", "date of expiry", "expiry date", "exp date"),
        example="2030-05-10",
    ),
    Column(
        "posted_by",
        "Posted by",
        spellings=("depositor",),
        longest=150,
        help="To whom it goes back. The permit's holder, if it is blank.",
    ),
    Column("posted_by_address", "Depositor's address", longest=400),
    Column("status", "Status", help="A row marked released, returned or refunded is left out."),
    Column(
        "released",
        "Amount released",
        spellings=("returned", "refunded", "drawn", "amount drawn"),
        help=NEEDS_BALANCE,
    ),
    Column(
        "released_on",
        "Date released",
        spellings=("release date", "date returned", "date refunded"),
        help=NEEDS_BALANCE,
    ),
)
GONE = re.compile(r"(fully )?(released|returned|refunded)( in full)?( on)?[\d /.-]*", re.IGNORECASE)
LESSENED = re.compile(r"releas|return|refund|reduc|draw|closed|cancel|void", re.IGNORECASE)
NOTHING_RELEASED = re.compile(r"no?|false|[$0.,\s-]*", re.IGNORECASE)
A_BALANCE = re.compile(r"held|balance|remaining", re.IGNORECASE)
STRIKE = "Strike the entry on the permit's page"
ONLY_BY_ACT = {
    "amount": "Record the release, draw or posting on the permit's page",
    "expires_on": "Record the renewal or the correction on the permit's page",
    **dict.fromkeys(("type", "part", "received_on", "posted_by"), STRIKE),
}


def _prepare(record: Record, run: Run) -> bool:
    """A ledger keeps the rows of what it has given back, often at their first amounts."""
    values = record.values
    said = {name: values.pop(name, None) or "" for name in ("status", "released", "released_on")}
    if GONE.fullmatch(said["status"]):
        values["amount"] = NOTHING
    if not values["amount"] or A_BALANCE.search(run.headings["amount"]):
        return True
    if not LESSENED.search(said["status"]):
        del said["status"]
    for column, words in said.items():
        if not NOTHING_RELEASED.fullmatch(words):
            run.refuse(
                f"“{words}” says that some or all of {dollars(values['amount'])} may be gone. "
                "Give what is still held in a column headed “Balance,” with 0 for nothing.",
                record,
                column,
            )
            return False
    return True


def _identity(record: Record) -> Hashable:
    values = {"part": Part.CONSTRUCTION.value} | cases.given(record)
    names = ("permit", "type", "issuer", "number", "part", "received_on")
    return tuple(str(values.get(name)).casefold() for name in (["id"] if "id" in values else names))


def _store(record: Record, run: Run) -> None:
    values = cases.given(record)
    with acting_on(cases.permit_named(values["permit"], run), run.user) as act:
        permit = act.case
        assert isinstance(permit, Permit)
        if share := _on_file(permit, values):
            rows = run.memory.setdefault("rows", {})
            first = rows.setdefault((share.instrument.pk, share.part), record.row)
            if first != record.row:
                raise Refused(f"Row {first} is about the same guarantee.", "number")
            _change(permit, act, share, record, run)
        elif values["amount"] == 0:
            run.skip("nothing is held any longer")
        else:
            _add(permit, act, record, run)


def _paper(values: dict[str, Any]) -> Paper:
    said = {name: values[name] for name in ("issuer", "number", "expires_on") if name in values}
    return Paper(Instrument.Kind(values["type"]), **said)


def _on_file(permit: Permit, values: dict[str, Any]) -> Share | None:
    """By its id, or else by what it says on its face."""
    key, own = values.get("id", ""), list(shares(Permit.objects.filter(pk=permit.pk)))
    if named := [share for share in own if share.facts["id"].casefold() == key.casefold()]:
        return named[0]
    if key and (other := Movement.objects.standing().filter(old_id=key).first()):
        raise Refused(f"Guarantee {key} is held on permit {other.permit.number}.", "permit")
    paper, part = _paper(values), values.get("part", Part.CONSTRUCTION)
    for share in (share for share in own if share.part == part and not (key and share.old_id)):
        held = share.instrument
        if paper.describes(held) or older.is_same_deposit(held, paper, values["received_on"]):
            return share
    return None


def _add(permit: Permit, act: Act, record: Record, run: Run) -> None:
    values = cases.given(record)
    part = Part(values.get("part", Part.CONSTRUCTION))
    older.bring_in(
        permit,
        act,
        paper=_paper(values),
        part=part,
        amount=values["amount"],
        received_on=values["received_on"],
        source=cases.source(record, run),
        old_id=values.get("id", ""),
        **{name: values.get(name, "") for name in ("posted_by", "posted_by_address")},
    )
    for warning in act.outcome.warnings:
        run.warn(warning, record, "expires_on")
    if "part" not in values and permit.state == Permit.State.CLOSED:
        cause = "It is taken to be for construction. The permit is closed, so it is owed back."
        run.warn(cause, record, "part")
    run.add(record, f"{values['permit']}: {dollars(values['amount'])} for {part}")


def _change(permit: Permit, act: Act, share: Share, record: Record, run: Run) -> None:
    values, facts, instrument = cases.given(record), share.facts, share.instrument
    del values["permit"]
    if instrument.posted_by.goes_by(values.get("posted_by", "")):
        del values["posted_by"]
    if not instrument.posted_by.until:  # The holder's address is the permit's to give.
        values.pop("posted_by_address", None)
    if not (changed := cases.differing(facts, values)):
        run.keep()
        return
    cases.refuse_acts(f"The {instrument.in_a_sentence}", facts, changed, ONLY_BY_ACT)
    now = facts | changed
    older.rename(permit, act, instrument, issuer=now["issuer"], number=now["number"])
    permit.parties.filter(pk=instrument.posted_by_id).update(address=now["posted_by_address"])
    cases.report_changes(act, record, run, COLUMNS, facts, changed)


KIND = Kind(
    name="guarantees",
    title="Guarantees",
    guidance=(
        "Cash, bonds and letters of credit that the {body} still holds, each on a permit that "
        "has been imported. Give what is held today, and not what was first posted. A bond or "
        "letter of credit needs its issuer and number."
    ),
    columns=COLUMNS,
    key="id",
    places=Places.NONE,
    store=cases.row_by_row(_store),
    list_route="guarantee_register",
    prepare=_prepare,
    identity=_identity,
)
