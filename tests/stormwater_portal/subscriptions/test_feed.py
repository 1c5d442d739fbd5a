from datetime import UTC, date, datetime

import pytest
from django.urls import reverse
from icalendar import Calendar

from casework.cases.models import Case, Party
from casework.people import roles
from permits.applications.actions import filing, review
from stormwater_portal.subscriptions.models import Feed
from tests.casework.hearings import steps as hearings


@pytest.fixture
def subscribe(as_user):
    def address(user, **choices):
        page = as_user(user).post(reverse("choose_feed"), choices, follow=True)
        feed = Feed.objects.get(user=user)
        assert feed.link in page.text
        return feed.get_absolute_url()

    return address


def events(client, address):
    response = client.get(address)
    assert response["Content-Type"] == "text/calendar; charset=utf-8"
    return Calendar.from_ical(response.content).walk("VEVENT")


def days(client, address):
    return [event["dtstart"].dt for event in events(client, address)]


def test_a_deadline_is_a_whole_day_and_a_meeting_keeps_its_hour(
    client, under_review, clerk, subscribe
):
    hearings.meeting(clerk, "2027-03-24 18:30")
    deadline, meeting = events(client, subscribe(clerk))
    assert (deadline["dtstart"].dt, deadline["dtend"].dt) == (date(2027, 4, 12), date(2027, 4, 13))
    assert under_review.number in deadline["summary"]
    assert deadline["url"] == under_review.link
    assert meeting["dtstart"].dt == datetime(2027, 3, 24, 23, 30, tzinfo=UTC)


def test_a_calendar_follows_the_record_and_holds_only_ones_own_dates(
    client, under_review, applicant, reviewer, clerk, director, subscribe
):
    review.refer(under_review, director, reviewer=reviewer, due_on=date(2027, 3, 15))
    reviewers, clerks = subscribe(reviewer), subscribe(clerk)
    assert days(client, reviewers) == [date(2027, 3, 15), date(2027, 4, 12)]
    assert days(client, clerks) == [date(2027, 4, 12)]
    assert subscribe(clerk, deadlines="all") == clerks
    assert days(client, clerks) == [date(2027, 3, 15), date(2027, 4, 12)]

    under_review.parties.create(role=Party.Role.OWNER, user=clerk, name=clerk.name)
    assert days(client, clerks) == []
    filing.withdraw(under_review, applicant)
    assert days(client, reviewers) == []


def test_a_projects_name_stays_text_in_a_calendar(client, under_review, clerk, subscribe):
    title = "Lot 1; a, b\\c\r\nEND:VEVENT\rBEGIN:VEVENT\x0bX"
    Case.objects.filter(pk=under_review.pk).update(title=title, address=title)
    (event,) = events(client, subscribe(clerk))
    assert event["location"] == "Lot 1; a, b\\c END:VEVENT BEGIN:VEVENT X"


def test_an_address_ends_when_replaced_or_turned_off_or_when_the_role_goes(
    client, on, clerk, reviewer, director, as_user, subscribe
):
    old, new, reviewers = subscribe(clerk), subscribe(clerk, step="renew"), subscribe(reviewer)
    assert [client.get(each).status_code for each in (old, new, reviewers)] == [404, 200, 200]
    as_user(clerk).post(reverse("choose_feed"), {"step": "stop"})
    roles.set_roles(director, reviewer, roles=[])
    assert [client.get(each).status_code for each in (new, reviewers)] == [404, 404]
