import csv
import io

import pytest
from django.urls import reverse

from casework.land import lookup, outlines
from casework.parcels.models import Parcel
from permits.applications.actions import filing
from tests import builders
from tests.casework.land import plats
from tests.enforcement.violations.steps import opened
from tests.pages import text

OURS, RURAL, THEIRS, BARE = (f"5902400010{serial}" for serial in range(4))


@pytest.fixture
def county(db):
    def add(number, address, latitude, **more):
        Parcel.objects.create(
            number=number, address=address, latitude=latitude, longitude="-87.77", **more
        )

    add(OURS, "2210 N 40TH ST", "43.78", municipality="TOWN OF SHEBOYGAN", area_sf=20_000)
    add(RURAL, "N6120 Rinse Road", "43.785", area_sf=1_742_400)
    add(THEIRS, "15 S. 40th St.", "43.784", municipality="CITY OF SHEBOYGAN", area_sf=9_000)
    Parcel.objects.create(number=BARE)


def test_an_address_is_found_however_it_is_spelled_and_owners_only_by_staff(
    county, on, clerk, applicant, as_user
):
    plats.sell(OURS, clerk, "Olive Owner")
    expected = {
        "N 40th Street": [OURS],
        "2210 north 40th st.": [OURS],
        "40th": [THEIRS, OURS],
        "South 40": [THEIRS],
        "6120 rinse rd": [RURAL],
        "N 6120 Rin": [RURAL],
        "59024-000101": [RURAL],
        "2210 S 40th": [],
        "15": [THEIRS],
        "N 61": [RURAL],
        "Olive": [],
        BARE: [],
        "%": [],
        "\0": [],
    }
    found = {q: [p.number for p in lookup.suggest(q, as_staff=False).parcels] for q in expected}
    assert found == expected
    url = reverse("parcel_lookup")
    assert OURS in text(as_user(clerk).get(url, {"q": "olive"}))
    assert OURS not in text(as_user(applicant).get(url, {"q": "olive"}))
    chosen = text(as_user(applicant).get(url, {"chosen": f"{OURS}, 77"}))
    assert "2210 N 40TH ST" in chosen
    assert "Parcel 77 may be outside" in chosen
    assert "Olive" not in chosen

    file = as_user(clerk).get(reverse("parcels"), {"q": "north 40th", "format": "csv"}).text
    assert [row[0] for row in csv.reader(io.StringIO(file))][1:] == [OURS]


def test_search_follows_every_change_to_a_parcel_and_its_owner(county, on, clerk, as_user):
    def found(typed):
        return [parcel.number for parcel in lookup.matching(typed, as_staff=True)]

    plats.sell(OURS, clerk, "Olive Owner")
    edit = reverse("parcel_address", args=[Parcel.objects.get(number=OURS).pk])
    as_user(clerk).post(edit, {"address": "7 Stoney Lane"})
    assert (found("stoney ln olive"), found("2210")) == ([OURS], [])
    assert lookup.suggest("7 St", as_staff=False).parcels[0].number == OURS
    on("2027-03-08")
    plats.sell(OURS, clerk, "Béa Buyer")
    assert (found("bea buyer"), found("olive")) == ([OURS], [])
    plats.renumber(clerk, [OURS], plats.lots(1, 2))
    assert found("buyer") == plats.lots(1, 2)


@pytest.mark.parametrize(
    ("municipality", "elsewhere"),
    [
        *((ours, False) for ours in ("TOWN OF SHEBOYGAN", "T. Sheboygan", "Sheboygan", "", "024")),
        *((other, True) for other in ("C SHEBOYGAN", "Town of Sheboygan Falls", "Kohler")),
    ],
)
def test_a_county_names_a_municipality_in_many_ways(municipality, elsewhere):
    assert lookup.is_elsewhere(municipality, name="Town of Sheboygan", body="Town") is elsewhere


def test_outlines_are_those_in_view_with_any_farm_that_may_reach_into_it(
    county, client, monkeypatch
):
    def get(bbox):
        return client.get(reverse("parcel_outlines"), {"bbox": bbox})

    near = get("-87.771,43.779,-87.769,43.781").json()
    assert [feature["properties"]["number"] for feature in near["features"]] == [OURS, RURAL]
    assert not near["crowded"]
    monkeypatch.setattr(outlines, "MOST", 2)
    everywhere = get("-180,-90,180,90").json()
    assert (len(everywhere["features"]), everywhere["crowded"]) == (2, True)
    assert {get(bad).status_code for bad in ("", "1,2,3", "nan,1,2,3", "3,1,2,4")} == {400}


def test_parcels_are_picked_without_a_script_and_a_neighbors_is_pointed_out(
    county, on, applicant, as_user
):
    draft = builders.draft(applicant)
    client, url = as_user(applicant), reverse("site", args=[draft.uuid])

    def typed(**posted):
        form = client.post(url, posted).context["form"]
        assert not form.errors
        return form["parcel_numbers"].value(), form["address"].value()

    for button in ("find", "enter"):
        assert "2210 N 40TH ST" in text(client.post(url, {"sought": "n 40th street", button: ""}))
    assert typed(pick=OURS, address="") == (OURS, "2210 N 40TH ST")
    assert typed(pick=RURAL, parcel_numbers=OURS, address="Lot 2") == (f"{OURS}, {RURAL}", "Lot 2")
    assert typed(pick=OURS, parcel_numbers=OURS)[0] == OURS
    assert typed(drop=OURS, parcel_numbers=f"{OURS}, {RURAL}")[0] == RURAL
    assert draft.submittals.get().parcel_numbers == [plats.FARM]

    answers = {"parcel_numbers": f"{THEIRS}, 59024999999", "address": "Lot 2", "enter": ""}
    tasks = text(client.post(url, answers, follow=True))
    assert f"The county lists parcel {THEIRS} under “CITY OF SHEBOYGAN”" in tasks
    assert draft.submittals.get().parcel_numbers == [THEIRS, "59024999999"]


def test_a_lots_page_has_what_happened_under_its_earlier_number(
    on, applicant, clerk, director, as_user
):
    withdrawn = builders.filed(applicant)
    filing.withdraw(withdrawn, applicant, reason="We changed our minds.")
    plats.sell(plats.FARM, clerk, "Fern Farmer")
    on("2027-03-08")
    plats.renumber(clerk, [plats.FARM], [plats.FARM, plats.lot(1)])
    on("2027-03-15")
    plats.renumber(clerk, [plats.lot(1)], plats.lots(2, 3))
    on("2027-03-22")
    here = opened(director, parcels=plats.typed([plats.lot(2)]))
    next_door = opened(director, parcels=plats.typed([plats.FARM]))

    page = as_user(clerk).get(plats.parcel(plats.lot(2)).get_absolute_url())
    assert [case.number for case in page.context["cases"]] == [here.number]
    assert [case.number for case in page.context["earlier_cases"]] == [withdrawn.number]
    assert next_door.number not in text(page)
    assert "Fern Farmer became the owner." in text(page)
    days = [event.on.day for event in page.context["timeline"]]
    assert list(dict.fromkeys(days)) == [22, 15, 8, 1]
