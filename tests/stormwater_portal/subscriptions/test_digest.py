import pytest
from django.core import mail
from django.urls import reverse

from casework.cases.models import Party
from casework.notices.models import Email
from casework.people import roles
from casework.timers.sweep import sweep
from stormwater_portal.subscriptions import digest
from stormwater_portal.subscriptions.models import News
from tests import builders
from tests.casework.hearings import steps as hearings
from tests.idde.reports.steps import reported


@pytest.fixture(autouse=True)
def no_pdfs(monkeypatch):
    monkeypatch.setattr("casework.notices.pdf.available", lambda: False)


@pytest.fixture
def reader(on, reviewer, as_user):
    as_user(reviewer).post(reverse("choose_digest"), {"digest": "on"})
    return reviewer


def sent_to(user):
    sweep()
    found = [message for message in mail.outbox if message.to == [user.email]]
    mail.outbox.clear()
    return found


def test_one_digest_at_six_takes_the_place_of_the_days_emails(
    on, reader, applicant, clerk, director
):
    first, second = (builders.under_review(applicant, clerk) for _ in range(2))
    hearings.meeting(clerk, "2027-03-10 18:30")
    assert sent_to(reader) == []
    assert (
        Email.objects.filter(to=director.email, subject__endswith="Ready for review").count() == 2
    )

    on("2027-03-02 05:59")
    assert sent_to(reader) == []
    on("2027-03-02 06:00")
    (message,) = sent_to(reader)
    assert message.subject == "Stormwater digest for Tuesday, March 2, 2027"
    assert message.body.count("Ready for review") == 2
    assert first.link in message.body
    assert second.link in message.body
    assert "Wednesday, March 10, 2027, at 6:30 p.m." in message.body
    assert sent_to(reader) == []

    on("2027-04-12 06:00")
    (message,) = sent_to(reader)
    assert message.subject.endswith("April 12, 2027: 2 due today")
    assert "Monday, April 12, 2027 (today is the last day)" in message.body
    assert "Ready for review" not in message.body


def test_the_weekends_news_comes_on_monday(on, reader, applicant, clerk):
    on("2027-03-05 16:00")
    assert sent_to(reader) == []  # There was nothing to say.
    builders.under_review(applicant, clerk)
    for day in ("2027-03-06", "2027-03-07"):
        on(day)
        assert sent_to(reader) == []
    on("2027-03-08")
    (message,) = sent_to(reader)
    assert "Mar 5, 4:00 p.m.: Ready for review" in message.body


def test_a_report_of_pollution_does_not_wait(reader):
    reported()
    (message,) = sent_to(reader)
    assert "New report" in message.subject


def test_turning_it_off_sends_what_was_waiting(reader, applicant, clerk, as_user):
    builders.under_review(applicant, clerk)
    as_user(reader).post(reverse("choose_digest"), {"digest": "off"})
    (message,) = sent_to(reader)
    assert "Ready for review" in message.body
    builders.under_review(applicant, clerk)
    assert [message.subject[-16:] for message in sent_to(reader)] == ["Ready for review"]


def test_news_reaches_only_someone_who_still_sees_the_case_as_staff(
    on, reader, applicant, clerk, director
):
    digest.start(clerk)
    case = builders.under_review(applicant, clerk)
    assert {news.digest.user for news in News.objects.all()} == {reader, clerk}
    case.parties.create(role=Party.Role.OWNER, user=reader, name=reader.name)
    roles.set_roles(director, clerk, roles=[])
    assert not digest.keep(reader, case, "Said to a party", "")

    on("2027-03-02")
    sweep()
    assert not Email.objects.filter(subject__contains="digest").exists()
    assert not News.objects.exists()
