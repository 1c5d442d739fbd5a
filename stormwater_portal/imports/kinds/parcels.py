"""Tax parcels, as a county or the statewide layer publishes them."""

import json
import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise
from typing import Any

from django.db.models import TextField
from django.db.models.functions import Cast

from casework.cases import index
from casework.parcels import numbers
from casework.parcels.fields import search_text
from casework.parcels.models import Parcel
from standards.wording import SQUARE_FEET_PER_ACRE
from stormwater_portal.imports import bulk
from stormwater_portal.imports.columns import PLACE_COLUMNS, Column, Holds, Record
from stormwater_portal.imports.kinds import addresses, owners
from stormwater_portal.imports.kinds.base import Difference, Kind, Places, Run

LARGEST_SF = 10**10
# Past this many rows written, it is quicker to index the parcels afresh at the end.
MOST_INDEXED_SINGLY = 3_000
# What a parcel layer calls the land between parcels. Some counties number the pieces.
LABEL = re.compile(r"\D*|(?:R/?O/?W|GAP|OVERLAP|HYDRO|RAIL(?:ROAD)?|WATER|NOPIN|ROAD)_?\d*")

COLUMNS = (
    Column(
        "number",
        "Parcel number",
        Holds.IDENTIFIER,
        (
            *("parcel id", "parcel number", "parcel no", "parcel num", "parcel", "pin"),
            *("tax parcel number", "tax parcel id", "tax parcel", "tax key"),
            *("tax key number", "apn", "id"),
        ),
        required=True,
        longest=60,
        example="00000123456",
        help="Dashes, dots and spaces are dropped. Rows such as ROW and HYDRO are left out.",
    ),
    Column(
        "owner",
        "Owner",
        spellings=("ownernme1", "owner name", "owner name 1", "owner 1", "taxpayer", "name"),
        longest=owners.LONGEST_NAME,
        example="Pat Example",
    ),
    Column(
        "second_owner",
        "Second owner",
        spellings=("ownernme2", "owner name 2", "owner 2", "co owner"),
        longest=owners.LONGEST_NAME,
    ),
    Column(
        "owner_address",
        "Owner's mailing address",
        spellings=("pstladress", "mailing address", "postal address", "mail address", "mail addr"),
        longest=300,
        example="PO Box 1, Example, WI 53000",
        help=addresses.HELP,
    ),
    *addresses.PARTS,
    Column(
        "address",
        "Site address",
        spellings=(
            *("siteadress", "site address", "site addr", "property address", "situs address"),
            *("situs", "physical address", "location"),
        ),
        example="100 Example Road",
    ),
    Column(
        "municipality",
        "Municipality",
        spellings=("placename", "muni", "municipality name", "jurisdiction"),
        longest=100,
    ),
    Column(
        "area_ac",
        "Area",
        Holds.AREA,
        ("deedacres", "deeded acres", "acres", "acreage", "assdacres", "gisacres", "area"),
        example="1.25",
        help="In acres, unless the cell or the heading names another unit.",
    ),
    *PLACE_COLUMNS,
    Column(
        "retired_on",
        "Retired on",
        Holds.DATE,
        help="A row with a date here is left out. Record a split or a merge on the parcel's page.",
    ),
)
FIELDS = ("number", "address", "municipality", "area_sf", "latitude", "longitude", "outline")


def _prepare(record: Record, run: Run) -> bool:
    values = record.values
    written = values["number"]
    found = [written.upper()] if written.isalnum() else numbers.split(written, run.law)
    if all(LABEL.fullmatch(number) for number in found):
        run.skip("a label such as ROW or HYDRO, and not a parcel")
        return False
    if len(found) > 1 or len(found[0]) > numbers.LONGEST:
        run.refuse(f"“{written}” is not one parcel number.", record, "number")
        return False
    values["number"] = found[0]
    if values.get("retired_on"):
        run.skip("a retired number")
        return False
    if not 0 <= (values.get("area_ac") or 0) < LARGEST_SF:
        run.refuse("No parcel has that area. Check the unit.", record, "area_ac")
        return False
    if not (_is_first(record, run) and owners.prepare(record, run)):
        return False
    # As text, an outline is quick to put aside, to compare and to store.
    values["outline"], record.outline = record.outline and json.dumps(record.outline), None
    return True


def _is_first(record: Record, run: Run) -> bool:
    """A layer lists a parcel once for each of its pieces. They must agree in all but the place."""
    number, said = record.values["number"], tuple(record.values.values())
    row, first, place = run.memory.setdefault("seen", {}).setdefault(
        number, (record.row, said, str(record.place))
    )
    if row == record.row:
        return True
    for column, was, now in zip(record.values, first, said, strict=True):
        if was != now:
            cause = f"Parcel {number} is also in row {row}, which differs here. Correct one."
            run.refuse(cause, record, column)
            return False
    if record.outline:
        run.memory.setdefault("pieces", {}).setdefault(number, []).append(record.outline)
    elif str(record.place) != place:
        run.warn(f"Parcel {number} is also in row {row}, whose point is the one kept.", record)
    run.skip("a further piece of a parcel in an earlier row")
    return False


def _polygons(shape: dict[str, Any]) -> list[Any]:
    return [shape["coordinates"]] if shape["type"] == "Polygon" else shape["coordinates"]


def _whole(outline: str | None, pieces: list[dict[str, Any]]) -> str:
    shapes = [json.loads(outline), *pieces] if outline else pieces
    polygons: list[Any] = []
    for shape in shapes:
        polygons += [part for part in _polygons(shape) if part not in polygons]
    if len(polygons) == 1:
        return json.dumps({"type": "Polygon", "coordinates": polygons[0]})
    return json.dumps({"type": "MultiPolygon", "coordinates": polygons})


def _given(record: Record, run: Run) -> dict[str, Any]:
    """By field, with None for whatever the row leaves blank. A layer writes 0 for no area."""
    values, place = record.values, record.place
    pieces = run.memory.get("pieces", {}).get(values["number"])
    return {
        "number": values["number"],
        "address": values.get("address"),
        "municipality": values.get("municipality"),
        "area_sf": round(values.get("area_ac") or 0, 4) or None,
        "latitude": place and place.latitude,
        "longitude": place and place.longitude,
        "outline": _whole(values["outline"], pieces) if pieces else values["outline"],
    }


def _acres(area_sf: Decimal | None) -> Decimal | None:
    """As the export rounds it, so that an export read back changes nothing."""
    return None if area_sf is None else round(area_sf / SQUARE_FEET_PER_ACRE, 4)


def _sides(outline: str) -> set[frozenset[tuple[float, ...]]]:
    """A shapefile and GeoJSON go around the same shape in opposite directions."""
    rings = (ring for polygon in _polygons(json.loads(outline)) for ring in polygon)
    return {frozenset(side) for ring in rings for side in pairwise(map(tuple, ring))}


def _compare(was: dict[str, Any], now: dict[str, Any]) -> tuple[dict[str, Any], list[Difference]]:
    """The fields to set, and the same in words."""
    changed = {f: value for f, value in now.items() if value is not None and value != was[f]}
    if "area_sf" in changed and _acres(was["area_sf"]) == _acres(now["area_sf"]):
        del changed["area_sf"]
    shapes = was["outline"], changed.get("outline")
    if all(shapes) and _sides(was["outline"]) == _sides(now["outline"]):
        del changed["outline"]
    titles = {"address": "Site address", "municipality": "Municipality"}
    said = [Difference(titles[f], was[f], now[f]) for f in titles if f in changed]
    if "area_sf" in changed:
        said.append(Difference("Acres", _acres(was["area_sf"]), _acres(now["area_sf"])))
    if changed.keys() & {"latitude", "longitude"}:
        points = (p["latitude"] and f"{p['latitude']}, {p['longitude']}" for p in (was, now))
        said.append(Difference("Point", *points))
    if "outline" in changed:
        said.append(Difference("Outline", None, "redrawn" if was["outline"] else "drawn"))
    return changed, said


def _on_record(batch: list[str], run: Run) -> dict[str, dict[str, Any]]:
    parcels = Parcel.objects.filter(number__in=batch).order_by()
    if not run.dry:
        parcels = parcels.select_for_update(no_key=True)
    rows = parcels.values_list("pk", "retired_on", *FIELDS[:-1], Cast("outline", TextField()))
    names = ("pk", "retired_on", *FIELDS)
    return {row[2]: dict(zip(names, row, strict=True)) for row in rows}


def _store(records: Sequence[Record], run: Run) -> None:
    known = _on_record([record.values["number"] for record in records], run)
    title = owners.Batch(run, [parcel["pk"] for parcel in known.values()])
    new, changes = [], {}
    for record in records:
        given = _given(record, run)
        number = given["number"]
        if (parcel := known.get(number)) is None:
            texts = {name: given[name] or "" for name in ("address", "municipality")}
            new.append((*(given | texts).values(), search_text(number, texts["address"])))
            title.first(record)
            run.add(record, f"Parcel {number}")
            if not run.law.town.parcel_pattern.fullmatch(number):
                run.memory.setdefault("unusual", []).append(record.row)
        elif parcel["retired_on"]:
            run.skip("a retired number")
        else:
            changed, differences = _compare(parcel, given)
            if "address" in changed:
                changed["search_text"] = search_text(number, changed["address"])
            if changed:
                changes[parcel["pk"]] = changed
            run.change(record, f"Parcel {number}", differences + title.follow(parcel["pk"], record))
    if not run.dry:
        _spare_the_indexes(run, len(new) + len(changes) + len(title.changes) + len(title.firsts))
        bulk.insert(Parcel(), (*FIELDS, "search_text"), new)
        bulk.update(Parcel, changes)
        title.save()


def _spare_the_indexes(run: Run, rows: int) -> None:
    run.memory["written"] = run.memory.get("written", 0) + rows
    if run.memory["written"] > MOST_INDEXED_SINGLY:
        index.PARCELS.suspend()
        index.OWNERS.suspend()


def _finish(run: Run) -> None:
    if not run.dry:  # A run that turned dry is rolled back, and its triggers come back with that.
        index.install()
    if rows := run.memory.get("unusual"):
        town = run.law.town
        run.warn(
            f"New numbers that are not {town.parcel_shape}: {len(rows):,}, the first in row "
            f"{rows[0]}. That is to be expected of land outside the {town.body}.",
            column="number",
        )


KIND = Kind(
    name="parcels",
    title="Parcels",
    guidance="The county's parcel file, or the statewide layer, just as it is published. Load it "
    "first, so that the other records find their land and its owners. Load a newer one at any "
    "time, to see which owners of practices have changed.",
    columns=COLUMNS,
    key="number",
    places=Places.OPTIONAL,
    store=_store,
    list_route="parcels",
    prepare=_prepare,
    finish=_finish,
    identity=lambda record: None,  # `_is_first` has seen to repeats.
    only_reads_when_dry=True,
)
