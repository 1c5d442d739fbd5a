"""A pond's table is read however a spreadsheet or a report wrote it, or refused by its row."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from permits.plans.drainage import pasted
from permits.plans.drainage.columns import RATING, STAGE_AREA
from standards.reading import InputError

# Half an acre and an acre.
AREAS = [[700, 21_780], [701.5, 43_560]]
RATED = [[700, 0, 0], [701, 21_780, 1.5]]


@pytest.mark.parametrize(
    "text",
    [
        "700\t21780\n701.5\t43560",
        "700\t21,780\r\n\r\n\t\r\n701.50\t43,560.00\r\n",
        "700,21780\n701.5,43560",
        "700, 21,780\n701.5, 43,560",
        '"700","21,780"\n"701.5","43,560"',
        '700, "21,780"\n701.5, "43,560"',
        "700;21 780\n701.5;43\u00a0560",
        "  700    21,780\n  701.5  43,560",
        "700\t21780\n701.5 43560",
        "701.5\t43560\n700\t21780",
        "700\t2.178E+04\n701.5\t4.356E+04",
        "\t700\t\t21780\t\n\t701.5\t\t43560\t",
        "700 ft 0.5 ac\n701.5 ft 43,560 sq ft",
        "700'\t21,780 ft²\n701.5'\t1 acre",
        "\ufeffPond 1, revised 3/5/2027\n\nElevation\tArea (acres)\n700\t0.5\n701.5\t1",
        "Pond 1 on 12 acres\nElev. (ft) Surface area (sq ft)\n700 21,780\n701.5 43,560",
        "Project\t1042\nStage\tArea\nft\tac\n700\t.5\n701.5\t1",
        '"Elevation\n(ft)"\t"Area\n(acres)"\n700\t.5\n701.5\t1',
        "area_ac,elev_ft\n0.5,700\n1,701.5",
        "Note\tDepth\tElevation\tArea (ac)\tArea (sf)\n"
        "Pool\t0\t700\t0.5\t21780\n\t1\t701.5\t1\t43560",
        "Elevation  Surf.Area  Inc.Store  Cum.Store\n"
        "(feet)  (acres)  (acre-feet)  (acre-feet)\n700.00 0.500 0.000 0.000\n701.50 1.000 1.1 1.1",
        "| Elevation | Area |\n|---|---|\n| 700 | 21780 |\n| 701.5 | 43560 |",
        "700\t21780\n701.5\t43560\nFrom sheet C4",
    ],
)
def test_stage_area_is_read_however_it_was_written(text):
    assert pasted.read(text, STAGE_AREA) == AREAS


@pytest.mark.parametrize(
    "text",
    [
        "700 0 0\n701 21,780 1.5",
        "Stage,Storage (ac-ft),Discharge (cfs)\n700,0,0\n701,0.5,1.5",
        "Stage\tOutflow (ft³/s)\tVolume (acre feet)\n701\t1.5\t.5\n700\t0\t0",
        "Elev;Inc. storage;Cum. storage;Weir flow;Total flow\n700;0;0;0;0\n701;9;21780;1;1.5",
    ],
)
def test_rating_is_read_however_it_was_written(text):
    assert pasted.read(text, RATING) == RATED


@pytest.mark.parametrize("header", ["", "Stage\tStorage\tDischarge\tExfiltration (cfs)\n"])
def test_rating_may_have_an_infiltration_column(header):
    rows = pasted.read(f"{header}700\t0\t0\t0\n701\t900\t1\t.2", RATING)
    assert rows == [[700, 0, 0, 0], [701, 900, 1, 0.2]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "at least two rows"),
        pytest.param("700 900 " * 200, "Row 1 is too long", id="one long line"),
        ("Elevation\tArea\n700\t900", "at least two rows"),
        ("700,21,780\n701,43,560", "Row 1 has 3 cells"),
        ("Elev,Area\n700,21,780\n701,43,560", "Row 2 has 3 cells, but row 1 has 2"),
        ("700\t900\t0\n701\t950\t925", "add a header row"),
        ("700,5;900\n701,5;950", "Row 1: the elevation “700,5” is unclear"),
        ("700;18.000\n701;21.500", "Row 1: the area “18.000” is unclear"),
        ("Elev;Area (sf)\n700;180.000\n701;215.500", "Row 2: the area “180.000” is unclear"),
        ("700\t0.5\n701\t1", "may be in acres"),
        ("700\t0.5 ac\n701\t900", "Row 2 has no unit"),
        ("Areas in acres\n700\t120\n701\t150", "Row 1 mentions a unit"),
        ("Elev (m)\tArea\n213\t900\n214\t950", "Row 1 gives the elevation in “m.”"),
        ("Elev\tArea (1000 sf)\n700\t900\n701\t950", "Row 1 gives the area in"),
        ("Elev\tArea (ac-ft)\n700\t900\n701\t950", "Row 1 gives the area in “acre-feet.”"),
        ("Elev\tStorage\n700\t900\n701\t950", "no heading for the area column"),
        ("Elev\tArea A\tArea B\n700\t900\t1\n701\t950\t2", "more than one area column"),
        ("700\t9OO\n701\t950\n702\t990", "Row 1: the area “9OO” is not a number"),
        ("7OO\t900\n701\t950\n702\t990", "Row 1: the elevation “7OO” is not a number"),
        ("bottom\t900\n701\t950\n702\t990", "Row 1: the elevation “bottom” is not a number"),
        ("700 n/a\n701 950\n702 990", "Row 1: the area “n/a” is not a number"),
        ("Elev\tArea\n700\t#REF!\n701\t950\n702\t990", "Row 2: the area “#REF!”"),
        ("Elev\tArea\n700\t900\n701\t950\n#REF!\t#REF!", "Row 4: the elevation “#REF!”"),
        ("700\t900\n\n701\t\n702\t990", "Row 3 has no area"),
        ("700\t900\n701\t-950", "Row 2: the area “-950” cannot be negative"),
        ("700\t900\n700\t950", "Row 2 has the same elevation as row 1"),
        ("700\t900\n702\t950\n701\t990", "Row 3 is out of order with row 2"),
    ],
)
def test_doubtful_table_is_refused_with_the_row_and_the_cause(text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        pasted.read(text, STAGE_AREA)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("700,0,0\n701,21,780,1.5", "Row 2 has 4 cells"),
        ("Elev\tInc. volume\tQ\n700\t0\t0\n701\t900\t1", "no heading for the storage column"),
        ("Elev\tStorage\tQ\tInfiltration in/hr\n700\t0\t0\t1\n701\t900\t1\t1", "Give it in cfs"),
        ("700\t0\t0\n701\t900\t1\n702\t800\t2", "Row 3 stores less than row 2"),
        ("T\n702\t900\t1\n701\t800\t2\n700\t0\t0", "Row 2 has less discharge than row 3"),
    ],
)
def test_doubtful_rating_is_refused_with_the_row_and_the_cause(text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        pasted.read(text, RATING)


@given(st.sets(st.integers(-100_000, 3_000_000), min_size=2), st.floats(1000, 1e9))
def test_saved_table_reads_back_the_same(hundredths, area):
    rows = [[elevation / 100, area] for elevation in sorted(hundredths)]
    assert pasted.read(pasted.write(rows, STAGE_AREA), STAGE_AREA) == rows


@given(st.text("0123456789.,;|-e\"' \t\nacft()") | st.text())
def test_any_text_is_read_or_refused(text):
    try:
        assert len(pasted.read(text, STAGE_AREA)) >= 2
    except InputError:
        return


def test_a_total_discharge_that_includes_infiltration_is_never_taken_for_outflow():
    rows = "\n700\t0\t0\t0\t0\n701\t900\t3.5\t0.5\t3"
    table = pasted.read(f"Elevation\tStorage\tDischarge\tDiscarded\tPrimary{rows}", RATING)
    assert table[1] == [701, 900, 3, 0.5]
    with pytest.raises(InputError, match="more than one"):
        pasted.read(f"Elevation\tStorage\tTotal outflow\tDiscarded\tPrimary{rows}", RATING)
