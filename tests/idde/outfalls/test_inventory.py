import json
from datetime import date
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse
from django.utils import timezone

from idde.outfalls import actions
from idde.outfalls.models import Outfall
from standards.places import Place
from stormwater_portal.dashboard.agenda import Agenda
from tests.idde.outfalls import steps
from tests.pages import text

PRIORITY = {"priority": True, "priority_reason": "Old sewers"}


def chores(user):
    found = Agenda(user, timezone.localdate()).chores()
    return [chore.text for chore in found if chore.text.startswith("Screen")]


def test_a_priority_outfall_is_overdue_only_after_its_anniversary(on, reviewer, clerk, as_user):
    steps.outfall(clerk, screened_before=date(2026, 7, 4), **PRIORITY)
    steps.outfall(clerk, "Small", diameter_in=None)
    on("2027-04-04")
    assert chores(reviewer) == []
    on("2027-04-05")  # 25 + 31 + 30 + 4 = 90 days before.
    assert chores(reviewer) == ["Screen 1 outfall in dry weather"]
    on("2027-07-04 23:59")
    assert chores(reviewer) == ["Screen 1 outfall in dry weather"]
    on("2027-07-05 00:01")
    assert chores(reviewer) == ["Screen 1 outfall in dry weather (1 overdue)"]
    assert chores(clerk) == []
    assert reverse("outfalls_due") in as_user(reviewer).get(reverse("dashboard")).text


def test_only_a_standing_dry_weather_screening_moves_the_due_date(on, reviewer):
    outfall = steps.outfall(reviewer, screened_before=date(2022, 2, 1))
    steps.screened(outfall, reviewer, dry_hours=47)
    assert steps.reread(outfall).next_due == date(2027, 2, 1)
    dry = steps.screened(outfall, reviewer, dry_hours=48)
    steps.screened(outfall, reviewer, screened_on=date(2025, 6, 2))
    assert steps.reread(outfall).next_due == date(2032, 3, 1)
    actions.strike(dry, reviewer, reason="Wrong outfall.")
    assert steps.reread(outfall).next_due == date(2030, 6, 2)


def test_staff_add_edit_retire_and_restore_an_outfall(on, clerk, as_user):
    client = as_user(clerk)
    typed = {"code": "PR-1", "place": "43.78, -87.77", "drainage_sf": "2", "industrial": "on"}
    page = text(client.post(reverse("add_outfall"), typed, follow=True))
    assert "Major Outfall PR-1" in page
    assert "Screening is due now" in page
    for wrong, message in [
        ({"code": "pr-1"}, "already has the ID pr-1"),
        ({"priority": "on"}, "Say why it is a priority"),
        ({"screened_before": "3/2/2027"}, "is in the future"),
    ]:
        assert message in text(client.post(reverse("add_outfall"), {"code": "PR-2"} | wrong))

    pk = Outfall.objects.get().pk
    assert 'value="43.78, -87.77"' in client.get(reverse("edit_outfall", args=[pk])).text
    client.post(reverse("retire_outfall", args=[pk]), {"reason": "Sealed."})
    assert "None is due" in text(client.get(reverse("outfalls_due")))
    assert "PR-1 Major Retired" in text(client.get(reverse("outfalls"), {"show": "retired"}))
    client.post(reverse("restore_outfall", args=[pk]))
    client.post(reverse("edit_outfall", args=[pk]), typed | {"drainage_sf": "1.9"})
    assert "PR-1" in text(client.get(reverse("outfalls"), {"q": "pr"}))
    assert "No outfall matches" in text(client.get(reverse("outfalls"), {"show": "major"}))


def test_those_due_can_be_put_nearest_first(on, reviewer, as_user):
    steps.outfall(reviewer, "A-nowhere", place=None)
    steps.outfall(reviewer, "B-far", place=Place.read("43.8, -87.77"))
    steps.outfall(reviewer, "C-near")
    page = text(as_user(reviewer).get(reverse("outfalls_due"), {"near": "43.7812, -87.7705"}))
    assert page.index("C-near Major 360 feet") < page.index("B-far") < page.index("A-nowhere")


def exported(kind, format_):
    call_command("export_records", kind, "--format", format_, stdout=(out := StringIO()))
    return json.loads(out.getvalue())


@pytest.mark.on_postgresql
def test_the_inventory_is_exported_by_command_and_from_its_page(on, reviewer, as_user):
    steps.screened(steps.outfall(reviewer), reviewer)
    steps.outfall(reviewer, "Z-1", place=None, diameter_in=None, receiving_water="=1+1")
    assert dict(list(exported("outfalls", "json")[0].items())[:6]) == {
        "id": "PR-014",
        "latitude": "43.782200",
        "longitude": "-87.770500",
        "diameter_in": "36",
        "receiving_water": "Pigeon River",
        "last_screened": "2027-03-01",
    }
    geometries = [feature["geometry"] for feature in exported("outfalls", "geojson")["features"]]
    assert geometries == [{"type": "Point", "coordinates": [-87.7705, 43.7822]}, None]
    with pytest.raises(CommandError, match="not for ledger"):
        exported("ledger", "geojson")
    client, url = as_user(reviewer), reverse("export_outfalls")
    assert "Z-1,,,,'=1+1," in client.get(url).text
    assert client.get(url, {"format": "xlsx"}).content.startswith(b"PK")
    assert client.get(url, {"format": "pdf"}).status_code == 404


def test_a_csv_says_true_and_false(on, clerk, as_user):
    steps.outfall(clerk)
    assert b",false,true,false," in as_user(clerk).get(reverse("export_outfalls")).getvalue()
