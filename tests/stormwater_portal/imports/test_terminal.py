"""Nothing in a file can give orders to the terminal of whoever imports it."""

import pytest
from openpyxl import Workbook

from tests.stormwater_portal.imports.loading import load, refused, saved

pytestmark = pytest.mark.usefixtures("db", "on")

CLEAR, SHOWN = "\x1b[2J", "\ufffd[2J"


def test_a_heading_that_is_not_used_is_listed_without_its_control_characters(tmp_path):
    said = load("outfalls", saved(tmp_path, f"id,diameter_in,{CLEAR}Painted", "A-1,24,red"))
    assert f"Not used: {SHOWN}Painted." in said
    assert "\x1b" not in said


def test_so_is_a_changed_cell(tmp_path):
    load("outfalls", saved(tmp_path, "id,receiving_water", "A-1,Creek"))
    said = load("outfalls", saved(tmp_path, "id,receiving_water", f"A-1,{CLEAR}River"))
    assert f"Creek -> {SHOWN}River" in said
    assert "\x1b" not in said


def test_so_is_a_cell_that_is_refused(tmp_path):
    said = refused("outfalls", saved(tmp_path, "id,diameter_in", f"A-1,{CLEAR}wide"))
    assert f"{SHOWN}wide" in said
    assert "\x1b" not in said


def test_so_is_a_sheets_name_when_the_whole_file_is_refused(tmp_path):
    book = Workbook()
    book.active.title = "\x9b2JPipes"  # XML cannot hold the escape, but can hold its 8-bit form.
    for sheet in (book.active, book.create_sheet("Ditches")):
        sheet.append(["id"])
        sheet.append(["A-1"])
    book.save(path := tmp_path / "book.xlsx")
    said = refused("outfalls", path, "--sheet", "Outfalls")
    assert "\ufffd2JPipes" in said
    assert "\x9b" not in said
