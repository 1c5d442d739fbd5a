import pytest
from allauth.account.models import EmailAddress
from django.contrib.auth import get_user

from casework.people.models import Role, User
from casework.people.setup import first_director_link
from tests import builders
from tests.pages import text

pytestmark = pytest.mark.django_db

DANA = {"name": "Dana Sample", "email": "Dana@Example.org", "password": "four unrelated words"}


def test_link_makes_a_verified_director_and_signs_them_in(client, settings):
    link = first_director_link()
    assert link.startswith(f"{settings.SITE_URL}/")

    assert client.post(link, DANA).url == "/staff/settings/"
    dana = get_user(client)
    assert (dana.name, dana.email, dana.is_director) == ("Dana Sample", "dana@example.org", True)
    assert EmailAddress.objects.get(user=dana).verified
    assert first_director_link() is None


def test_link_stays_the_same_until_it_expires(on, client):
    link = first_director_link()
    assert first_director_link() == link
    on("2027-03-16")
    assert client.get(link).status_code == 404
    assert client.get(first_director_link()).status_code == 200


def test_link_stops_working_once_there_is_a_director(client):
    link = first_director_link()
    builders.person("director", Role.DIRECTOR)
    assert client.post(link, DANA).status_code == 404
    assert User.objects.count() == 1


def test_used_link_stays_dead_when_its_director_is_turned_off(client):
    link = first_director_link()
    client.post(link, DANA)
    User.objects.update(is_active=False)
    assert client.get(link).status_code == 404
    assert first_director_link() not in (None, link)


def test_other_tokens_make_no_director(client):
    first_director_link()
    assert client.post("/set-up/mistyped/", DANA).status_code == 404
    assert not User.objects.exists()


def test_weak_password_is_refused_and_leaves_the_link_working(client):
    link = first_director_link()
    page = client.post(link, DANA | {"password": "short"})
    assert "too short" in text(page)
    assert b'value="Dana Sample"' in page.content
    assert client.post(link, DANA).status_code == 302


def test_existing_account_becomes_director_only_with_its_own_password(client, applicant):
    link, typed = first_director_link(), DANA | {"email": applicant.email}
    assert "Enter its password" in text(client.post(link, typed))
    assert not applicant.roles()
    client.post(link, typed | {"password": builders.PASSWORD})
    assert applicant.roles() == {Role.DIRECTOR}
