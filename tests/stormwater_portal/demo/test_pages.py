"""The demo's sign-in and outbox, which a real portal does not have."""

import re

import pytest
from django.urls import reverse

from casework.notices import outbox
from casework.people.models import User
from stormwater_portal.demo import building, cast, maintenance_stories
from tests import builders
from tests.pages import text

ACCOUNTS = ["applicant", "neighbor", "reviewer", "director", "clerk", "zoningboard", "townboard"]


@pytest.fixture
def demo_office(db):
    cast.open_accounts()
    cast.furnish_office()


def test_a_real_portal_has_no_demo_page(client, director):
    assert client.post(reverse("demo_sign_in"), {"account": "director"}).status_code == 404
    assert client.get(reverse("demo_outbox")).status_code == 404
    assert "demo" not in text(client.get(reverse("account_login"))).lower()


def test_each_account_is_one_click_from_sign_in_and_from_the_banner(client, demo_office):
    page = client.get(reverse("account_login"))
    for account in ACCOUNTS:
        offered = re.findall(r'name="account" value="(\w+)"', page.content.decode())
        assert sorted(offered) == sorted(ACCOUNTS)
        page = client.post(reverse("demo_sign_in"), {"account": account}, follow=True)
        assert page.context["user"].email == f"{account}@example.org"
        assert page.context["user"].works_for_town == (account in {"reviewer", "director", "clerk"})


def test_one_click_needs_a_post_and_an_active_demo_account(client, demo_office):
    url = reverse("demo_sign_in")
    builders.person("visitor")
    User.objects.filter(email="clerk@example.org").update(is_active=False)
    assert client.get(url, {"account": "director"}).status_code == 405
    assert client.post(url, {"account": "visitor"}).status_code == 404
    assert "turned off" in text(client.post(url, {"account": "clerk"}, follow=True))
    assert "_auth_user_id" not in client.session


@pytest.mark.parametrize(
    ("wanted", "reached"), [("/staff/cases/", "/staff/cases/"), ("//example.org/", "/welcome/")]
)
def test_one_click_goes_on_only_within_the_portal(client, demo_office, wanted, reached):
    response = client.post(reverse("demo_sign_in"), {"account": "clerk", "next": wanted})
    assert response.url == reached


def test_a_visitor_can_register_and_verify_through_the_outbox(client, demo_office):
    details = {"name": "Vi Sitor", "email": "vi@example.org", "password1": builders.PASSWORD}
    client.post(reverse("account_signup"), details)
    outbox.queue("other@example.org", "Not for Vi", "<b>Hello</b>")

    page = client.get(reverse("demo_outbox"), {"to": "vi@"})
    assert "Not for Vi" not in text(page)
    link = re.search(r'href="(http://[^"]+confirm-email[^"]+)"', page.content.decode())[1]
    assert client.post(link, follow=True).context["user"].email == "vi@example.org"
    assert b"&lt;b&gt;Hello" in client.get(reverse("demo_outbox")).content


def test_outbox_links_lead_to_the_port_now_served(client, demo_office, settings):
    settings.SITE_URL = "http://127.0.0.1:8123"
    outbox.queue("vi@example.org", "Earlier", "See http://127.0.0.1:8000/staff/.")
    assert b'href="http://127.0.0.1:8123/staff/"' in client.get(reverse("demo_outbox")).content


def test_the_outbox_opens_an_owners_link_however_old_the_demo_is(on, demo, client, monkeypatch):
    monkeypatch.setattr(building, "STORIES", [maintenance_stories.sold_and_neglected])
    demo()
    on("2028-06-01")
    page = client.get(reverse("demo_outbox")).content.decode()
    link = re.search(r'href="(/[^"]+)">Old Yarn Mill pond', page)[1]
    assert "Fill the burrows" in text(client.get(link))
