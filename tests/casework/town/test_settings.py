from base64 import b64decode
from datetime import date
from io import BytesIO
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from casework.acts import time_to_appeal
from casework.people import roles
from casework.town.models import SettingsChange, Topic, Town
from casework.town.urls import urlpatterns
from tests.pages import carried, text

LETTERHEAD = {"department": "Public Works", "address": "1 Sample Road\r\nExampleton, WI"}


@pytest.fixture
def client(on, director, as_user):
    return as_user(director)


def picture(size=(1200, 600), kind="JPEG"):
    content, noise = BytesIO(), Random(0).randbytes(size[0] * size[1] * 3)
    Image.frombytes("RGB", size, noise).save(content, kind)
    return content.getvalue()


def set_letterhead(client, logo=None, **typed):
    files = {"logo": SimpleUploadedFile("seal.png", logo)} if logo else {}
    return client.post(reverse("settings_letterhead"), LETTERHEAD | files | typed)


def test_designee_can_reach_no_settings_page(on, director, reviewer, as_user):
    today = date(2027, 3, 1)
    roles.name_designee(director, designee=reviewer, starts_on=today, ends_on=today)
    client = as_user(reviewer)
    for route in urlpatterns:
        url = reverse(route.name, args=[1] * len(route.pattern.converters))
        assert (client.get(url).status_code, client.post(url).status_code) == (403, 403), url


@pytest.mark.parametrize("topic", Topic)
def test_every_topic_has_a_page_that_the_index_names(client, topic):
    assert topic.label in text(client.get(reverse("settings")))
    assert topic.label in text(client.get(reverse(f"settings_{topic}")))


@pytest.mark.parametrize("topic", [Topic.CALENDAR, Topic.FEES, Topic.APPEALS])
def test_placeholder_is_confirmed_once_in_the_directors_name(client, director, topic):
    assert "This is right as it stands" in text(client.get(reverse(f"settings_{topic}")))
    for _ in range(2):
        client.post(reverse(f"confirm_{topic}"))
    assert SettingsChange.objects.get(topic=topic).made_by == director
    assert "placeholder" not in text(client.get(reverse(f"settings_{topic}")))


@pytest.mark.parametrize("topic", [Topic.LETTERHEAD, Topic.PAYMENT, Topic.WETLAND_NOTICE])
def test_blank_setting_can_be_neither_confirmed_nor_saved(client, topic):
    client.post(reverse(f"confirm_{topic}"))
    page = client.post(reverse(f"settings_{topic}"), {"department": "Public Works"})
    assert "There is a problem" in text(page)
    assert topic in SettingsChange.unconfirmed()


def test_letterhead_is_saved_once_and_previewed(client):
    set_letterhead(client)
    page = text(client.get(set_letterhead(client).url))
    assert "Public Works 1 Sample Road, Exampleton, WI March 1, 2027" in page
    assert SettingsChange.objects.count() == 1


def test_logo_is_stored_as_a_small_png(client):
    set_letterhead(client, picture())
    kind, encoded = Town.get().logo.split(",")
    stored = Image.open(BytesIO(b64decode(encoded)))
    assert (kind, stored.format, stored.size) == ("data:image/png;base64", "PNG", (432, 216))
    assert len(encoded) < 150_000


def test_logo_stays_until_it_is_removed(client):
    set_letterhead(client, picture((20, 20)))
    set_letterhead(client, phone="920-555-0100")
    assert Town.get().logo
    set_letterhead(client, remove_logo="on")
    assert Town.get().logo == ""


def test_logo_is_kept_through_an_error_in_another_field(client):
    page = set_letterhead(client, picture((20, 20)), phone="555")
    assert Town.get().logo == ""
    set_letterhead(client, **carried(page))
    assert Town.get().logo.startswith("data:image/png")


@pytest.mark.parametrize(
    "content",
    [b"<svg/>", picture((50, 50), "PNG")[:900], picture((5, 5), "TIFF")],
    ids=["svg", "cut off", "tiff"],
)
def test_logo_is_judged_by_its_content(client, content):
    assert "Logo or seal: That file cannot be read" in text(set_letterhead(client, content))
    assert Town.get().address == ""


def test_logo_with_too_many_pixels_is_refused(client):
    content = BytesIO()
    Image.new("1", (7000, 7000)).save(content, "PNG")
    assert "too many pixels" in text(set_letterhead(client, content.getvalue()))


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("https://pay.example.org/town", "https://pay.example.org/town"),
        ("pay.example.org", "https://pay.example.org"),
        ("http://pay.example.org", ""),
        ("javascript:void(0)", ""),
    ],
)
def test_payment_link_must_be_https(client, typed, stored):
    posted = {"payment_instructions": "Mail a check.", "payment_url": typed}
    assert client.post(reverse("settings_payment"), posted).status_code == (302 if stored else 200)
    assert Town.get().payment_url == stored


def test_time_to_appeal_governs_later_decisions_only(client, under_review):
    earlier = time_to_appeal(under_review, date(2027, 3, 1))
    earlier.save()
    client.post(reverse("settings_appeals"), {"appeal_count": 10, "appeal_unit": "business_days"})
    earlier.refresh_from_db()
    assert earlier.due_on == date(2027, 3, 31)
    assert time_to_appeal(under_review, date(2027, 3, 1)).due_on == date(2027, 3, 15)
    assert "from 30 days to 10 business days" in text(client.get(reverse("settings")))


@pytest.mark.parametrize("count", ["0", "-1", "70000", "2.5", ""])
def test_time_to_appeal_is_a_plausible_whole_number(client, count):
    page = client.post(reverse("settings_appeals"), {"appeal_count": count, "appeal_unit": "days"})
    assert "How many:" in text(page)
    assert Town.get().appeal_count == 30


def test_wetland_notice_keeps_its_paragraphs(client):
    client.post(reverse("settings_wetland_notice"), {"wetland_notice": "ONE.\r\n\r\nTWO."})
    assert Town.get().wetland_notice == "ONE.\n\nTWO."
