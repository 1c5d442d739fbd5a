"""A party who is served by mail has notice of a hearing only once it is mailed."""

from datetime import date

import pytest
from django.template.loader import render_to_string

from casework.cases.models import Case
from casework.hearings import noticing, scheduling
from casework.notices.actions import record_mailing
from casework.notices.models import Delivery
from tests.casework.hearings import steps
from tests.enforcement.appeals import steps as appeals
from tests.pages import text

UNMAILED = "A party's notice goes by mail, and its mailing is not recorded."


@pytest.fixture
def item(on, applicant, clerk):
    """Its notice was written on March 1, 2027, for Wednesday, March 24."""
    variance = appeals.variance(applicant)
    Case.objects.update(by_mail=True)
    item = steps.docketed(variance, clerk, steps.meeting(clerk))
    noticing.notify_parties(item.meeting, clerk)
    item.refresh_from_db()
    return item


def mail(item, clerk, day):
    record_mailing(
        item.case.reread(), clerk, notices=[item.notice], method=Delivery.Method.MAIL, sent_on=day
    )


def minutes(item):
    return render_to_string("hearings/papers/item.html", {"item": item})


def test_the_minutes_give_the_day_of_mailing_and_no_day_before_it(item, clerk, on, as_user):
    assert UNMAILED in noticing.faults(item)
    assert "sent notice" not in minutes(item)
    assert "Not yet mailed" in text(as_user(clerk).get(item.meeting.clerks_url))

    on("2027-03-04")
    mail(item, clerk, date(2027, 3, 3))
    assert not [fault for fault in noticing.faults(item) if "part" in fault]
    assert "The parties were sent notice on Wednesday, March 3, 2027." in minutes(item)


def test_a_notice_mailed_after_the_hearing_falls_short(item, clerk, on):
    on("2027-03-25")
    mail(item, clerk, date(2027, 3, 25))
    late = "A party's notice was mailed on Thursday, March 25, 2027, after the hearing."
    assert late in noticing.faults(item)


@pytest.mark.parametrize(
    ("step", "said"),
    [
        (scheduling.move, {"starts_at": steps.at("2027-03-31 18:30"), "place": "Example Hall"}),
        (scheduling.cancel, {"reason": "No quorum."}),
    ],
)
def test_the_clerk_is_not_left_to_mail_a_time_that_no_longer_holds(item, clerk, step, said):
    waiting = item.case.notices.to_mail().filter(kind="hearing_notice")
    assert waiting.exists()
    step(item.meeting, clerk, **said)
    assert not waiting.exists()
