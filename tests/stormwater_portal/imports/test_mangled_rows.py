"""Whatever a cell holds, a file is stored whole or refused with a cause."""

import csv
import io
from dataclasses import asdict

import pytest
from django.db import transaction
from hypothesis import given
from hypothesis import strategies as st

from stormwater_portal.imports.kinds import KINDS
from stormwater_portal.imports.models import Import
from stormwater_portal.imports.running import Choices
from tests.mangling import examples, odd_texts
from tests.stormwater_portal.imports import earlier_records
from tests.stormwater_portal.imports.loading import SHARED
from tests.stormwater_portal.imports.test_parcels import CLEAN

FILES = earlier_records.FILES | {
    "parcels": CLEAN,
    "outfalls": (SHARED / "outfalls.csv").read_text(encoding="utf-8"),
}


@st.composite
def mangled_rows(draw, kind):
    """A good file, in which a few cells hold something odd, an example, or another cell's text."""
    rows = list(csv.DictReader(io.StringIO(FILES[kind].strip())))
    cells = sorted({cell for row in rows for cell in row.values()})
    for _ in range(draw(st.integers(1, 3))):
        column = draw(st.sampled_from(KINDS[kind].columns))
        likely = ["", column.example, *column.choices, *(row.get(column.name, "") for row in rows)]
        cell = draw(odd_texts | st.sampled_from(likely) | st.sampled_from(cells))
        draw(st.sampled_from(rows))[column.name] = cell
    headings = dict.fromkeys(name for row in rows for name in row)
    writer = csv.DictWriter(content := io.StringIO(), headings)
    writer.writeheader()
    writer.writerows(rows)
    return content.getvalue()


@pytest.mark.both_databases
@pytest.mark.parametrize("kind", KINDS)
def test_mangled_rows_are_stored_or_refused_and_never_crash(on, director, tmp_path, kind):
    if kind in {"practices", "guarantees"}:
        earlier_records.load(tmp_path, "permits")

    @examples(10)
    @given(mangled_rows(kind), st.booleans())
    def attempt(content, over_the_good_file):
        with transaction.atomic():
            if over_the_good_file:
                assert not earlier_records.load(tmp_path, kind, FILES[kind]).problems
            before = earlier_records.exported(kind)
            report = earlier_records.load(tmp_path, kind, content)
            Import.objects.create(kind=kind, choices=asdict(Choices()), **report.to_keep())
            after = earlier_records.exported(kind)
            transaction.set_rollback(True)
        if report.problems:
            assert all(problem.cause for problem in report.problems)
            assert after == before
        else:
            assert len(after) == len(before) + report.added

    attempt()
