"""The outfall inventory. Every field of its export is read back, or follows from those that are."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from idde.outfalls.models import Outfall
from standards.screening import Rating
from standards.wording import SQUARE_FEET_PER_ACRE, long_date
from stormwater_portal.imports.columns import PLACE_COLUMNS, Column, Holds, Record
from stormwater_portal.imports.kinds.base import Difference, Kind, Places, Run

DIAMETERS_IN = (1, 600)
LARGEST_SF = 10**10

COLUMNS = (
    Column(
        "id",
        "ID",
        Holds.IDENTIFIER,
        (
            *("outfall id", "outfall", "outfall no", "outfall number", "outfall name", "of id"),
            *("code", "facility id", "asset id", "structure id", "number", "name"),
        ),
        required=True,
        longest=40,
        example="PR-014",
        help="As the storm sewer map gives it. A row with an ID on record updates that outfall.",
    ),
    *PLACE_COLUMNS,
    Column(
        "diameter_in",
        "Pipe diameter",
        Holds.INCHES,
        ("diameter", "pipe diameter", "pipe size", "size", "diam", "dia", "diam in", "size in"),
        example="36",
        help="In inches. Blank for a ditch or a swale.",
    ),
    Column(
        "receiving_water",
        "Receiving water",
        spellings=(
            *("receiving waters", "receiving waterbody", "receiving stream", "waterbody"),
            *("water", "waterway", "stream", "discharges to", "drains to", "rec water"),
        ),
        longest=150,
        example="Example Creek",
    ),
    Column(
        "last_screened",
        "Last screened",
        Holds.DATE,
        (
            *("last screening", "date screened", "screened", "screening date", "screen date"),
            *("last screened on", "last inspected", "last inspection", "inspection date"),
        ),
        example="06/03/2025",
        help="Its last screening in dry weather. The next one is counted from it.",
    ),
    Column(
        "last_rating",
        "Last rating",
        Holds.CHOICE,
        ("rating", "illicit discharge potential"),
        choices={rating.value: () for rating in Rating},
        example="unlikely",
    ),
    Column(
        "location",
        "Where to find it",
        spellings=("address", "location description", "description", "nearest street"),
        longest=150,
        example="Behind 100 Example Road",
    ),
    Column(
        "drainage_ac",
        "Drainage area",
        Holds.AREA,
        ("drainage area", "drainage", "drainage acres", "acres", "basin area", "catchment area"),
        example="12.5",
        help="In acres, unless the cell or the heading names another unit.",
    ),
    Column("industrial", "Drains industrial land", Holds.YES_NO, ("is industrial",), example="no"),
    Column("priority", "Priority outfall", Holds.YES_NO, ("is priority",), example="no"),
    Column("priority_reason", "Why it is a priority", longest=300),
    Column("listed_on", "Listed on", Holds.DATE, ("date added",), help="Today, if it is blank."),
    Column("retired_on", "Retired on", Holds.DATE, ("date retired", "date abandoned")),
    Column("retired_because", "Why it was retired", longest=300),
    Column("status", "Status", help="One that is marked abandoned or removed is retired."),
)
GONE = {"abandoned", "removed", "retired", "eliminated", "inactive", "plugged"}
TITLES = {column.name: column.title for column in COLUMNS} | {"place": "Point"}
FIELDS = {
    "drainage_ac": "drainage_sf",
    "last_screened": "screened_before",
    "last_rating": "rated_before",
}


def _prepare(record: Record, run: Run) -> bool:
    values, before = record.values, len(run.problems)
    for name in ("last_screened", "listed_on", "retired_on"):
        if values.get(name) and values[name] > run.today:
            run.refuse(f"{long_date(values[name])} is in the future. Check the year.", record, name)
    least, most = DIAMETERS_IN
    if (inches := values.get("diameter_in")) is not None:
        if inches and not least <= inches <= most:
            cause = f"{inches:f} inches is not between {least} and {most}. Check the unit."
            run.refuse(cause, record, "diameter_in")
        else:  # A GIS writes 0 for a ditch.
            values["diameter_in"] = round(inches, 2) or None
    if (area_sf := values.get("drainage_ac")) is not None:
        if 0 <= area_sf < LARGEST_SF:
            values["drainage_ac"] = round(area_sf, 4) or None
        else:
            run.refuse("No outfall drains that area. Check the unit.", record, "drainage_ac")
    if values.get("priority_reason") and values.get("priority") is False:
        run.refuse("It has a reason, but is not marked as a priority.", record, "priority_reason")
    return len(run.problems) == before


def _store(records: Sequence[Record], run: Run) -> None:
    if "outfalls" not in run.memory:
        known = {o.code.casefold(): o for o in Outfall.objects.with_screenings()}
        run.memory |= {"outfalls": known, "bare": {c.lstrip("0"): o for c, o in known.items()}}
    new = []
    for record in records:
        code = record.values["id"]
        if outfall := run.memory["outfalls"].get(code.casefold()):
            _update(outfall, record, run)
        elif twin := run.memory["bare"].get(code.casefold().lstrip("0")):
            run.refuse(
                f"“{code}” differs only by leading zeros from “{twin.code}”, which is on record. "
                "A spreadsheet may have dropped them. Write the ID as it is on record.",
                record,
                "id",
            )
        else:
            new.append(_new(record, run))
    if not run.dry:
        Outfall.objects.bulk_create(new)


def _given(record: Record, outfall: Outfall, run: Run) -> dict[str, Any]:
    """By column, what the row says, with a priority or a retirement given its reason."""
    values = record.values | {"place": record.place, "id": None}
    given: dict[str, Any] = {name: value for name, value in values.items() if value is not None}
    status = given.pop("status", "").casefold()
    if status in GONE and not outfall.retired_on:
        given.setdefault("retired_on", run.today)
        given.setdefault("retired_because", f"Marked as {status} in {run.file_name}.")
    if given.get("priority_reason"):
        given["priority"] = True
    elif given.get("priority") is False:
        given["priority_reason"] = ""
    elif given.get("priority") and not outfall.priority_reason:
        given["priority_reason"] = f"Marked as a priority in {run.file_name}."
    return given


def _new(record: Record, run: Run) -> Outfall:
    outfall = Outfall(code=record.values["id"])
    for name, value in _given(record, outfall, run).items():
        setattr(outfall, FIELDS.get(name, name), value)
    if outfall.place is None:
        run.warn(f"{outfall} has no point, so it will not be on the map.", record)
    run.add(record, str(outfall))
    return outfall


def _acres(area_sf: Decimal | None) -> Decimal | None:
    """As the export rounds it, so that an export read back changes nothing."""
    return None if area_sf is None else round(area_sf / SQUARE_FEET_PER_ACRE, 4)


def _update(outfall: Outfall, record: Record, run: Run) -> None:
    given = _given(record, outfall, run)
    # A screening that was entered in the portal outranks what a file says of an earlier one.
    screened = given.get("last_screened")
    if screened and outfall.last_dry_on and screened <= outfall.last_dry_on:
        del given["last_screened"]
    if outfall.last_indicators is not None:
        given.pop("last_rating", None)
    differences = []
    changed: dict[str, Any] = {}
    for name, value in given.items():
        field = FIELDS.get(name, name)
        was, now = getattr(outfall, field), value
        if name == "drainage_ac":
            was, now = _acres(was), _acres(now)
        if was != now:
            differences.append(Difference(TITLES[name], was, now))
            changed |= vars(value) if name == "place" else {field: value}
    run.change(record, str(outfall), differences)
    if changed and not run.dry:
        Outfall.objects.filter(pk=outfall.pk).update(**changed)


KIND = Kind(
    name="outfalls",
    title="Outfalls",
    guidance="Each pipe or ditch where the storm sewer empties. The portal works out which are "
    "major, and when each is next due for screening.",
    columns=COLUMNS,
    key="id",
    places=Places.OPTIONAL,
    store=_store,
    list_route="outfalls",
    prepare=_prepare,
    only_reads_when_dry=True,
)
