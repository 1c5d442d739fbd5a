from casework.notices.models import Email
from casework.timers.sweep import sweep


def test_anyone_may_ask_and_timers_that_never_ran_are_stale(db, client):
    response = client.get("/healthz")
    assert response.status_code == 200
    assert response.json() == {"database": "ok", "timers": "stale", "failed_emails": 0}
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
