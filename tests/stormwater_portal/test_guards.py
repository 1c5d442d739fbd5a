"""What keeps a portal on the internet safe, apart from who may open which page."""

import sys
from collections import Counter
from functools import partial
from http.client import HTTPConnection

import pytest
from django.core.cache import cache
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse

from casework.notices.models import Email
from casework.people import roles
from casework.people.models import Role, User
from casework.town.models import Town
from stormwater_portal import server, startup
from stormwater_portal.api import plans
from stormwater_portal.subscriptions.models import Feed
from tests import builders
from tests.casework.people.test_two_factor import ENTER_CODE, protect, signed_in
from tests.races import at_once
from tests.servers import Portal, free_port
from tests.stormwater_portal.api.steps import bearing, program, secret_of

ADDRESS = "https://stormwater.example.org"
STRONG = "0123456789abcdef" * 4
PRODUCTION = {"STORMWATER_URL": ADDRESS, "STORMWATER_PROXY_COUNT": "1"}
POLICY = "Content-Security-Policy"


def test_production_passes_the_deployment_checks_and_insists_on_https(tmp_path):
    portal = Portal.migrated(tmp_path / "data", **PRODUCTION)
    assert "no issues (0 silenced)" in portal.output("check", "--deploy")

    with portal.serving() as running:

        def ask(path, **headers):
            connection = HTTPConnection("127.0.0.1", running.port)
            connection.request("GET", path, headers=headers)
            response = connection.getresponse()
            connection.close()
            assert "default-src 'none'" in response.headers[POLICY]
            return response

        assert ask("/healthz").status == 200
        assert ask("/register/").headers["Location"] == f"{ADDRESS}/register/"
        proxied = ask("/accounts/login/", **{"X-Forwarded-Proto": "https"})
        assert "Secure" in proxied.headers["Set-Cookie"]
        assert "max-age=31536000" in proxied.headers["Strict-Transport-Security"]


@pytest.mark.parametrize(
    ("name", "value", "said"),
    [
        ("SECRET_KEY", STRONG[:49], "SECRET_KEY is too weak"),
        ("SECRET_KEY", "change-me" * 8, "SECRET_KEY is too weak"),
        ("SECRET_KEY", f"django-insecure-{STRONG}", "SECRET_KEY is too weak"),
        ("DEBUG", True, "STORMWATER_DEBUG must be off"),
    ],
)
def test_only_production_refuses_a_weak_secret_or_debug(settings, monkeypatch, name, value, said):
    monkeypatch.setattr(server, "serve", None)
    setattr(settings, name, value)
    startup.require_safe_settings()
    for settings.SITE_URL in (ADDRESS, "http://office-server:8000"):
        with pytest.raises(CommandError, match=said):
            call_command("serve", port=free_port())


def test_production_refuses_a_demo_and_an_account_left_from_one(settings, director):
    settings.SITE_URL = ADDRESS
    with pytest.raises(CommandError, match=r"the demo account director@example\.org"):
        startup.require_no_demo()
    Town.objects.update(is_demo=True)
    with pytest.raises(CommandError, match="is a demo"):
        startup.require_no_demo()


def test_a_strangers_sign_up_cannot_stop_the_portal_from_starting(db, settings, client):
    account = {"name": "Prank", "email": "applicant@example.org", "password1": builders.PASSWORD}
    client.post("/accounts/signup/", account)
    assert User.objects.get().email == "applicant@example.org"
    settings.SITE_URL = ADDRESS
    startup.require_no_demo()


def test_the_deploy_check_fails_on_settings_that_would_not_start(settings):
    settings.SITE_URL, settings.SECRET_KEY = ADDRESS, "short"
    with pytest.raises(CommandError, match="SECRET_KEY is too weak"):
        call_command("check", deploy=True)


def test_the_wsgi_module_and_a_worker_refuse_in_one_line(tmp_path):
    portal = Portal.migrated(tmp_path / "data", command=[sys.executable])
    (line,) = portal.refusal(
        "-c", "import stormwater_portal.wsgi", SECRET_KEY="short", **PRODUCTION
    ).splitlines()
    assert line.startswith("SECRET_KEY is too weak")
    *_, line = portal.refusal(  # Run as root, Celery first prints a warning of its own.
        *("-m", "celery", "-A", "stormwater_portal.celery", "worker"),
        STORMWATER_PROFILE="village-of-example-falls",
        REDIS_URL=f"redis+socket://{tmp_path}/redis",
    ).splitlines()
    assert "holds the records of the Town of Sheboygan" in line


def test_the_policy_is_on_errors_and_files_too(db, client):
    answers = [
        client.get("/static/icon.svg"),
        client.get("/nowhere/"),
        client.get("/api/v1/cases/"),
        client.get("/", headers={"Host": "stranger.example"}),
        Client(enforce_csrf_checks=True).post("/accounts/login/"),
    ]
    assert [answer.status_code for answer in answers] == [200, 404, 401, 400, 403]
    (policy,) = {answer[POLICY] for answer in answers}
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


def test_losing_one_role_of_several_ends_sessions_tokens_and_the_calendar(director, clerk, as_user):
    def doors(person):
        browser, api = as_user(person), program(person)
        feed = Feed.objects.create(user=person).get_absolute_url()
        return lambda: (
            signed_in(browser),
            api.get("/api/v1/cases/").status_code,
            Client().get(feed).status_code,
        )

    clerks, directors = doors(clerk), doors(director)
    roles.set_roles(director, clerk, roles=[Role.CLERK, Role.DIRECTOR])
    assert clerks() == (True, 200, 200)
    roles.set_roles(director, clerk, roles=[Role.DIRECTOR])
    assert (clerks(), directors()) == ((False, 401, 404), (True, 200, 200))

    own = reverse("change_roles", args=[director.pk])
    page = as_user(director).post(own, {"roles": ["reviewer"]}, follow=True)
    assert (page.status_code, page.request["PATH_INFO"]) == (200, reverse("dashboard"))
    assert directors() == (False, 401, 404)


def test_naming_another_host_gets_no_more_tries_and_bends_no_link(applicant, client, settings):
    guess = {"login": applicant.email, "password": "a wrong guess"}
    for port in range(1, 7):
        page = client.post("/accounts/login/", guess, headers={"Host": f"localhost:{port}"})
    assert "too many wrong tries" in page.text
    asked = {"email": applicant.email}
    client.post(reverse("account_reset_password"), asked, headers={"Host": "localhost:9"})
    assert f"\n{settings.SITE_URL}/accounts/password/reset/key/" in Email.objects.get().body


def test_limits_hold_when_requests_arrive_together(transactional_db, on, monkeypatch):
    """Each thread has its own connection, and they share nothing else that a limit uses."""
    cache.clear()
    person = builders.person("applicant")

    def together(browsers, *request, **options):
        return at_once(*(partial(each.post, *request, **options) for each in browsers))

    def strangers():
        return [Client(REMOTE_ADDR=f"192.0.2.{number}") for number in range(1, 9)]

    protect(person)
    halfway = strangers()
    for browser in halfway:
        browser.post("/accounts/login/", {"login": person.email, "password": builders.PASSWORD})
    guesses = together(halfway, ENTER_CODE, {"code": "0"})
    assert 1 <= sum("That code is wrong" in page.text for page in guesses) <= 5

    guesses = together(strangers(), "/accounts/login/", {"login": person.email, "password": "no"})
    assert 1 <= sum("do not match" in page.text for page in guesses) <= 5

    together(strangers(), reverse("account_reset_password"), {"email": person.email})
    assert 1 <= Email.objects.count() <= 5

    monkeypatch.setattr("idde.reports.views.public.RATE", "3/h")
    reports = together([Client() for _ in range(8)], reverse("report_discharge"))
    assert Counter(page.status_code for page in reports) == {200: 3, 429: 5}

    monkeypatch.setattr(plans, "RATE", "2/d")
    secret = secret_of(person)
    programs = [bearing(secret) for _ in range(8)]
    checks = together(programs, "/api/v1/plans/check/", {}, content_type="application/json")
    assert Counter(answer.status_code for answer in checks) == {422: 2, 429: 6}

    cache.set("count", 0)
    at_once(*[lambda: [cache.incr("count") for _ in range(10)]] * 8)
    assert cache.get("count") == 80
    cache.set("lock", "abandoned", timeout=-5)
    assert sum(at_once(*[partial(cache.add, "lock", "mine")] * 8)) == 1
    cache.clear()
