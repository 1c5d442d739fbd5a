from casework.notices.models import Email
from casework.timers.sweep import sweep
from tests.pages import text


def test_anyone_may_ask_and_timers_that_never_ran_are_stale(db, client):
    response = client.get("/healthz")
    assert response.status_code == 200
    assert response.json() == {
        "database": "ok",
        "timers": "stale",
        "failed_emails": 0,
        "stuck_notices": 0,
    }
    assert "no-store" in response["Cache-Control"]


def test_timers_turn_stale_an_hour_after_the_last_sweep(db, on, client):
    sweep()
    on("2027-03-01 10:55")
    assert client.get("/healthz").json()["timers"] == "ok"
    on("2027-03-01 11:05")
    assert client.get("/healthz").json()["timers"] == "stale"


def test_failed_mail_is_counted_without_failing_the_check(db, client):
    Email.objects.create(to="waiting@example.org")
    Email.objects.create(to="refused@example.org", error="The mail server refused the address.")
    response = client.get("/healthz")
    assert (response.status_code, response.json()["failed_emails"]) == (200, 1)


def test_mail_that_nothing_has_sent_for_an_hour_is_stuck(on, client, director, as_user):
    Email.objects.create(to="waiting@example.org")
    on("2027-03-01 10:55")
    assert client.get("/healthz").json()["stuck_notices"] == 0
    on("2027-03-01 11:05")
    assert client.get("/healthz").json()["stuck_notices"] == 1
    assert "Stuck 1 e-mail has waited over an hour" in text(as_user(director).get("/staff/"))
    sweep()
    assert client.get("/healthz").json()["stuck_notices"] == 0


def test_a_letter_held_after_a_break_in_the_timers_is_stuck(on, client, under_review):
    sweep()
    on("2027-04-15")
    sweep()
    assert client.get("/healthz").json()["stuck_notices"] == 1
