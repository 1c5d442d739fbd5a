import re
import time
from base64 import b32decode

import pytest
from allauth.mfa.models import Authenticator
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP
from cryptography.hazmat.primitives.hashes import SHA1
from cryptography.hazmat.primitives.twofactor import totp
from django.contrib.auth import get_user
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse

from casework.notices.models import Email
from casework.people import invitations, setup
from casework.people.models import Role, StaffInvitation
from casework.town.models import SettingsChange, Town
from stormwater_portal.demo import cast
from tests import builders
from tests.builders import PASSWORD
from tests.casework.people.test_accounts import NEW_PASSWORD, link_mailed_to, sign_in, submit
from tests.pages import carried, text
from tests.stormwater_portal.api.steps import program, refusal

pytestmark = pytest.mark.django_db

SECRET = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ"
ENTER_CODE, OWN_PAGE = "/accounts/2fa/authenticate/", "/accounts/2fa/"
SETTING = "/staff/settings/two-factor/"


def code(secret=SECRET):
    """What a phone shows, by another library than the one that checks it."""
    return totp.TOTP(b32decode(secret), 6, SHA1(), 30).generate(time.time()).decode()


def protect(person):
    """Returns their recovery codes."""
    TOTP.activate(person, SECRET)
    return RecoveryCodes.activate(person).get_unused_codes()


def signed_in(client):
    return get_user(client).is_authenticated


def set_up(client):
    """Through the pages. Returns the page of recovery codes."""
    page = client.get(reverse("mfa_activate_totp"), follow=True)
    if "Enter your password again" in text(page):
        page = client.post(page.redirect_chain[-1][0], {"password": PASSWORD}, follow=True)
    secret = re.search(r"into the app:(\w+)", text(page))[1]
    assert "no-store" in page["Cache-Control"]
    assert "That code is wrong" in text(client.post(reverse("mfa_activate_totp"), {"code": "x"}))
    return client.post(reverse("mfa_activate_totp"), {"code": code(secret)}, follow=True)


def test_anyone_can_turn_it_on_and_off_and_is_told_of_each(
    applicant, as_user, django_capture_on_commit_callbacks
):
    browser, elsewhere = as_user(applicant), as_user(applicant)
    assert OWN_PAGE in browser.get(reverse("account")).text
    with django_capture_on_commit_callbacks(execute=True):
        codes = re.findall(r"<li>(\d{8})</li>", set_up(browser).text)
    assert len(codes) == 10
    assert browser.get(reverse("mfa_download_recovery_codes")).text.split() == codes
    assert (signed_in(browser), signed_in(elsewhere)) == (True, False)
    assert "10 left" in text(browser.get(OWN_PAGE))
    assert codes[0] not in submit(browser, reverse("mfa_generate_recovery_codes")).text

    submit(browser, reverse("mfa_deactivate_totp"))
    assert not Authenticator.objects.exists()
    told = Email.objects.filter(to=applicant.email).order_by("pk")
    assert [email.subject for email in told] == [
        "Two-factor sign-in is on",
        "Two-factor sign-in is off",
    ]


def test_a_mailed_code_confirms_who_is_signed_in(applicant, as_user):
    browser = as_user(applicant)
    ask = reverse("account_request_reauthentication_code")
    page = browser.get(ask)
    assert f"We will e-mail a code to {applicant.email}." in text(page)
    enter = browser.post(ask, carried(page)).url
    assert 'inputmode="text"' in browser.get(enter).text
    assert "not the code that we sent" in text(browser.post(enter, {"code": "wrong"}))
    mailed = re.search(r"in the portal:\n(\S+)", Email.objects.get(to=applicant.email).body)[1]
    browser.post(enter, {"code": mailed})
    assert browser.get(reverse("mfa_activate_totp")).status_code == 200


def test_a_password_is_not_enough_and_each_code_works_once(applicant):
    for good in (code(), protect(applicant)[0]):
        first, second = Client(), Client()
        for browser in (first, second):
            assert "Enter your code" in text(sign_in(browser, applicant.email))
        assert "Enter your code" in text(first.post(ENTER_CODE, {"credential": "{}"}, follow=True))
        assert not signed_in(first)
        first.post(ENTER_CODE, {"code": good})
        assert "has been used" in text(second.post(ENTER_CODE, {"code": good}))
        assert (signed_in(first), signed_in(second)) == (True, False)
    second.post(reverse("account_logout"))
    assert second.get(ENTER_CODE).url == reverse("account_login")


def test_no_link_gets_around_the_code(applicant, director, as_user, client):
    protect(applicant)
    submit(client, reverse("account_reset_password"), {"email": applicant.email})
    chosen = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    submit(client, link_mailed_to(applicant.email), chosen)
    assert "Enter your code" in text(sign_in(client, applicant.email, NEW_PASSWORD))
    assert not signed_in(client)

    invitations.invite(director, email=applicant.email, roles=[Role.CLERK])
    invited = Client()
    link = invitations.link_to(StaffInvitation.objects.get())
    invited.post(link, {"name": "Someone", "password": NEW_PASSWORD})
    assert (signed_in(invited), applicant.roles()) == (False, set())

    applicant.emailaddress_set.update(verified=False)
    unconfirmed = Client()
    sign_in(unconfirmed, applicant.email, NEW_PASSWORD)
    assert "Enter your code" in text(submit(unconfirmed, link_mailed_to(applicant.email)))
    assert not signed_in(unconfirmed)


def test_the_set_up_link_asks_an_existing_account_for_its_code(applicant, neighbor, as_user):
    protect(applicant)
    browser = as_user(neighbor)
    typed = {"name": "Dee", "email": applicant.email, "password": PASSWORD}
    assert browser.post(setup.first_director_link(), typed).url == ENTER_CODE
    assert not signed_in(browser)
    assert browser.post(ENTER_CODE, {"code": code()}).url == reverse("settings")
    assert get_user(browser) == applicant


def test_a_protected_account_can_change_its_address_but_not_squat_on_one(applicant, client):
    protect(applicant)
    applicant.emailaddress_set.create(email="nia@example.org")
    typed = {"name": "Nia Sample", "email": "Nia@example.org", "password1": PASSWORD}
    submit(client, reverse("account_signup"), typed)
    submit(client, link_mailed_to("nia@example.org"))
    assert get_user(client).name == "Nia Sample"

    client.force_login(applicant)
    client.post(reverse("account_reauthenticate"), {"password": PASSWORD})
    client.post(reverse("account_email"), {"email": "new@example.org", "action_add": ""})
    submit(client, link_mailed_to("new@example.org"))
    assert get_user(client).email == "new@example.org"


def test_once_it_is_required_staff_do_nothing_else_first(director, clerk, applicant, as_user):
    office, desk = as_user(director), as_user(clerk)
    assert SETTING in office.get(reverse("settings")).text
    assert "Set up your own" in text(office.post(SETTING, {"required": "yes"}, follow=True))
    assert not Town.get().staff_need_two_factor
    protect(director)
    for _ in range(2):
        office.post(SETTING, {"required": "yes"})
    logged = SettingsChange.objects.get(made_by=director)
    assert logged.summary == "Required two-factor sign-in of staff."

    for name in ("dashboard", "account", "account_email", "api_tokens", "docket"):
        assert desk.get(reverse(name)).url == desk.post(reverse(name)).url == OWN_PAGE
    assert "Set this up to go on" in text(desk.get(OWN_PAGE))
    assert refusal(desk.get("/api/v1/cases/")) == 403
    assert program(clerk).get("/api/v1/cases/").status_code == 200
    for other in (applicant, builders.person("member", Role.ZONING_BOARD)):
        assert as_user(other).get(reverse("account")).status_code == 200

    set_up(desk)
    assert desk.get("/staff/").status_code == desk.get("/api/v1/cases/").status_code == 200
    assert "Move to a new phone" in text(desk.get(OWN_PAGE))
    desk.post(reverse("mfa_deactivate_totp"))
    assert desk.get("/staff/").url == OWN_PAGE
    office.post(SETTING, {"required": "no"})
    assert desk.get("/staff/").status_code == 200


def test_a_director_resets_a_colleagues_and_a_command_the_directors(
    director, clerk, applicant, as_user
):
    for person in (director, clerk, applicant):
        protect(person)
    office, lost_phone = as_user(director), as_user(clerk)
    assert reverse("reset_two_factor", args=[clerk.pk]) in office.get(SETTING).text
    for person in (director, applicant, clerk, clerk):
        office.post(reverse("reset_two_factor", args=[person.pk]))
    assert {each.user for each in Authenticator.objects.all()} == {director, applicant}
    assert not signed_in(lost_phone)
    assert Email.objects.get(to=clerk.email).body.startswith("Director Example has reset")
    assert clerk.email in SettingsChange.objects.get(made_by=director).summary

    call_command("reset_two_factor", "Director@example.org")
    assert "was reset" in Email.objects.get(to=director.email).subject
    assert not signed_in(office)
    sign_in(office, director.email)
    assert "A command on the server" in text(office.get(reverse("settings")))
    with pytest.raises(CommandError, match="No account"):
        call_command("reset_two_factor", "nobody@example.org")


def test_a_demo_account_can_try_it_and_still_come_in_with_one_click(client):
    cast.open_accounts()
    Town.objects.update(is_demo=True)
    client.post(reverse("demo_sign_in"), {"account": "director"})
    assert "Your recovery codes" in text(set_up(client))
    visitor = Client()
    visitor.post(reverse("demo_sign_in"), {"account": "director"})
    assert visitor.get("/staff/").status_code == 200
