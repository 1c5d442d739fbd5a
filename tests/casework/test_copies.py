"""A page that is shown again from its copy is the page that would be drawn."""

import re

import pytest
from django.apps import apps
from django.db import connection, transaction
from django.test import Client

from casework import edition
from casework.correspondence import actions as correspondence
from casework.timers.sweep import sweep
from casework.town.models import Town
from tests.pages import text

DASHBOARD = "/staff/"


@pytest.fixture(autouse=True)
def committing(transactional_db):
    """Nothing is copied inside a transaction."""


def is_drawn(response):
    assert response.status_code == 200
    return bool(response.templates)


def hidden(response, name):
    return re.search(f'name="{name}" value="([^"]+)"', response.text)[1]


def test_a_copy_lasts_until_any_record_changes_and_is_only_its_readers(
    under_review, director, applicant, neighbor, reviewer, as_user
):
    url, client = under_review.get_absolute_url(), as_user(director)
    party, stranger, leaving = as_user(applicant), as_user(neighbor), as_user(reviewer)
    sweep()
    first, agenda = client.get(url), client.get(DASHBOARD)
    sweep()
    again = client.get(url)
    assert (is_drawn(first), is_drawn(again)) == (True, False)
    assert (is_drawn(agenda), is_drawn(client.get(DASHBOARD))) == (True, False)
    assert text(again) == text(first)
    assert "Staff notes" in text(again)
    assert "Staff notes" not in text(party.get(url))
    assert stranger.get(url).status_code == 404

    with connection.cursor() as cursor:
        cursor.execute("UPDATE cases_case SET title = 'Renamed by hand'")
    assert "Renamed by hand" in text(client.get(url))
    assert "Renamed by hand" in text(client.get(DASHBOARD))

    assert is_drawn(leaving.get(url))
    reviewer.groups.clear()
    assert leaving.get(url).status_code == 404


def test_a_copys_form_has_its_own_key_and_is_answered_once(under_review, director, applicant):
    correspondence.send_message(under_review, applicant, text="Thank you.")
    url, clients = under_review.get_absolute_url(), [Client(enforce_csrf_checks=True) for _ in "ab"]
    for client in clients:
        client.force_login(director)
    drawn, copy = (client.get(url) for client in clients)
    assert (is_drawn(drawn), is_drawn(copy)) == (True, False)
    assert hidden(drawn, "key") != hidden(copy, "key")
    form = {name: hidden(copy, name) for name in ("key", "csrfmiddlewaretoken")}
    clients[1].post(drawn.context["can"]["no_reply"], form)
    assert not under_review.messages.filter(awaits_staff=True).exists()
    said = ['role="status"' in client.get(url).text for client in clients * 2]
    assert said == [False, True, False, False]


def test_no_copy_outlasts_its_day_or_hides_stopped_timers(on, under_review, director, as_user):
    on("2027-04-09 22:50")
    client, url = as_user(director), under_review.get_absolute_url()
    sweep()
    sweep()  # The first one sends reminders.
    on("2027-04-09 23:49")
    assert "The timers are running" in text(client.get(DASHBOARD))
    on("2027-04-09 23:51")
    assert "The timers are not running" in text(client.get(DASHBOARD))
    on("2027-04-09 23:59")
    assert "Friday, April 9" in text(client.get(DASHBOARD))
    on("2027-04-10 00:00")
    assert "Saturday, April 10" in text(client.get(DASHBOARD))

    on("2027-04-12 23:59")
    assert "Deemed approved" not in text(client.get(url))
    on("2027-04-13 00:00")
    assert "Deemed approved" in text(client.get(url))


def test_the_edition_counts_what_is_committed_to_any_table():
    before = edition.current()
    with transaction.atomic():
        Town.objects.update(phone="920-555-0100")
        transaction.set_rollback(True)
    Town.objects.filter(phone="none").update(phone="")
    assert edition.current() == before
    Town.objects.update(phone="920-555-0100")
    after = edition.current()
    edition.fold()
    edition.fold()
    assert before != after == edition.current()

    with connection.cursor() as cursor:
        cursor.execute("SELECT COUNT(*) FROM edition")
        assert cursor.fetchone() == (1,)
        cursor.execute(
            "SELECT tgrelid::regclass::text FROM pg_trigger WHERE tgname LIKE 'count%'"
            if connection.vendor == "postgresql"
            else "SELECT tbl_name FROM sqlite_master WHERE name LIKE 'count%'"
        )
        watched = {table for (table,) in cursor.fetchall()}
    models = [model._meta for model in apps.get_models(include_auto_created=True)]
    stored = {model.db_table for model in models if model.managed}
    assert stored - watched == {"django_session", "timers_timers"}
