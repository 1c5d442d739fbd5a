"""A town brings in its outfalls, finds one on the map, and takes them out again."""

import csv
import io
from decimal import Decimal
from pathlib import Path

from playwright.sync_api import expect

SAMPLES = Path(__file__).parents[1] / "data" / "imports"


def facts(text):
    """The six columns of the clean sample, with its numbers as numbers."""
    return [
        (
            *(row["id"], row["receiving_water"], row["last_screened"]),
            *(Decimal(row[name]) for name in ("latitude", "longitude", "diameter_in")),
        )
        for row in csv.DictReader(io.StringIO(text))
    ]


def test_a_file_is_imported_found_on_the_map_and_exported_unchanged(visit, faults, clerk):
    desk = visit(clerk)
    desk.menu("Reports")
    desk.follow("Imports")
    desk.follow("Import outfalls")
    desk.field("File").set_input_files(SAMPLES / "outfalls-excel-windows.csv")
    desk.press("Upload and preview")
    desk.sees("Ready to import", "Bülow ditch, north")
    desk.press("Import the outfalls")
    desk.follow("See the map")

    desk.main.get_by_role("button", name="Outfall OF-3").click()
    popup = desk.main.locator(".leaflet-popup")
    expect(popup).to_contain_text("Bülow ditch, north")
    desk.follow("Outfall OF-3")
    desk.sees("Bülow ditch, north", "48 in")

    desk.follow("Outfalls")
    exported = desk.download("CSV").decode("utf-8-sig")
    assert sorted(facts(exported)) == facts((SAMPLES / "outfalls.csv").read_text("utf-8"))
    assert faults == []
