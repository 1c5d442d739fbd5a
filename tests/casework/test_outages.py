"""What the drills found, each as a quick test."""

import socket
from threading import Event

import pytest
from celery import current_app
from django import db
from django.core.mail.backends.locmem import EmailBackend
from django.db import connection
from django.test import Client

from casework.notices import outbox
from casework.notices.models import Email, Notice
from casework.timers import beat, nudge
from casework.timers.models import Timers
from casework.timers.sweep import sweep
from tests import builders
from tests.pages import text
from tests.servers import free_port


def test_a_silent_mail_server_costs_one_timeout_however_much_is_waiting(db, settings):
    for number in range(5):
        outbox.queue("applicant@example.org", f"Message {number}", "Body")
    with socket.create_server(("127.0.0.1", 0)) as silent:
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = silent.getsockname()
        settings.EMAIL_TIMEOUT = 0.1
        assert outbox.deliver() == 0
        silent.setblocking(False)
        silent.accept()[0].close()
        with pytest.raises(BlockingIOError):
            silent.accept()
    waiting = Email.objects.exclude(try_at=None).values_list("error", flat=True)
    assert list(waiting) == ["The mail server could not be reached."] * 5


def test_trying_again_while_a_message_is_being_sent_does_not_send_it_twice(
    db, mailoutbox, monkeypatch
):
    email, send = outbox.queue("applicant@example.org", "Hello", "Body"), EmailBackend.send_messages

    def second_click(backend, messages):
        monkeypatch.setattr(EmailBackend, "send_messages", send)
        outbox.retry(email)
        outbox.deliver()
        return send(backend, messages)

    monkeypatch.setattr(EmailBackend, "send_messages", second_click)
    outbox.deliver()
    assert len(mailoutbox) == 1


def test_the_web_server_sends_the_mail_when_the_broker_does_not_answer(settings, monkeypatch):
    settings.CELERY_BROKER_URL = f"redis://127.0.0.1:{free_port()}/0"
    monkeypatch.setattr("celery.Celery.connection_for_write", lambda app: 1 / 0)
    for _ in ("when it is asked", "while it is left alone"):
        monkeypatch.setattr(nudge, "mail_waiting", Event())
        nudge.nudge()
        assert nudge.mail_waiting.is_set()


def test_a_letter_held_just_as_the_hold_was_lifted_goes_with_the_next_sweep(on, under_review):
    Timers.objects.update_or_create(pk=1, defaults={"doubt": Timers.Doubt.GAP})
    on("2027-04-13")
    builders.run_timers()
    letter = Notice.objects.held(Notice.Hold.TIMERS).get()

    Timers.objects.update(doubt="")  # By a Director who could not yet see that letter.
    builders.run_timers()
    builders.run_timers()
    assert letter.emails.get().to == "applicant@example.org"


def test_beat_goes_on_when_the_clock_is_set_back(on, settings):
    asked = []
    scheduler = beat.Scheduler(current_app)
    scheduler.producer = None
    scheduler.apply_entry = lambda entry, producer: asked.append(entry.name)
    for when in ("03-01 10:00", "03-01 10:05", "02-01 10:00", "02-01 10:05"):
        on(f"2027-{when}")
        scheduler.tick()
    assert asked == ["sweep", "sweep"]

    scheduler.sync()
    assert (settings.DATA_DIR / "beat-schedule").exists()


def test_a_last_sweep_that_lies_in_the_future_is_stale(db, on, client):
    sweep()
    on("2027-02-01")
    assert client.get("/healthz").json()["timers"] == "stale"


def test_a_break_in_time_during_a_sweep_is_noticed(db, on, monkeypatch):
    def asleep_for_a_month():
        on("2027-04-01")
        return 0, 0

    monkeypatch.setattr("casework.timers.sweep.remind_all", asleep_for_a_month)
    sweep()
    assert Timers.checked().doubt == Timers.Doubt.GAP


@pytest.mark.parametrize(
    ("error", "status", "words"),
    [(db.OperationalError, 503, "cannot reach its records"), (KeyError, 500, "The fault is ours")],
)
def test_an_error_page_tells_an_outage_from_a_fault(error, status, words, monkeypatch):
    def fail():
        raise error

    monkeypatch.setattr("casework.timers.middleware.settle_all", fail)
    page = Client(raise_request_exception=False).get("/")
    assert page.status_code == status
    assert words in text(page)
    assert "Town of Sheboygan" in text(page)
    answer = Client(raise_request_exception=False).get("/api/v1/cases/")
    assert (answer.status_code, list(answer.json())) == (status, ["detail"])


def test_a_pool_full_of_dead_connections_fails_no_page(transactional_db, client):
    """SQLite has no pool, so there it only shows that a closed connection is opened again."""
    if pool := getattr(connection, "pool", None):
        connection.ensure_connection()  # Or it would take one of the doomed ones.
        idle = [pool.getconn() for _ in range(8)]
        pids = [each.info.backend_pid for each in idle]
        for each in idle:
            pool.putconn(each)
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_terminate_backend(unnest(%s::int[]), 60000)", [pids])
    connection.close()
    assert client.get("/healthz").status_code == 200
