from base64 import b64encode

from django.test import Client
from django.urls import reverse

from stormwater_portal.api.models import Token
from tests.pages import text
from tests.stormwater_portal.api.steps import bearing, program, refusal, secret_of

LAYER = "/api/v1/outfalls.geojson"


def test_a_token_is_shown_once_and_works_until_it_is_revoked(on, clerk, as_user):
    browser, page = as_user(clerk), reverse("api_tokens")
    assert page in browser.get(reverse("account")).text
    asked = {"name": "Office QGIS", "reach": "everything"}
    made = browser.post(page, asked)
    secret = made.context["secret"]
    assert secret in text(made)
    assert "no-store" in made["Cache-Control"]
    assert secret not in str(Token.objects.values().get())
    again = text(browser.post(page, asked))
    assert "You have a token by that name" in again
    assert "Never used" in again
    assert secret not in again

    basic = "Basic " + b64encode(f"anyone:{secret}".encode()).decode()
    assert Client().get(LAYER, headers={"Authorization": basic}).status_code == 200
    assert "Last used on March 1, 2027" in text(browser.get(page))
    browser.post(page, {"revoke": Token.objects.get().pk})
    assert refusal(bearing(secret).get(LAYER)) == 401
    assert refusal(browser.get(LAYER, headers={"Authorization": basic})) == 401


def test_only_its_owner_or_a_director_revokes_a_token(applicant, clerk, director, as_user):
    api, page = program(applicant), reverse("api_tokens")
    token = Token.objects.get()
    for asked in (token.pk, "x", "9" * 30):
        answer = as_user(clerk).post(page, {"revoke": asked}, follow=True)
        assert token.name not in text(answer)
    assert api.get("/api/v1/cases/").status_code == 200
    assert token.name in text(as_user(director).get(page))
    as_user(director).post(page, {"revoke": token.pk})
    assert refusal(api.get("/api/v1/cases/")) == 401
    assert "by Director Example" in text(as_user(applicant).get(page))


def test_a_token_has_its_owners_roles_of_the_moment(clerk):
    api = program(clerk)
    assert api.get(LAYER).status_code == 200
    clerk.groups.clear()
    assert refusal(api.get(LAYER)) == 403
    clerk.is_active = False
    clerk.save()
    assert refusal(api.get("/api/v1/cases/")) == 401


def test_a_key_in_an_address_reads_the_layers_and_nothing_else(clerk, client):
    key = secret_of(clerk, reach=Token.Reach.LAYERS)
    assert client.get(LAYER, {"key": key, "f": "json"}).status_code == 200
    assert refusal(client.get("/api/v1/cases/", {"key": key})) == 401
    assert refusal(bearing(key).get("/api/v1/cases/")) == 403
    assert refusal(client.get(LAYER, {"key": secret_of(clerk)})) == 403
