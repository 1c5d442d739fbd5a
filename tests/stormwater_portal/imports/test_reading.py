import io
import json
import zipfile
from datetime import date
from decimal import Decimal
from pathlib import Path

import pytest
import shapefile
import shapely
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook
from openpyxl.utils.datetime import MAC_EPOCH

from casework.formats import Table, write_csv, write_xlsx
from standards.places import Place
from stormwater_portal.imports.columns import Column, Holds, Problem, Record
from stormwater_portal.imports.reading import (
    PLACE_COLUMNS,
    Options,
    Unreadable,
    guess,
    open_sheet,
    records,
)
from tests.mangling import examples
from tests.stormwater_portal.imports.forms_of import FORMS, write_form, zipped

SAMPLES = Path(__file__).parents[2] / "data" / "imports"
CENTER = Place(Decimal("43.78"), Decimal("-87.77"))
COLUMNS = (
    Column("id", "Outfall ID", Holds.IDENTIFIER, required=True),
    *PLACE_COLUMNS,
    Column("diameter_in", "Diameter", Holds.INCHES),
    Column("receiving_water", "Receiving water"),
    Column("last_screened", "Last screened", Holds.DATE),
    Column("amount", "Amount", Holds.MONEY),
    Column("area", "Area", Holds.AREA),
    Column("email", "E-mail", Holds.EMAIL),
    Column("major", "Major", Holds.YES_NO),
    Column("type", "Type", Holds.CHOICE, choices={"wet_pond": ("retention basin",)}),
)
OUTFALLS = [
    ("001", 36, "Pigeon River", date(2025, 6, 3), "43.781234, -87.771111"),
    ("002", 12, "Fisherman's Creek", date(2024, 11, 25), "43.790502, -87.752345"),
    ("OF-3", 48, "Bülow ditch, north", None, "43.802871, -87.786543"),
    ("OF-4", 18, "Sheboygan River", date(2025, 9, 12), "43.765432, -87.790012"),
]
CLEAN = (SAMPLES / "outfalls.csv").read_text(encoding="utf-8")
JUNE_3 = date(2025, 6, 3)


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("reading") / "upload"

    def read(content, **answers):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        options = Options(CENTER, **answers)
        try:
            with open_sheet(path, "upload", COLUMNS, options) as sheet:
                return list(records(sheet, COLUMNS, guess(sheet, COLUMNS), options))
        except Unreadable as error:
            return [error.problem]

    return read


def outfalls(found):
    assert [str(each) for each in found if isinstance(each, Problem)] == []
    return [(*record.values.values(), str(record.place)) for record in found]


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def county_parts():
    with zipfile.ZipFile(SAMPLES / "outfalls-county-feet.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.mark.parametrize("name", sorted(path.name for path in SAMPLES.glob("outfalls*")))
def test_each_sample_gives_the_same_records(read, name):
    assert outfalls(read((SAMPLES / name).read_bytes())) == OUTFALLS


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_same_records(read, form, tmp_path):
    assert outfalls(read(write_form(form, tmp_path, CLEAN, COLUMNS).read_bytes())) == OUTFALLS


def test_encodings_line_ends_and_asides_change_nothing(read):
    header = CLEAN.splitlines()[0]
    for content in (
        *(CLEAN.encode(name) for name in ("cp1252", "mac_roman", "cp437", "utf-16-le", "utf-32")),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("ü", "u\u0308"),
        f"sep=,\n{CLEAN}\x1a",
        CLEAN.replace("OF-4", f"\n{header}\nOF-4") + "Total,,,114,,\n\nPrinted last spring\n",
    ):
        assert outfalls(read(content)) == OUTFALLS


@pytest.mark.parametrize(
    ("header", "cell", "value"),
    [
        *(
            ("Last Screened", text, JUNE_3)
            for text in (
                *("6/3/25", "06-03-2025", "6/3/2025 2:30 PM", "2025-06-03T14:30:00-05:00", "45811"),
                *("Tuesday, June 3rd, 2025", "03-Jun-25", "20250603", "1748908800000"),
            )
        ),
        *(("diameter", text, 36) for text in ('36"', "3 ft", "2' 12\"", "914.4 mm", "36 in.")),
        *(("diameter", text, None) for text in ("NA", "n/a", "#N/A", "NULL", "—")),
        ("Diameter (mm)", "900", Decimal("35.43")),
        ("Diameter", "1½", Decimal("1.5")),
        ("Amount ($)", "$50,000.00", 50_000),
        ("amount", "$ (1,250.50)", Decimal("-1250.5")),
        ("amount", "50.000,25", Decimal("50000.25")),
        ("area", "1.125", 49_005),
        ("area", "20,000 sq. ft.", 20_000),
        ("AREA_SQ_FT", "20000", 20_000),
        ("RECEIVING_", "Na", "Na"),
        ("E-mail", "Pat <pat@example.org>", "pat@example.org"),
        ("major", "Y", True),
        ("type", "Retention Basin", "wet_pond"),
    ],
)
def test_a_value_is_read_as_people_write_it(read, header, cell, value):
    [record] = read(f"id\t{header}\n59024123456.0\t{cell}\n")
    assert list(record.values.values()) == ["59024123456", value]


@pytest.mark.parametrize(
    ("header", "cell", "cause"),
    [
        ("last_screened", "6/3/0226", "year 226"),
        ("last_screened", "25/11/2024", "day before the month"),
        ("last_screened", "03.06.2025", "day or the month first"),
        ("last_screened", "June 2025", "not a whole date"),
        ("last_screened", "2/30/2025", "not a day in the calendar"),
        ("area", "1,234", "1234 or 1.234"),
        ("amount", "50.000", "50000 or 50.000"),
        ("amount", "$50,00", "decimal comma"),
        ("amount", "€50", "dollars"),
        ("Amount (thousands)", "50", "unit"),
        ("diameter", "24 x 36", "not a size"),
        ("diameter", "-9999", "negative"),
        ("receiving_water", "#REF!", "error"),
        ("receiving_water", "a\0b", "damaged character"),
        ("receiving_water", "a" * 201, "Shorten it to 200"),
        ("type", "swale", "wet pond"),
    ],
)
def test_a_doubtful_value_is_refused_by_row_and_column(read, header, cell, cause):
    [problem] = read(f"id\t{header}\n\n1\t{cell}\n")
    assert (problem.row, problem.column) == (3, header)
    assert cause in problem.cause


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ((SAMPLES / "refused-bad-latitude.csv").read_bytes(), "Row 4, column latitude: “forty-th"),
        ("id,lat,lon\n1,-87.77,43.78", "swapped"),
        ("id,lat,lon\n1,43.78,87.77", "is negative"),
        ("id,lat,lon\n1,187196.8,203893.6", "EPSG"),
        ("id,lat,lon\n1,45.78,-87.77", "138 miles"),
        ("id,lat,lon\n1,43.78,", "column lon: This half"),
        ("id,lat,lon\n1,43°66'N,87°46'W", "less than 60"),
        ("id,area\n5.9024E+10,1", "lost digits"),
        ("id,area\n,1", "Outfall ID is blank"),
        ("id,area\n1,2,3", "has 3 cells"),
        ("id,area,type\nDraft", "alone on its line"),
        ("id,last_screened\n1,3/6/2025\n2,25/11/2024", "day or the month first"),
        ('id,area\n1,"2\n3,4', "quotation mark"),
        ("id,Area,AREA\n1,2,3", "“Area” or “AREA”"),
        ("area,amount\n1,2", "No header was found for Outfall ID"),
        ("id,area\n", "no rows"),
        ("", "empty"),
        ("id,type\n1,é\n2,".encode() + b"\xe9", "mixes UTF-8"),
        (b"\xd0\xcf\x11\xe0", ".xls"),
        (b"%PDF-1.7", "PDF"),
        (b"\x00\x00\x27\x0a", "one part of a shapefile"),
        (zipped({"content.xml": ""}), ".ods"),
        ('{"features": [\n{"type": "Feature"', "line 2"),
        ("id" + ",a" * 500, "more than 500 columns"),
        (zipped({f"{number}": "" for number in range(1001)}), "more than 1,000 files"),
        (zipped({"xl/workbook.xml": bytes(21 * 2**20)}), "would unpack to 21 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_a_wrong_file_is_refused_with_the_cause(read, content, said):
    assert said in str(next(each for each in read(content) if isinstance(each, Problem)))


def test_the_users_answers_settle_what_is_ambiguous(read):
    [record] = read("id;area;last_screened\n1;1,500;3/6/2025", day_first=True, decimal_comma=True)
    assert record.values == {"id": "1", "area": 65_340, "last_screened": JUNE_3}
    for epsg, point in ((3071, "699449.580,369855.222"), (8158, "203893.664,187196.812")):
        # The check values leave out the shift from NAD 83 to WGS 84, which is about a yard.
        assert read(f"id,x,y\n1,{point}", epsg=epsg)[0].place.distance_ft(CENTER) < 4
    assert read('id,coordinates\n1,"43.78, -87.77"')[0].place == CENTER
    assert "not a known coordinate system" in read("id,x,y\n1,2,3", epsg=1)[0].cause


def test_a_shapefile_needs_a_projection_and_may_sit_in_a_folder(read):
    parts = {f"GIS/{name.upper()}": part for name, part in county_parts().items()}
    parts["__MACOSX/GIS/._OUTFALLS.SHP"] = "x"
    assert outfalls(read(zipped(parts))) == OUTFALLS
    del parts["GIS/OUTFALLS.PRJ"], parts["GIS/OUTFALLS.CPG"]
    assert "no .prj" in read(zipped(parts))[0].cause
    assert outfalls(read(zipped(parts), epsg=8158)) == OUTFALLS
    parts["GIS/OUTFALLS.DBF"] = parts["GIS/OUTFALLS.DBF"].replace(b" 36P", b"3x6P")
    assert "“3x6” is not a size" in read(zipped(parts), epsg=8158)[0].cause


def test_a_polygon_gives_a_point_inside_it_and_an_outline_in_degrees(read):
    corners = [(0, 0), (0, 90), (9, 90), (9, 9), (90, 9), (90, 0), (45, 0), (0, 0)]
    ring = [(699449.580 + x, 369855.222 + y, 0) for x, y in corners]
    parts = {ending: io.BytesIO() for ending in ("shp", "shx", "dbf")}
    with shapefile.Writer(**parts) as writer:
        writer.field("ID")
        writer.record("1")
        writer.polyz([ring])
    layer = zipped({f"lots.{ending}": part.getvalue() for ending, part in parts.items()})
    geometry = {"type": "MultiPolygon", "coordinates": [[ring]]}
    features = [{"type": "Feature", "id": 1, "geometry": geometry}]
    crs = {"type": "name", "properties": {"name": "urn:ogc:def:crs:EPSG::3071"}}
    for [record] in (read(layer, epsg=3071), read(json.dumps({"features": features, "crs": crs}))):
        outline = shapely.geometry.shape(record.outline)
        assert shapely.contains_xy(outline, *map(float, str(record.place).split(",")[::-1]))
        points = shapely.get_coordinates(outline).tolist()
        assert len(points) == 7
        assert pytest.approx([-87.77, 43.78], abs=1e-5) in points


def test_a_workbook_is_read_as_it_is_shown(read):
    book = Workbook()
    book.epoch = MAC_EPOCH
    book.active.append(["Notes on this workbook"])
    sheet = book.create_sheet("North")
    sheet.append(["id", "receiving_water", "last_screened"])
    for row in ([7, "Creek", JUNE_3], [59024123456, None, 44349], [9, "=A1"]):
        sheet.append(row)
    sheet["A2"].number_format = "000"
    sheet.merge_cells("B2:B3")
    first, second, third = read(saved(book))
    assert list(first.values.values()) == ["007", "Creek", JUNE_3]
    assert list(second.values.values()) == ["59024123456", "Creek", JUNE_3]
    assert "Row 4, column receiving_water: This formula was never calculated" in str(third)
    book.copy_worksheet(sheet).title = "South"
    assert "“North” and “South” fit equally well" in read(saved(book))[0].cause
    assert read(saved(book), table="South")[0] == first


def test_an_export_imports_unchanged(read):
    texts = ["=1+1", "-5 Creek", "@home", "'tis", "a_x0041_b", "bell\x07s", "two\nlines"]
    table = Table(("id", "receiving_water"), lambda: (("001", text) for text in texts))
    write_csv(table, text_file := io.StringIO())
    write_xlsx(table, book := io.BytesIO())
    for content in (text_file.getvalue(), book.getvalue()):
        assert [record.values["receiving_water"] for record in read(content)] == texts


def test_a_long_file_is_counted_and_read_to_its_end(tmp_path):
    clean = "id,receiving_water\n" + "".join(f"{n},{'é' * 190}\n" for n in range(1100))
    for form in ("excel-windows.csv", "workbook.xlsx", "features.geojson"):
        with open_sheet(write_form(form, tmp_path, clean, COLUMNS), form, COLUMNS) as sheet:
            found = [row.values["id"] for row in records(sheet, COLUMNS, guess(sheet, COLUMNS))]
            assert (sheet.row_count, found) == (1100, [str(n) for n in range(1100)])


@examples(100)
@given(
    sample=st.sampled_from(sorted(SAMPLES.glob("outfalls*"))),
    member=st.integers(0, 20),
    edits=st.lists(st.tuples(st.integers(0, 6000), st.binary(max_size=3)), min_size=1, max_size=3),
)
def test_mangled_bytes_give_problems_and_never_a_crash(read, sample, member, edits):
    def mangled(content):
        for at, new in edits:
            at %= len(content) + 1
            content = content[:at] + new + content[at + max(1, len(new)) :]
        return content

    content = mangled(sample.read_bytes())
    if member and zipfile.is_zipfile(sample):
        with zipfile.ZipFile(sample) as archive:
            parts = {name: archive.read(name) for name in archive.namelist()}
        name = list(parts)[member % len(parts)]
        content = zipped(parts | {name: mangled(parts[name])})
    found = read(content)
    assert found
    for each in found:
        assert isinstance(each, Record) or (str(each).isprintable() and each.cause)
