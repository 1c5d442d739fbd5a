"""What the files of permits, practices and guarantees have in common."""

import re
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from decimal import Decimal
from typing import Any

from django.db import transaction

from casework.acts import Act
from casework.cases.succession import Successor
from casework.parcels import numbers
from casework.parcels.models import Parcel
from casework.refusals import Refused
from permits.agreements import opening
from permits.construction.actions.older import record_changes
from permits.construction.models import Permit
from permits.maintenance.models import Practice
from standards.wording import dollars, long_date
from stormwater_portal.imports.columns import Column, Holds, Record
from stormwater_portal.imports.kinds import addresses
from stormwater_portal.imports.kinds.base import Difference, Run

Values = Mapping[str, Any]

OLD_ID = Column(
    "old_id",
    "Earlier ID",
    Holds.IDENTIFIER,
    longest=60,
    help="Only in the portal's own export, where the first column is the portal's number.",
)
ADDRESS = Column(
    "address",
    "Site address",
    spellings=("location", "site", "property address", "street address", "project address"),
    example="12 Sample Road",
)
PARCELS = Column(
    "parcels",
    "Parcels",
    Holds.IDENTIFIER,
    (
        *("parcel", "parcel number", "parcel numbers", "parcel id", "pin"),
        *("tax key", "tax key number", "tax parcel", "tax parcel number"),
    ),
    longest=10_000,
    help="Put a comma between numbers. A range is written with “to.”",
)
CONTACT = (
    Column("company", "Company", spellings=("organization", "business", "firm"), longest=150),
    Column(
        "mailing_address",
        "Mailing address",
        spellings=("mail address", "owner address", "holder address", "applicant address"),
        longest=300,
        example="9 Invented Way, Exampleton, WI 53000",
        help=addresses.HELP,
    ),
    *addresses.PARTS,
    Column("phone", "Telephone", spellings=("phone number", "tel"), longest=40),
    Column("email", "E-mail", Holds.EMAIL, ("email address",), longest=254),
)
AGREEMENT = (
    Column(
        "document_number",
        "Agreement's document number",
        Holds.IDENTIFIER,
        ("doc no", "doc number", "document no", "agreement", "agreement number", "agreement doc"),
        longest=40,
        example="1400123",
        help="Of a maintenance agreement that is recorded.",
    ),
    Column(
        "recorded_on",
        "Date recorded",
        Holds.DATE,
        ("recorded", "recording date", "agreement date", "agreement recorded"),
        example="2018-10-02",
    ),
)
# By column, the field of the responsible party that it fills.
PARTY_FIELDS = {
    "company": "organization",
    "mailing_address": "address",
    "phone": "phone",
    "email": "email",
}


def source(record: Record, run: Run) -> str:
    return f"row {record.row} of {run.file_name}"


def given(record: Record) -> dict[str, Any]:
    """A blank cell says nothing, and so never erases anything."""
    return {name: value for name, value in record.values.items() if value not in (None, "")}


def row_by_row(store: Callable[[Record, Run], None]) -> Callable[[Sequence[Record], Run], None]:
    """A refusal names its column, and undoes its own row so that the rest can be judged."""

    def store_each(records: Sequence[Record], run: Run) -> None:
        for record in records:
            try:
                with transaction.atomic():
                    store(record, run)
            except Refused as refusal:
                run.refuse(str(refusal), record, refusal.field or "")

    return store_each


def tidy_party(record: Record, run: Run) -> bool:
    """Join the parts of an address. A company with no person beside it is itself the party."""
    values = record.values
    if values.get("company") and not values.get("responsible_party"):
        values["responsible_party"] = values.pop("company")
    addresses.join(values, "mailing_address", "\n")
    return True


def party_in(values: Values) -> Successor | None:
    """Nobody has agreed to electronic notices by being in a file, so their letters go by mail."""
    details = {field: values.get(column, "") for column, field in PARTY_FIELDS.items()}
    name = values.get("responsible_party")
    return Successor(name, **details) if name else None


def parcels_in(text: str, run: Run, column: str) -> list[Parcel]:
    """A number that is new to the portal is taken if it has the Town's shape."""
    words = text.split()
    known = Parcel.objects.in_bulk(words, field_name="number")
    if len(known) == len(words):
        return sorted(known.values(), key=str)
    try:
        typed = numbers.read(text, run.law)
    except ValueError as error:
        raise Refused(str(error), column) from error
    town, known = run.law.town, Parcel.objects.in_bulk(typed, field_name="number")
    new = [number for number in typed if number not in known]
    if odd := [number for number in new if not town.parcel_pattern.fullmatch(number)]:
        raise Refused(
            f"Check {numbers.in_words(odd)}: the {town.body}'s parcel numbers are "
            f"{town.parcel_shape}. If it is right, add it under Parcels first.",
            column,
        )
    return sorted([*known.values(), *(Parcel.objects.create(number=n) for n in new)], key=str)


def live(parcels: Sequence[Parcel]) -> list[Parcel]:
    """An old file may give a number that has since been split or merged."""
    if not any(parcel.retired_on for parcel in parcels):
        return list(parcels)
    return Parcel.objects.filter(pk__in=[parcel.pk for parcel in parcels]).in_force()


class Index:
    """Finds a permit or a practice by the Town's old id, or else by the portal's number."""

    def __init__(self, model: type[Permit] | type[Practice]) -> None:
        self.is_number = re.compile(rf"{model.NUMBER_PREFIX}-\d{{4}}-\d{{4,}}", re.IGNORECASE)
        self.by_old_id: dict[str, int] = {}
        self.by_number: dict[str, tuple[int, str]] = {}
        # By primary key, the row of this file that named it.
        self.rows: dict[int, int] = {}
        for pk, number, old_id in model._default_manager.values_list("pk", "number", "old_id"):
            self.by_number[str(number).casefold()] = (pk, old_id.casefold())
            if old_id:
                self.by_old_id[old_id.casefold()] = pk

    @classmethod
    def of(cls, model: type[Permit] | type[Practice], run: Run) -> "Index":
        """As things stood before the file, so that no id is taken for a number just given."""
        if (name := model.__name__) not in run.memory:
            run.memory[name] = cls(model)
        return run.memory[name]

    def find(self, key: str) -> int | None:
        """One that another portal numbered is known by that number, and not by the one here."""
        pk, old_id = self.by_number.get(key.casefold(), (None, ""))
        return self.by_old_id.get(key.casefold()) or (
            None if self.is_number.fullmatch(old_id) else pk
        )

    def claim(self, record: Record) -> int | None:
        """The record that this row is about, if it is on file. No other row may be about it."""
        values = record.values
        pk, old_id = self.by_number.get(values["id"].casefold(), (None, ""))
        if not (pk and "old_id" in values and old_id == (values["old_id"] or "").casefold()):
            pk = self.find(key_in(record))
        if pk and self.rows.setdefault(pk, record.row) != record.row:
            raise Refused(f"Row {self.rows[pk]} is about the same record.", "id")
        return pk


def key_in(record: Record) -> str:
    return record.values.get("old_id") or record.values["id"]


def identity(record: Record) -> str:
    return key_in(record).casefold()


def permit_named(key: str, run: Run) -> Permit:
    if pk := Index.of(Permit, run).find(key):
        return Permit.objects.get(pk=pk)
    raise Refused(f"No permit has the ID {key}. Check it, or import the permits first.", "permit")


def recording_in(values: Values) -> dict[str, Any]:
    """The arguments that enter a recorded agreement, which other rows may have named too."""
    number, on = values.get("document_number"), values.get("recorded_on")
    if not number:
        if on:
            raise Refused("A recorded agreement needs its document number.", "document_number")
        return {}
    known = opening.recorded_as(number)
    if known and known.recorded_on and on not in (None, known.recorded_on):
        day = long_date(known.recorded_on)
        raise Refused(f"Document {number} is already entered as recorded on {day}.", "recorded_on")
    if not (on or known):
        raise Refused("A recorded agreement needs the date of its recording.", "recorded_on")
    return {"document_number": number, "recorded_on": known.recorded_on if known else on}


def _plain(value: Any) -> Any:
    return value.split() if isinstance(value, str) else value


def differing(facts: Values, values: Values) -> dict[str, Any]:
    """The row's values that are not what the record says. Line breaks make no difference."""
    compared = (name for name in values if name in facts and name not in ("id", "old_id"))
    return {name: values[name] for name in compared if _plain(values[name]) != _plain(facts[name])}


def refuse_acts(name: str, facts: Values, changed: Values, remedies: Mapping[str, str]) -> None:
    """`remedies` says, for each column that only an act may change, what to do instead."""
    for column in (column for column in remedies if column in changed):
        was, now = (_in_words(side[column], column) for side in (facts, changed))
        raise Refused(
            f"{name} has {was} here, and an import cannot change that to {now}. "
            f"{remedies[column]}, or correct the file.",
            column,
        )


def _in_words(value: Any, column: str) -> str:
    if isinstance(value, bool):
        return "“yes”" if value else "“no”"
    if isinstance(value, date):
        return long_date(value)
    if isinstance(value, Decimal):
        return dollars(value)
    if column in ("state", "type"):
        value = value.replace("_", " ")
    return f"“{value}”" if value else "nothing"


def change_contact(act: Act, changed: Values) -> None:
    details = {field: changed[name] for name, field in PARTY_FIELDS.items() if name in changed}
    act.case.parties.current().leading().update(**details)


def report_changes(
    act: Act, record: Record, run: Run, columns: Sequence[Column], facts: Values, changed: Values
) -> None:
    """To the case's history, and to the person who is importing."""
    pairs = {c.title: (facts[c.name], changed[c.name]) for c in columns if c.name in changed}
    act.case.reindex()
    record_changes(act, pairs, source(record, run))
    run.change(record, str(act.case), [Difference(title, *pair) for title, pair in pairs.items()])
