"""Writes a clean table in each of the forms that people really save.

    @pytest.mark.parametrize("form", FORMS)
    def test_every_form_gives_the_same_records(form, tmp_path):
        path = write_form(form, tmp_path, CLEAN_CSV, COLUMNS)

The clean table is CSV text whose headers are `Column.name`s, with ISO dates and bare numbers.
"""

import csv
import io
import json
import zipfile
from datetime import date
from decimal import Decimal

import shapefile
from openpyxl import Workbook
from pyproj import CRS, Transformer

from stormwater_portal.imports.columns import Column, Holds

COUNTY_FEET = 8158
NUMBERS = {Holds.COUNT, Holds.MONEY, Holds.INCHES, Holds.AREA, Holds.COORDINATE}
PLACE = ("longitude", "latitude")


def write_form(form, folder, clean, columns):
    names, *rows = csv.reader(io.StringIO(clean.strip()))
    known = {name: Column(name, name.title(), Holds.COORDINATE) for name in PLACE}
    known |= {column.name: column for column in columns}
    used = [known.get(name, Column(name, name)) for name in names]
    path = folder / form
    path.write_bytes(FORMS[form](used, [list(zip(used, row, strict=True)) for row in rows]))
    return path


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return file.getvalue()


def _text(headers, rows, spell=lambda column, text: text, above=(), **dialect):
    file = io.StringIO()
    body = [[spell(*cell) for cell in row] for row in rows]
    csv.writer(file, **dialect).writerows([*above, headers, *body])
    return file.getvalue()


def _typed(column, text):
    if not text:
        return None
    if column.holds is Holds.DATE:
        return date.fromisoformat(text)
    return float(text) if column.holds in NUMBERS else text


def _point(row):
    cells = {column.name: text for column, text in row}
    return [float(cells[name]) for name in PLACE] if cells.get("latitude") else None


def clean(columns, rows):
    return _text([column.name for column in columns], rows, lineterminator="\n").encode()


def windows_excel(columns, rows):
    def spell(column, text):
        if not text:
            return "NA"
        if column.holds is Holds.DATE:
            day = date.fromisoformat(text)
            return f"{day.month}/{day.day}/{day.year}"
        if column.holds is Holds.MONEY:
            return f"${Decimal(text):,.2f}"
        return f'{text}"' if column.holds is Holds.INCHES else text

    blank = [""] * len(columns)
    above = [["Inventory, as of last spring", *blank[1:]], blank]
    headers = [column.name.replace("_", " ").title() for column in columns]
    return (_text(headers, rows, spell, above) + ",".join(blank) + "\r\n").encode("cp1252")


def semicolons(columns, rows):
    def spell(column, text):
        return text.replace(".", ",") if column.holds in NUMBERS else text

    headers = [column.name.upper() for column in columns]
    return _text(headers, rows, spell, delimiter=";").encode("utf-8-sig")


def degrees_minutes_seconds(columns, rows):
    def spell(column, text):
        if column.name not in PLACE or not text:
            return text
        minutes, seconds = divmod(abs(Decimal(text)) * 3600, 60)
        side = "N" if column.name == "latitude" else "W"
        return f"{minutes // 60}°{minutes % 60}'{seconds:.4f}\"{side}"

    return _text([column.name for column in columns], rows, spell).encode()


def unicode_text(columns, rows):
    """With the columns in reverse, one more of them, and dates spelled out."""

    def spell(column, text):
        is_date = text and column.holds is Holds.DATE
        return f"{date.fromisoformat(text):%B %d, %Y}" if is_date else text

    extra = Column("Typed by", "")
    headers = [column.name for column in [extra, *columns[::-1]]]
    turned = [[(extra, "JD"), *row[::-1]] for row in rows]
    return _text(headers, turned, spell, delimiter="\t").encode("utf-16")


def workbook(columns, rows):
    book, file = Workbook(), io.BytesIO()
    book.active.append(["Inventory"])
    book.active.append([])
    book.active.append([column.name.replace("_", " ").capitalize() for column in columns])
    for row in rows:
        book.active.append([_typed(*cell) for cell in row])
    book.save(file)
    return file.getvalue()


def geojson(columns, rows):
    features = [
        {
            "type": "Feature",
            "geometry": _point(row) and {"type": "Point", "coordinates": _point(row)},
            "properties": {c.name: _typed(c, text) for c, text in row if c.name not in PLACE},
        }
        for row in rows
    ]
    return json.dumps({"type": "FeatureCollection", "features": features}, default=str).encode()


def county_shapefile(columns, rows):
    """In county feet. Names are cut to ten letters, and numbered as GDAL does if they collide."""
    parts = {ending: io.BytesIO() for ending in ("shp", "shx", "dbf")}
    to_feet = Transformer.from_crs(4326, COUNTY_FEET, always_xy=True)
    with shapefile.Writer(**parts, shapeType=shapefile.POINT) as writer:
        taken = []
        for column in columns:
            if column.name in PLACE:
                continue
            name = column.name.upper()[:10]
            earlier = taken.count(name)
            taken.append(name)
            kind = {Holds.DATE: ("D", 8), **dict.fromkeys(NUMBERS, ("N", 19, 6))}
            writer.field(
                f"{name[:8]}_{earlier}" if earlier else name, *kind.get(column.holds, ("C", 254))
            )
        for row in rows:
            cells = [_typed(*cell) for cell in row if cell[0].name not in PLACE]
            writer.record(*("" if cell is None else cell for cell in cells))
            if point := _point(row):
                writer.point(*to_feet.transform(*point))
            else:
                writer.null()
        members = {"layer.prj": CRS(COUNTY_FEET).to_wkt("WKT1_ESRI"), "layer.cpg": "UTF-8"}
    return zipped(members | {f"layer.{ending}": part.getvalue() for ending, part in parts.items()})


FORMS = {
    "clean.csv": clean,
    "excel-windows.csv": windows_excel,
    "semicolons.csv": semicolons,
    "degrees-minutes-seconds.csv": degrees_minutes_seconds,
    "unicode.tsv": unicode_text,
    "workbook.xlsx": workbook,
    "features.geojson": geojson,
    "county-feet.zip": county_shapefile,
}
