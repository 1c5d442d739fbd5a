"""Files under an office's own headings. Each test starts on March 1, 2027."""

from datetime import date
from decimal import Decimal

import pytest

from casework.land.owners import owner_of
from casework.parcels.models import Parcel
from idde.outfalls.models import Outfall
from stormwater_portal.imports.kinds import KINDS
from stormwater_portal.imports.reading.headers import match
from tests.stormwater_portal.imports.loading import exported, load, refused, saved

LOG = (
    "Permit #,Applicant,Address,City,State,Zip,Date Issued,Status,Date Closed",
    "18-014,Pat Example,PO Box 1,Exampleton,WI,53000,5/14/18,Complete,11/20/18",
    "26-003,Sam Sample,2 Far Rd,Elsewhere,IL,60000,3/2/26,Complete,",
)


@pytest.mark.parametrize(
    ("kind", "headers", "expected"),
    [
        (
            "permits",
            "Status,Owner Address,City,State",
            "state mailing_address mailing_city mailing_state",
        ),
        ("permits", "Mailing Address,Site Address,City,State,Zip", "mailing_address address - - -"),
        ("permits", "Project,Address,City,State,Zip", "name address - - -"),
        ("parcels", "Mail Addr,PROP_ADDR,City,Zip", "owner_address - - -"),
        ("permits", "Address,State", "address state"),
        (
            "practices",
            "Owner,Address,ST,ZIP",
            "responsible_party mailing_address mailing_state mailing_zip",
        ),
        (
            "parcels",
            "PSTLADRESS,SITEADRESS,STREETNAME,ZIPCODE,STATE",
            "owner_address address - - -",
        ),
        ("guarantees", "Amount,Balance as of 12/31/26", "- amount"),
        ("guarantees", "Amount,Amount Held", "- amount"),
    ],
)
def test_a_heading_is_read_by_those_around_it(kind, headers, expected):
    headers = headers.split(",")
    names = {at: name for name, at in match(headers, KINDS[kind].columns).mapping.items()}
    assert [names.get(at, "-") for at in range(len(headers))] == expected.split()


def test_a_ledger_brings_in_only_what_is_still_held(db, on, tmp_path):
    assert "Row 3, column Status (state): It is taken to await its final" in load(
        "permits", saved(tmp_path, *LOG)
    )
    assert [(row["state"], row["mailing_address"]) for row in exported("permits")] == [
        ("closed", "PO Box 1\nExampleton, WI 53000"),
        ("completed", "2 Far Rd\nElsewhere, IL 60000"),
    ]
    ledger = (
        "Permit #,Type,Received,Amount,Released,Status,Other",
        "18-014,Cash,5/10/18,3000,10/1/19,Released,3000",
        "26-003,Cash,3/1/26,5000,$1000,Open,4000",
        "26-003,Cash,3/2/26,700,,Partly released,200",
        "26-003,Cash,3/3/26,90,$0.00,Open,90",
    )
    said = refused("guarantees", saved(tmp_path, *ledger))
    assert "Row 3, column Released: “$1000” says that some or all of $5,000" in said
    assert "Row 4, column Status: “Partly released”" in said
    assert "has 2 problems" in said
    load("guarantees", saved(tmp_path, ledger[0].replace("Other", "Balance"), *ledger[1:]))
    assert sorted(Decimal(row["amount"]) for row in exported("guarantees")) == [90, 200, 4000]


def test_a_county_table_keeps_whole_addresses_and_shapes_and_doubts_its_areas(db, on, tmp_path):
    square = "-87.8 43.76,-87.798 43.76,-87.798 43.762,-87.8 43.762,-87.8 43.76"
    lines = (
        "Tax Key,Owner,Mailing Address,City,State,Zip,WKT,Area",
        f'59024100101,Pat Example,PO Box 1,Exampleton,MA,01000,"POLYGON (({square}))",54450',
    )
    said = refused("parcels", saved(tmp_path, *lines, "59024100102,,,,,,POLYGON ((1,1"))
    assert "Row 2, column Area (area_ac): “54450” is too many acres" in said
    assert "Row 3, column WKT (longitude): The shape is damaged" in said
    load("parcels", saved(tmp_path, f"{lines[0]} (sq ft)", lines[1]))
    parcel = Parcel.objects.get()
    assert owner_of(parcel).address == "PO Box 1, Exampleton, MA 01000"
    assert (parcel.area_sf, parcel.latitude) == (54450, Decimal("43.761"))
    assert parcel.outline["type"] == "Polygon"
    clockwise = lines[1].replace(square, ",".join(reversed(square.split(","))))
    assert "1 unchanged" in load("parcels", saved(tmp_path, f"{lines[0]} (sq ft)", clockwise))


def test_an_abandoned_outfall_is_retired_once(db, on, tmp_path):
    file = saved(tmp_path, "Outfall #,Status", "A1,Flowing", "A2,ABANDONED")
    load("outfalls", file)
    on("2027-04-01")
    assert "2 unchanged" in load("outfalls", file)
    retired = dict(Outfall.objects.values_list("code", "retired_on"))
    assert retired == {"A1": None, "A2": date(2027, 3, 1)}
