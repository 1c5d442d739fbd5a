"""Notices of work. In 2027, March 1 is a Monday and Memorial Day is Monday, May 31."""

from datetime import date
from decimal import Decimal

import pytest
from django.core.exceptions import PermissionDenied

from casework.refusals import Refused
from casework.timers.sweep import settle_all
from permits.construction.actions import notices
from permits.construction.models import WorkNotice
from standards.guarantee import Guarantee
from tests import builders
from tests.pages import post_act, text

START, COMPLETION = WorkNotice.Kind.START, WorkNotice.Kind.COMPLETION


@pytest.mark.parametrize(
    ("given_on", "starts_on", "late"),
    [
        ("2027-03-08", date(2027, 3, 11), False),
        ("2027-03-08", date(2027, 3, 10), True),
        ("2027-03-11", date(2027, 3, 15), True),  # A weekend is no notice.
        ("2027-03-11", date(2027, 3, 16), False),
        ("2027-05-27", date(2027, 6, 1), True),  # Nor is a holiday.
        ("2027-05-27", date(2027, 6, 2), False),
        ("2027-03-08", date(2027, 3, 3), True),
    ],
)
def test_notice_of_starting_is_owed_three_business_days_ahead(
    permit, applicant, on, given_on, starts_on, late
):
    on(given_on)
    outcome = notices.notify_start(permit, applicant, event_on=starts_on)
    assert permit.state == "under_construction"
    assert permit.work_notice(START).is_late == late == bool(outcome.warnings)


@pytest.mark.parametrize(("given_on", "late"), [("2027-06-04", False), ("2027-06-05", True)])
def test_notice_of_completion_is_owed_within_five_business_days(
    permit, applicant, on, given_on, late
):
    on(given_on)
    notices.notify_completion(permit, applicant, event_on=date(2027, 5, 27))
    notice = permit.work_notice(COMPLETION)
    assert (notice.due_on, notice.is_late, permit.state) == (date(2027, 6, 4), late, "completed")


def test_putting_work_off_keeps_the_notice_in_time_and_moving_it_up_does_not(permit, applicant, on):
    notices.notify_start(permit, applicant, event_on=date(2027, 3, 15))
    on("2027-03-15")
    notices.notify_start(permit, applicant, event_on=date(2027, 3, 16))
    assert not permit.work_notice(START).is_late
    notices.notify_start(permit, applicant, event_on=date(2027, 3, 15))
    assert permit.work_notice(START).is_late
    assert permit.work_notices.count() == 3


def test_a_call_that_the_clerk_enters_later_counts_from_its_true_date(permit, clerk, on, as_user):
    on("2027-03-20")
    data = {"event_on": "3/11/2027", "received_on": "3/8/2027"}
    post_act(as_user(clerk), permit, "paper-start-notice", data)
    assert not permit.work_notice(START).is_late


def test_the_holder_sees_the_dates_that_follow(permit, applicant, as_user, on):
    client = as_user(applicant)
    page = text(client.get(permit.get_absolute_url()))
    assert "With notice today, work may begin on Thursday, March 4, 2027" in page
    assert "For practices finished today" not in page
    preview = post_act(client, permit, "start-notice", {"event_on": "3/2/27"}, confirm=False)
    assert "It is in time for work on or after Thursday, March 4, 2027" in text(preview)
    post_act(client, permit, "start-notice", {"event_on": "3/2/27"})
    assert "Start of work Late notice" in text(client.get(permit.get_absolute_url()))
    on("2027-03-02")
    page = text(client.get(permit.get_absolute_url()))
    assert "For practices finished today, that is by Tuesday, March 9, 2027" in page


def test_a_milestone_named_in_the_permit_takes_its_own_notice(
    on, applicant, clerk, director, reviewer, as_user
):
    permit = builders.permit(applicant, clerk, director, milestones=["Setting the outlet"])
    assert "Setting the outlet" in permit.notices.get(kind="permit").html
    data = {"milestone": "Setting the outlet", "event_on": "3/10/2027"}
    post_act(as_user(applicant), permit, "milestone-notice", data)
    dashboard = text(as_user(reviewer).get("/staff/"))
    assert "Setting the outlet on Wednesday, March 10, 2027: schedule any inspection" in dashboard
    with pytest.raises(Refused, match="does not name"):
        notices.notify_milestone(permit, applicant, milestone="Paving", event_on=date(2027, 4, 1))
    post_act(as_user(director), permit, "milestones", {"milestones": "Paving\r\n\r\n Seeding "})
    assert permit.milestones == ["Paving", "Seeding"]
    assert "Seeding" in permit.notices.last().html


def test_a_deemed_approved_holder_gives_notice_like_any_other(under_review, applicant, on, as_user):
    on("2027-04-13")
    settle_all()
    permit = under_review.standing_permit
    notices.notify_start(permit, applicant, event_on=date(2027, 4, 16))
    assert (permit.state, permit.planned.get().name) == ("under_construction", "Pond A")
    client, letter = as_user(applicant), under_review.notices.get(kind="deemed_approval")
    assert letter.get_absolute_url() in client.get(permit.get_absolute_url()).content.decode()


def test_no_work_is_noticed_under_a_permit_that_has_not_issued(on, applicant, clerk, director):
    permit = builders.permit(applicant, clerk, director, guarantee=Guarantee(Decimal(100)))
    with pytest.raises(Refused, match="held"):
        notices.notify_start(permit, applicant, event_on=date(2027, 4, 1))


def test_impossible_dates_are_refused_and_strangers_too(permit, applicant, neighbor, on):
    notices.notify_start(permit, applicant, event_on=date(2027, 3, 10))
    on("2027-04-01")
    for finished_on, why in [(date(2027, 4, 2), "future"), (date(2027, 3, 9), "before")]:
        with pytest.raises(Refused, match=why):
            notices.notify_completion(permit, applicant, event_on=finished_on)
    with pytest.raises(Refused, match="two years"):
        notices.notify_start(permit, applicant, event_on=date(2072, 4, 2))
    with pytest.raises(PermissionDenied):
        notices.notify_start(permit, neighbor, event_on=date(2027, 5, 3))


def test_staff_can_set_aside_a_completion_that_came_too_soon(permit, applicant, reviewer):
    notices.notify_completion(permit, applicant, event_on=date(2027, 3, 1))
    notices.set_aside_completion(permit, reviewer, reason="The pond is not dug.")
    assert (permit.state, permit.work_notice(COMPLETION)) == ("under_construction", None)


def test_a_permit_that_has_gone_quiet_is_flagged_and_never_expires(permit, director, on, as_user):
    on("2028-03-02")
    assert "nothing heard since Monday, March 1, 2027" in text(as_user(director).get("/staff/"))
    assert permit.reread().is_in_force


def test_a_new_date_does_not_wash_out_a_late_notice(permit, applicant, on, as_user):
    notices.notify_start(permit, applicant, event_on=date(2027, 3, 2))
    on("2027-06-01")
    with pytest.raises(Refused, match="cannot be in the past"):
        notices.notify_start(permit, applicant, event_on=date(2027, 3, 10))
    notices.notify_start(permit, applicant, event_on=date(2027, 6, 2))
    assert permit.work_notice(START).is_late
    page = text(as_user(applicant).get(permit.get_absolute_url()))
    assert "for Mar 2, 2027, given on Mar 1, 2027. Late notice" in page
