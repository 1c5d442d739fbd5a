"""The calendar's page, and the preview that every change passes through."""

import pytest
from django.urls import reverse

from casework.notices.models import Email
from casework.town.models import Closure, SettingsChange, Topic
from tests import builders
from tests.casework.town.calendar_steps import TRAINING, april, close, march, review
from tests.pages import carried, text


def test_preview_shows_old_and_new_dates_and_saves_nothing(under_review, director, as_user):
    emails = Email.objects.count()
    page = text(as_user(director).post(reverse("add_closure"), TRAINING))
    assert under_review.number in page
    assert "Tuesday, April 13, 2027 Later Instead of Monday, April 12, 2027" in page
    assert review(under_review).due_on == april(12)
    assert not Closure.objects.exists()
    assert not under_review.history.filter(code="deadline.moved").exists()
    assert Email.objects.count() == emails
    assert Topic.CALENDAR in SettingsChange.unconfirmed()


@pytest.mark.parametrize(
    ("name", "typed", "due"),
    [
        ("add_closure", TRAINING, april(14)),
        ("remove_closure", {"day": "2027-03-05"}, april(12)),
        # Without Fridays: three days in the first week, then six weeks of four, then three.
        ("set_office_days", {"effective_on": "3/1/27", "weekdays": [0, 1, 2, 3]}, april(21)),
    ],
)
def test_confirming_twice_changes_the_calendar_once(
    under_review, director, as_user, name, typed, due
):
    close(director, march(5))
    client, url = as_user(director), reverse(name)
    confirmed = carried(client.post(url, typed)) | {"step": "confirm"}
    assert "1 deadline moved" in text(client.post(url, confirmed, follow=True))
    assert "already done" in text(client.post(url, confirmed, follow=True))
    assert review(under_review).due_on == due
    assert SettingsChange.objects.count() == 2


def test_change_is_shown_again_if_it_would_now_move_more(
    under_review, neighbor, clerk, director, as_user
):
    client, url = as_user(director), reverse("add_closure")
    confirmed = carried(client.post(url, TRAINING)) | {"step": "confirm"}
    newer = builders.under_review(neighbor, clerk)

    page = client.post(url, confirmed)
    assert newer.number in text(page)
    assert not Closure.objects.exists()
    client.post(url, carried(page) | {"step": "confirm"})
    assert review(newer).due_on == april(13)


def test_going_back_from_the_preview_keeps_what_was_typed(on, director, as_user):
    client, url = as_user(director), reverse("add_closure")
    page = client.post(url, carried(client.post(url, TRAINING)) | {"step": "edit"})
    assert page.context["form"]["name"].value() == "Training"
    assert not Closure.objects.exists()


def test_calendar_page_lists_the_coming_years_closed_days(on, director, as_user):
    close(director, march(3), planned=False)
    page = text(as_user(director).get(reverse("settings_calendar")))
    assert "Wednesday, March 3, 2027: Training Still counts" in page
    assert "Monday, July 5, 2027: Independence Day (observed)" in page
    assert "Friday, December 31, 2027: New Year's Day (observed)" in page
    assert "May 29, 2028" not in page
