import json
from datetime import date
from decimal import Decimal

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from casework.cases.succession import Successor
from casework.land import lookup, owners
from casework.land.models import Ownership
from casework.notices.models import Email, Notice
from casework.parcels.models import Parcel
from stormwater_portal.imports.kinds import KINDS, parcels
from stormwater_portal.imports.kinds.owners import same_name
from stormwater_portal.imports.models import FoundOwner
from tests.pages import carried, text
from tests.permits import building
from tests.stormwater_portal.imports.forms_of import FORMS, write_form
from tests.stormwater_portal.imports.loading import exported, load, press, refused, saved, upload

pytestmark = [pytest.mark.usefixtures("db", "on"), pytest.mark.on_postgresql]

CLEAN = """
number,owner,second_owner,owner_address,address,area_ac,latitude,longitude
00024000001,Zoë Example,Sam Example,"PO Box 1, Example",1 Mill Rd,1.25,43.781234,-87.771111
59024-000002,Example Farms LLC,,,,40,43.790502,-87.752345
ROW,,,,,,43.79,-87.75
"""
STATEWIDE = "PARCELID,TAXPARCELID,OWNERNME1,OWNERNME2,PSTLADRESS,SITEADRESS,PLACENAME,DEEDACRES"


def owner_file(folder, name, address="PO Box 9", number="59024000777"):
    return saved(folder, "parcelid,ownernme1,pstladress", f'{number},"{name}",{address}')


def chain():
    return list(Ownership.objects.values_list("name", "address", "since", "until"))


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_file_gives_the_same_parcels(form, tmp_path):
    path = write_form(form, tmp_path, CLEAN, KINDS["parcels"].columns)
    assert "2 added, 0 changed, 0 unchanged, 1 skipped" in load("parcels", path)
    assert [list(row.values()) for row in exported("parcels")] == [
        [
            *("00024000001", "1 Mill Rd", "", "1.25", "Zoë Example & Sam Example"),
            *("PO Box 1, Example", "43.781234", "-87.771111", None),
        ],
        ["59024000002", "", "", "40", "Example Farms LLC", "", "43.790502", "-87.752345", None],
    ]
    assert "0 added, 0 changed, 2 unchanged" in load("parcels", path)


def test_the_statewide_layer_loads_as_published_and_its_export_comes_back(tmp_path):
    Parcel.objects.create(number="59024000003", retired_on=date(2026, 1, 1))
    Parcel.objects.create(number="59024000004", address="4 Mill Rd", area_sf=Decimal("12345.6"))
    piece = "59024000001,,PAT EXAMPLE,,PO BOX 1,1 MILL RD,TOWN OF EXAMPLE,2.5"
    labels = [f"{label},,,,,,," for label in ("ROW", "ROW", "GAP", "HYDRO", "NO PIN", "ROW 12")]
    others = "59024000003,,A,,,3 MILL RD,,", "59024000004,,NOT AVAILABLE,,,,TOWN OF EXAMPLE,0"
    said = load("parcels", saved(tmp_path, STATEWIDE, piece, *labels, piece, *others))
    assert "Skipped 6 rows: a label" in said
    assert "Skipped 1 row: a further piece" in said
    assert "Skipped 1 row: a retired number" in said
    assert list(Parcel.objects.values_list("address", "municipality", "area_sf", "retired_on")) == [
        ("1 MILL RD", "TOWN OF EXAMPLE", 108_900, None),
        ("", "", None, date(2026, 1, 1)),
        ("4 Mill Rd", "TOWN OF EXAMPLE", Decimal("12345.6"), None),
    ]
    assert chain() == [("PAT EXAMPLE", "PO BOX 1", None, None)]

    call_command("export_records", "parcels", output=str(path := tmp_path / "parcels.csv"))
    assert "0 added, 0 changed, 2 unchanged" in load("parcels", path)


@pytest.mark.parametrize("singly", [0, 100])
def test_search_follows_each_file(singly, tmp_path, monkeypatch):
    monkeypatch.setattr(parcels, "MOST_INDEXED_SINGLY", singly)

    def finds(words):
        return lookup.matching(words, as_staff=True).exists()

    header = "parcelid,siteadress,ownernme1,pstladress"
    load("parcels", saved(tmp_path, header, "59024000001,1 MILL RD,ZOË ALDER,PO BOX 111"))
    assert finds("mill road zoe 111")
    load("parcels", saved(tmp_path, header, "59024000001,1 POND LN,ZOË ALDER,PO BOX 222"))
    assert [finds(words) for words in ("pond lane zoe 222", "mill", "111")] == [True, False, False]
    load("parcels", saved(tmp_path, header, "59024000001,1 POND LN,BO BIRCH,PO BOX 222"))
    assert (finds("birch"), finds("alder")) == (True, False)
    Parcel.objects.create(number="59024000002", address="2 Cedar Ct")
    assert finds("cedar")


def test_rows_that_disagree_about_a_parcel_are_both_named(tmp_path):
    path = saved(tmp_path, "PARCELID,OWNERNME1", "59024000001,A", "59024-000001,B", '"12,13",C')
    said = refused("parcels", path)
    assert "Row 3, column OWNERNME1 (owner): Parcel 59024000001 is also in row 2" in said
    assert "Row 4, column PARCELID (number): “12,13” is not one parcel number." in said
    assert not Parcel.objects.exists()


def test_the_pieces_of_a_parcel_make_one_outline(tmp_path):
    def square(west):
        east = round(west + 0.001, 3)
        return [[west, 43.78], [east, 43.78], [east, 43.781], [west, 43.781], [west, 43.78]]

    features = [
        {
            "type": "Feature",
            "properties": {"PARCELID": "59024000001"},
            "geometry": {"type": "Polygon", "coordinates": [square(west)]},
        }
        for west in (-87.77, -87.76, -87.77)
    ]
    layer = json.dumps({"type": "FeatureCollection", "features": features})
    path = saved(tmp_path, layer, name="parcels.geojson")
    load("parcels", path)
    outline = Parcel.objects.get().outline
    assert outline["type"] == "MultiPolygon"
    assert [min(x for x, _ in rings[0]) for rings in outline["coordinates"]] == [-87.77, -87.76]
    assert "1 unchanged" in load("parcels", path)


def test_queries_do_not_grow_with_the_rows(tmp_path):
    def queries(first, count):
        lines = (f"59024{n:06d},Owner {n}" for n in range(first, first + count))
        with CaptureQueriesContext(connection) as made:
            load("parcels", saved(tmp_path, "parcel,owner", *lines))
        return len(made)

    queries(0, 1)
    assert queries(100, 3) == queries(200, 300)
    assert Ownership.objects.filter(parcel__number="59024000499", name="Owner 499").exists()


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("John A. Smith", "SMITH, JOHN A", True),
        ("John and Mary Smith", "SMITH JOHN & SMITH MARY", True),
        ("Acme, L.L.C.", "ACME LLC", True),
        ("Zoë O'Brien", "ZOE O BRIEN", True),
        ("John Smith", "John Smith Jr", False),
        ("John & Mary Smith", "Mary Smith", False),
        ("Lot 1 LLC", "Lot 2 LLC", False),
    ],
)
def test_case_punctuation_and_order_do_not_make_another_owner(one, other, same):
    assert same_name(one, other) is same


def test_with_no_case_on_the_land_the_record_follows_the_file(tmp_path, on, clerk):
    load("parcels", owner_file(tmp_path, "Pat Example", "PO Box 1"))
    assert "1 unchanged" in load("parcels", owner_file(tmp_path, "EXAMPLE, PAT", "P.O. BOX 1"))
    assert "1 unchanged" in load("parcels", owner_file(tmp_path, "", ""))
    assert "PO Box 1 -> PO Box 2" in load(
        "parcels", owner_file(tmp_path, "Pat Example", "PO Box 2")
    )
    assert "Pat Example -> Lee Buyer" in load("parcels", owner_file(tmp_path, "Lee Buyer"))
    today = date(2027, 3, 1)
    assert chain() == [
        ("Pat Example", "PO Box 2", None, today),
        ("Lee Buyer", "PO Box 9", today, None),
    ]

    on("2027-04-01")
    buyer = Successor("Kim Later", "7 Oak St")
    owners.record_owner(Parcel.objects.get(), clerk, successor=buyer, on=date(2027, 3, 20))
    assert "The file is behind" in load("parcels", owner_file(tmp_path, "Lee Buyer"))
    assert "which is kept" in load("parcels", owner_file(tmp_path, "Kim Later"))
    assert chain()[2:] == [("Kim Later", "7 Oak St", date(2027, 3, 20), None)]


def test_the_sale_of_a_practice_waits_for_staff_and_sends_nothing(tmp_path, director, as_user):
    pond = building.older_practice(director)
    keeper, client = pond.addressee.name, as_user(director)
    load("parcels", owner_file(tmp_path, keeper.upper()))
    sent = Notice.objects.count(), Email.objects.count()

    said = load("parcels", owner_file(tmp_path, "Lee Buyer"), "--dry-run")
    assert f"Parcel 59024000777: {keeper.upper()} -> Lee Buyer (practice {pond.number}" in said
    assert not FoundOwner.objects.exists()
    preview = upload(client, "parcels", "parcel,owner,owner_address", "59024000777,Lee Buyer,Box 9")
    for page in (preview, press(client, preview, "import")):
        assert f"59024000777{keeper.upper()}Lee Buyer{pond.number}" in text(page)
    load("parcels", owner_file(tmp_path, "BUYER LEE"))
    assert (pond.addressee.name, Ownership.objects.count()) == (keeper, 1)
    assert (Notice.objects.count(), Email.objects.count()) == sent
    assert "Record or dismiss 1 change of owner" in text(client.get(reverse("dashboard")))

    url = reverse("record_found_owner", args=[FoundOwner.objects.get().pk])
    assert url in client.get(reverse("found_owners")).content.decode()
    form = client.get(url)
    typed = {name: form.context["form"][name].value() for name in ("name", "address")}
    letters = client.post(url, carried(form) | typed | {"on": "03/01/2027"})
    done = client.post(url, carried(letters) | {"step": "confirm"}, follow=True)
    assert "None is waiting" in text(done)
    assert (pond.addressee.name, pond.addressee.address) == ("Lee Buyer", "Box 9")
    assert Notice.objects.count() > sent[0]
    assert "change of owner" not in text(client.get(reverse("dashboard")))


def test_a_dismissed_change_is_not_raised_again_but_another_is(tmp_path, director, as_user):
    pond = building.older_practice(director)
    keeper, client = pond.addressee.name, as_user(director)

    def dismiss():
        client.post(reverse("dismiss_found_owner", args=[FoundOwner.objects.waiting().get().pk]))

    assert f"{keeper}" in load("parcels", owner_file(tmp_path, "Lee Buyer"))
    assert chain() == []
    dismiss()
    assert chain() == [("Lee Buyer", "PO Box 9", None, None)]

    assert "have changed" in load("parcels", owner_file(tmp_path, "Lee Buyer Trust"))
    dismiss()
    assert "have changed" not in load("parcels", owner_file(tmp_path, "Lee Buyer Trust"))
    assert "have changed" in load("parcels", owner_file(tmp_path, "Kim Later"))
    assert FoundOwner.objects.waiting().get().name == "Kim Later"
    load("parcels", owner_file(tmp_path, "Lee Buyer"))  # The county corrected itself.
    assert not FoundOwner.objects.waiting().exists()
    assert (pond.addressee.name, Ownership.objects.count()) == (keeper, 1)
