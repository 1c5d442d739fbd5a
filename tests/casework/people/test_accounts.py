import re
import socket

import pytest
from django.contrib.auth import get_user
from django.test import Client
from django.urls import reverse

from casework.cases import parties
from casework.notices import outbox
from casework.notices.models import Email
from tests import builders
from tests.builders import PASSWORD
from tests.pages import carried, text

pytestmark = pytest.mark.django_db

NIA = {"name": "Nia Sample", "email": "nia@example.org", "password1": PASSWORD}
NEW_PASSWORD = "four unrelated words"


def link_mailed_to(address):
    return re.search(r"https?://\S+", Email.objects.filter(to=address).latest("pk").body)[0]


def submit(client, url, typed=None):
    """Open a page, and post its form with whatever hidden fields it carries."""
    page = client.get(url, follow=True)
    return client.post(page.request["PATH_INFO"], carried(page) | (typed or {}), follow=True)


def sign_in(client, email, password=PASSWORD, url="/accounts/login/"):
    return submit(client, url, {"login": email, "password": password})


def test_registering_needs_the_link_in_the_email(client, mailoutbox):
    assert "Check your e-mail" in text(submit(client, reverse("account_signup"), NIA))
    assert "Check your e-mail" in text(sign_in(client, NIA["email"]))
    assert not get_user(client).is_authenticated

    outbox.deliver()
    (message,) = mailoutbox
    assert message.subject == "Confirm your e-mail for the Town of Sheboygan stormwater portal"
    assert message.body.endswith("\n\nTown of Sheboygan stormwater portal")
    link = link_mailed_to(NIA["email"])
    submit(client, link)
    assert get_user(client).name == "Nia Sample"
    assert "no longer works" in text(Client().get(link))


def test_registering_works_while_the_mail_server_is_down(on, client, settings, mailoutbox):
    working = settings.EMAIL_BACKEND
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = not_listening.getsockname()
        assert "Check your e-mail" in text(submit(client, reverse("account_signup"), NIA))
        assert outbox.deliver() == 0

    settings.EMAIL_BACKEND = working
    on("2027-03-01 11:00")
    outbox.deliver()
    assert link_mailed_to(NIA["email"]) in mailoutbox[0].body


def test_bad_registration_is_summed_up_and_keeps_what_was_typed(client):
    page = submit(client, reverse("account_signup"), NIA | {"email": "nia", "password1": "short"})
    assert "There is a problem E-mail: Enter a valid" in text(page)
    assert "Choose a password: This password is too short" in text(page)
    assert b'value="Nia Sample"' in page.content


def test_registering_a_known_address_tells_only_its_owner(client, applicant):
    page = submit(client, reverse("account_signup"), NIA | {"email": applicant.email})
    assert "Check your e-mail" in text(page)
    assert "already has an account" in Email.objects.get(to=applicant.email).body


@pytest.mark.parametrize("opened", ["at once", "hours later", "on another device"])
def test_case_invitation_survives_registering_and_verifying(on, client, applicant, opened):
    case = builders.draft(applicant)
    parties.invite(case, applicant, email=NIA["email"], role="engineer")
    join = case.invitations.get().get_absolute_url()
    submit(client, f"{reverse('account_signup')}?next={join}", NIA)

    if opened == "hours later":
        on("2027-03-01 16:00")
    elif opened == "on another device":
        client = Client()
    page = submit(client, link_mailed_to(NIA["email"]))
    assert page.request["PATH_INFO"] == join
    if opened != "at once":
        page = sign_in(client, NIA["email"], url=f"{reverse('account_login')}?next={join}")
    assert "Accept the invitation" in text(page)


def test_verification_link_never_leads_to_another_site(client):
    client.post(reverse("account_signup"), NIA | {"next": "https://elsewhere.example.org/"})
    assert "next" not in link_mailed_to(NIA["email"]).partition("?")[2]


def test_sign_in_ignores_the_case_of_the_address(client, director):
    assert sign_in(client, "Director@Example.org").request["PATH_INFO"] == "/staff/"


def test_five_wrong_passwords_stop_sign_in_for_a_while(on, client, applicant):
    for _ in range(5):
        assert "do not match" in text(sign_in(client, applicant.email, "not the password"))
    assert "too many wrong tries" in text(sign_in(client, applicant.email))
    on("2027-03-01 10:10")
    sign_in(client, applicant.email)
    assert get_user(client) == applicant


def test_too_many_resets_get_the_portals_own_page(client, applicant):
    for _ in range(6):
        page = client.post(reverse("account_reset_password"), {"email": applicant.email})
    assert page.status_code == 429
    assert "Stormwater Portal" in text(page)


def test_reset_link_sets_a_new_password_once(client, applicant):
    submit(client, reverse("account_reset_password"), {"email": applicant.email})
    link = link_mailed_to(applicant.email)
    page = submit(client, link, {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD})
    assert "Your password is changed" in text(page)
    assert "no longer works" in text(Client().get(link, follow=True))
    sign_in(client, applicant.email, NEW_PASSWORD)
    assert get_user(client) == applicant


def test_changing_a_password_needs_the_present_one(applicant, as_user):
    client, url = as_user(applicant), reverse("account_change_password")
    typed = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    assert "not your current password" in text(submit(client, url, typed | {"oldpassword": "x"}))
    submit(client, url, typed | {"oldpassword": PASSWORD})
    assert get_user(client).check_password(NEW_PASSWORD)


def test_email_changes_only_when_the_new_address_is_confirmed(applicant, as_user):
    client = as_user(applicant)
    page = submit(client, reverse("account_email"), {"email": "new@example.org", "action_add": ""})
    assert "Enter your password again" in text(page)
    page = submit(client, page.redirect_chain[-1][0], {"password": PASSWORD})
    assert "It will change to new@example.org" in text(page)
    assert get_user(client).email == "applicant@example.org"
    submit(client, link_mailed_to("new@example.org"))
    assert get_user(client).email == "new@example.org"
    assert "do not match" in text(sign_in(Client(), "applicant@example.org"))


def test_email_cannot_change_to_another_accounts(applicant, neighbor):
    client = Client()
    sign_in(client, applicant.email)
    submit(client, reverse("account_email"), {"email": neighbor.email, "action_add": ""})
    for email in Email.objects.filter(body__contains="confirm-email"):
        client.post(link_mailed_to(email.to))
    assert get_user(client).email == "applicant@example.org"


def test_name_can_be_changed_but_not_blanked(applicant, as_user):
    client = as_user(applicant)
    submit(client, reverse("account"), {"name": "Pat Renamed"})
    assert "There is a problem" in text(submit(client, reverse("account"), {"name": " "}))
    assert get_user(client).name == "Pat Renamed"


def test_page_built_from_allauths_elements_has_the_portals_form(applicant, as_user):
    page = submit(as_user(applicant), reverse("account_reauthenticate"), {"password": "wrong"})
    assert "There is a problem Password: That is not your password." in text(page)
    assert b'class="btn btn-primary" type="submit">Continue' in page.content
