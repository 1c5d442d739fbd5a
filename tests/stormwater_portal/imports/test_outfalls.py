from datetime import date
from decimal import Decimal

import pytest
from django.core.management import call_command

from casework.documents.models import Upload
from idde.outfalls.models import Outfall, Screening
from standards.places import Place
from stormwater_portal.imports.models import Import
from tests.idde.outfalls import steps
from tests.stormwater_portal.imports.loading import SHARED, exported, load, refused, saved

pytestmark = pytest.mark.usefixtures("db", "on")

FIELDS = ("id", "latitude", "longitude", "diameter_in", "receiving_water", "last_screened")
FOUR = [
    ("001", "43.781234", "-87.771111", "36", "Pigeon River", "2025-06-03"),
    ("002", "43.790502", "-87.752345", "12", "Fisherman's Creek", "2024-11-25"),
    ("OF-3", "43.802871", "-87.786543", "48", "Bülow ditch, north", None),
    ("OF-4", "43.765432", "-87.790012", "18", "Sheboygan River", "2025-09-12"),
]


def inventory():
    return [tuple(row[name] for name in FIELDS) for row in exported("outfalls")]


@pytest.mark.parametrize("path", sorted(SHARED.glob("outfalls*")), ids=lambda path: path.name)
def test_every_form_of_a_file_gives_the_same_outfalls_once(path):
    assert "4 added, 0 changed" in load("outfalls", path)
    assert inventory() == FOUR
    assert "0 added, 0 changed, 4 unchanged" in load("outfalls", SHARED / "outfalls.csv")


def test_a_refused_file_stores_nothing_and_names_the_row_and_the_column():
    said = refused("outfalls", SHARED / "refused-bad-latitude.csv")
    assert "Row 4, column latitude: " in said
    assert [model.objects.count() for model in (Outfall, Import, Upload)] == [0, 0, 0]


def test_one_try_reports_every_problem_under_the_files_own_headings(tmp_path):
    load("outfalls", SHARED / "outfalls.csv")
    path = saved(
        tmp_path,
        "Outfall No,Pipe size,last_screened,priority,priority_reason",
        "A-1,24,,,",
        "a-1,24,,,",
        "A-2,900,,,",
        "A-3,24,2027-03-02,,",
        "A-4,24,,no,Old sewers",
        "1,24,,,",
        "002,15,,,",
    )
    said = refused("outfalls", path)
    assert "Row 3, column Outfall No (id): “a-1” is also in row 2." in said
    assert "Row 4, column Pipe size (diameter_in): 900 inches" in said
    assert "Row 5, column last_screened: " in said
    assert "Row 6, column priority_reason: " in said
    assert "Row 7, column Outfall No (id): “1” differs only by leading zeros from “001”" in said
    assert said.endswith("Nothing was stored: file.csv has 5 problems.")
    assert inventory() == FOUR


def test_a_dry_run_says_what_the_real_one_does_and_blanks_erase_nothing(tmp_path):
    load("outfalls", SHARED / "outfalls.csv")
    path = saved(tmp_path, "id,diameter_in,receiving_water", "001,42,", "of-3,,", "5,12,Ditch")
    foretold = load("outfalls", path, "--dry-run")
    assert inventory() == FOUR
    assert Import.objects.count() == 1

    said = load("outfalls", path)
    assert foretold == said.rstrip() + " This was a dry run, so nothing was stored.\n"
    assert "Row 2, Outfall 001. Pipe diameter: 36 -> 42" in said
    assert "Row 4: Outfall 5 has no point" in said
    assert "1 added, 1 changed, 1 unchanged" in said
    wider = ("001", "43.781234", "-87.771111", "42", "Pigeon River", "2025-06-03")
    assert inventory() == [wider, FOUR[1], ("5", None, None, "12", "Ditch", None), *FOUR[2:]]
    job = Import.objects.first()
    assert (job.user, job.state, job.report["added"]) == (None, "done", 1)
    assert job.upload.file.read() == path.read_bytes()
    job.upload.file.close()


@pytest.mark.parametrize("ending", ["csv", "xlsx", "geojson"])
def test_an_export_comes_back_unchanged_in_another_portal_on_another_day(ending, tmp_path, on):
    Outfall.objects.create(
        code="007",
        latitude=Decimal("43.78"),
        longitude=Decimal("-87.770001"),
        location='=Behind "the" mill, east',
        diameter_in=Decimal("10.25"),
        drainage_sf=Decimal("123456.7"),
        industrial=True,
        receiving_water="Bülow ditch",
        priority=True,
        priority_reason="- old sewers",
    )
    Outfall.objects.create(code="B", screened_before=date(2024, 2, 29), rated_before="suspect")
    Outfall.objects.create(code="C", retired_on=date(2026, 5, 6), retired_because="Filled in")
    before, path = exported("outfalls"), tmp_path / f"outfalls.{ending}"
    assert before[1]["last_rating"] == "suspect"
    call_command("export_records", "outfalls", output=str(path))
    assert "0 added, 0 changed, 3 unchanged" in load("outfalls", path)

    Outfall.objects.all().delete()
    on("2027-06-01")
    load("outfalls", path)
    assert exported("outfalls") == before


def test_a_screening_in_the_portal_outranks_an_older_file(tmp_path, reviewer):
    load("outfalls", SHARED / "outfalls.csv")
    steps.screened(Outfall.objects.get(code="001"), reviewer)
    path = saved(tmp_path, "id,last_screened,last_rating", "001,2026-01-01,obvious")
    assert "1 unchanged" in load("outfalls", path)
    row = exported("outfalls")[0]
    assert (row["last_screened"], row["last_rating"]) == ("2027-03-01", "unlikely")
    assert Screening.objects.count() == 1


def test_flags_answer_what_a_file_leaves_open(tmp_path):
    path = saved(tmp_path, "Tag,x,y,screened,size", "9,203893.664,187196.812,03/04/2025,big")
    assert "Column id: No header" in refused("outfalls", path)
    assert "no column headed “Label”" in refused("outfalls", path, "--column=id=Label")
    assert "where NAME is id, " in refused("outfalls", path, "--column=tag=Tag")
    flags = "--column=id=tag", "--column=diameter_in=", "--epsg=8158", "--dates=day-first"
    assert "Not used: size." in load("outfalls", path, *flags)
    outfall = Outfall.objects.get(code="9", diameter_in=None, screened_before=date(2025, 4, 3))
    # The county's check value leaves out the shift from NAD 83 to WGS 84, which is about a yard.
    assert outfall.place.distance_ft(Place.read("43.78, -87.77")) < 4


def test_a_missing_or_rowless_file_is_refused_by_its_cause(tmp_path):
    assert "is not a file" in refused("outfalls", tmp_path / "gone.csv")
    assert "no rows" in refused("outfalls", saved(tmp_path, "id,latitude,longitude"))
