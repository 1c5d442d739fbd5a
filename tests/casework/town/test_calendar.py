"""`under_review` starts on Monday, March 1, 2027: six full weeks make day 30 Monday, April 12."""

from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from random import Random
from threading import Event
from time import sleep

import numpy
import pytest
from django.core.exceptions import PermissionDenied
from django.db import connections, transaction

from casework.acts import acting_on
from casework.deadlines.models import Deadline
from casework.notices.models import Email
from casework.refusals import Refused
from casework.town.calendar_edits import (
    AddClosure,
    CancelOfficeDays,
    RemoveClosure,
    SetOfficeDays,
    carry_out,
    rehearse,
)
from casework.town.models import Closure, OfficeDays, SettingsChange, Topic
from standards.calendar import Period, Unit
from tests import builders
from tests.casework.town.calendar_steps import april, close, march, review

HOLIDAYS = ["new_years_day", "memorial_day", "july_4", "labor_day", "thanksgiving", "christmas"]


def start(case, until, *, starts_on=date(2027, 3, 1), owed_by="town", **fields):
    with acting_on(case) as act:
        return act.start_deadline(
            "other", until, title="Other", owed_by=owed_by, starts_on=starts_on, **fields
        )


def open_on(director, first_day, weekdays, holidays=HOLIDAYS):
    return carry_out(director, SetOfficeDays(first_day, list(weekdays), holidays))


def test_planned_closure_moves_the_review_and_tells_the_applicant(under_review, director):
    close(director, march(19))

    deadline = review(under_review)
    assert deadline.due_on == april(13)
    assert "Training on March 19" in deadline.days_not_counted
    assert deadline.remind_on == march(30)  # Ten business days before.
    entry = under_review.history.get(code="deadline.moved")
    assert (entry.actor, entry.staff_only) == (director, False)
    assert "from Monday, April 12, 2027, to Tuesday, April 13, 2027" in entry.summary
    email = Email.objects.get(subject__contains="has moved")
    assert email.to == "applicant@example.org"
    assert "Tuesday, April 13, 2027" in email.body
    assert under_review.number in SettingsChange.objects.get(made_by=director).summary


@pytest.mark.parametrize(
    ("closed", "due"),
    [(march(1), april(12)), (march(2), april(13)), (april(12), april(13)), (april(13), april(12))],
)
def test_only_a_closure_from_day_1_to_day_30_moves_the_review(under_review, director, closed, due):
    effect = close(director, closed)
    assert review(under_review).due_on == due
    assert len(effect.moves) == (due != april(12))


def test_moved_review_lapses_after_its_new_last_day(on, under_review, director, client):
    close(director, march(19))
    for day, state in [("2027-04-13 23:59", "under_review"), ("2027-04-14", "deemed_approved")]:
        on(day)
        client.get("/")
        under_review.refresh_from_db()
        assert under_review.state == state


@pytest.mark.parametrize("day", [march(9), march(10), march(11)])
def test_snow_day_is_recorded_but_does_not_extend_the_review(on, under_review, director, day):
    on("2027-03-10")
    assert close(director, day, planned=False).moves == []
    assert Closure.objects.get().day == day
    assert review(under_review).due_on == april(12)


def test_removing_a_closure_moves_the_review_back_and_warns_staff(under_review, director, reviewer):
    close(director, march(19))
    carry_out(director, RemoveClosure(march(19)))
    assert review(under_review).due_on == april(12)
    assert "April 12" in Email.objects.get(to=reviewer.email, subject__contains="moved").subject


@pytest.mark.parametrize(
    "edit",
    [
        AddClosure(march(18), "Late entry"),
        RemoveClosure(march(19)),
        SetOfficeDays(march(21), [0, 1, 2], HOLIDAYS),
        CancelOfficeDays(march(15)),
    ],
)
def test_past_day_can_be_neither_closed_nor_reopened(on, under_review, director, edit):
    close(director, march(19))
    open_on(director, march(15), range(5), [])
    on("2027-03-22 00:01")
    with pytest.raises(Refused, match="has passed"):
        carry_out(director, edit)
    assert review(under_review).due_on == april(13)


def test_late_evening_is_still_today(on, under_review, director):
    on("2027-03-19 23:30")
    close(director, march(19))
    assert review(under_review).due_on == april(13)


@pytest.mark.parametrize("attempt", [rehearse, carry_out])
def test_change_does_not_revive_a_review_that_ran_out_unnoticed(
    on, under_review, director, attempt
):
    on("2027-04-13 00:01")
    assert attempt(director, AddClosure(april(13), "Training")).moves == []
    under_review.refresh_from_db()
    assert (under_review.state, review(under_review).due_on) == ("deemed_approved", april(12))


def test_new_weekdays_count_only_from_their_first_day(on, under_review, director):
    # Days 1 to 9 are March 2 to 12. Five weeks of four days make day 29 Thursday, April 15.
    on("2027-03-15")
    open_on(director, march(15), range(4))
    assert review(under_review).due_on == april(19)
    assert OfficeDays.objects.first().weekdays == [0, 1, 2, 3, 4]


def test_new_holiday_moves_the_review_and_canceling_it_moves_it_back(under_review, director):
    open_on(director, march(8), range(5), [*HOLIDAYS, "good_friday"])
    assert "Good Friday on March 26" in review(under_review).days_not_counted
    assert review(under_review).due_on == april(13)
    carry_out(director, CancelOfficeDays(march(8)))
    assert review(under_review).due_on == april(12)


def test_opening_every_day_moves_a_review_no_earlier_than_today(on, under_review, director):
    on("2027-04-11")  # Day 29 was Friday, and Saturday stays closed.
    open_on(director, april(11), range(7))
    assert review(under_review).due_on == april(11)


def test_last_day_that_would_count_to_before_today_is_left_alone(on, under_review, director):
    Deadline.objects.filter(kind="review").update(due_on=april(20))
    on("2027-04-15")
    assert close(director, april(30)).moves == []
    assert review(under_review).due_on == april(20)


def test_opening_saturdays_does_not_shorten_a_citizens_time(under_review, director):
    # Thirty days from Thursday, March 4 is Saturday, April 3, so it runs to Monday.
    theirs = start(under_review, Period(30, Unit.DAYS), starts_on=march(4), owed_by="party")
    open_on(director, march(8), range(6))
    theirs.refresh_from_db()
    assert (theirs.due_on, theirs.days_not_counted) == (april(5), "a Saturday and a Sunday")


def test_closure_extends_a_citizens_business_days(under_review, director):
    theirs = start(under_review, Period(10, Unit.BUSINESS_DAYS), owed_by="party")
    close(director, march(5))
    theirs.refresh_from_db()
    assert theirs.due_on == march(16)


def test_set_date_stays_but_its_reminder_is_planned_again(under_review, director):
    agreed = start(under_review, march(26))
    assert agreed.remind_on == march(12)
    close(director, march(19))
    agreed.refresh_from_db()
    assert (agreed.due_on, agreed.remind_on) == (march(26), march(11))


def test_deadline_that_was_met_does_not_move(under_review, director):
    review(under_review).close(Deadline.Status.MET, march(1))
    assert close(director, march(19)).moves == []
    assert review(under_review).due_on == april(12)


def test_move_of_a_staff_deadline_reaches_no_party(under_review, director):
    review(under_review).close(Deadline.Status.MET, march(1))
    start(under_review, Period(10, Unit.BUSINESS_DAYS), staff_only=True)
    close(director, march(5))
    assert under_review.history.get(code="deadline.moved").staff_only
    assert not Email.objects.filter(subject__contains="moved").exists()


@pytest.mark.parametrize("day", [march(6), march(19), date(2027, 5, 31)])
def test_day_that_is_already_closed_cannot_be_closed_again(on, director, day):
    close(director, march(19))
    with pytest.raises(Refused, match="already closed"):
        close(director, day)


@pytest.mark.parametrize(
    ("weekdays", "why"), [([], "at least one day"), (range(5), "Nothing would change")]
)
def test_office_days_must_be_a_real_change(on, director, weekdays, why):
    with pytest.raises(Refused, match=why):
        open_on(director, march(8), weekdays)


@pytest.mark.parametrize("seed", range(12))
def test_any_series_of_changes_agrees_with_numpy(on, under_review, director, seed):
    random, shut = Random(seed), set()
    span = [march(1) + timedelta(days) for days in range(300)]
    weeks = {date.min: set(range(5))}

    def weekdays_on(day):
        return weeks[max(first for first in weeks if first <= day)]

    holidays = {date(2027, *day) for day in [(5, 31), (7, 5), (9, 6), (11, 25), (12, 24)]}
    for elapsed in sorted(random.sample(range(28), 6)):
        on(span[elapsed])
        day = span[elapsed + random.randrange(20)]
        week = set(random.sample(range(7), random.randint(2, 6)))
        if random.random() < 0.5 and week != weekdays_on(day):
            edit, weeks[day] = SetOfficeDays(day, sorted(week), HOLIDAYS), week
        elif day.weekday() in weekdays_on(day) and day not in shut:
            edit = AddClosure(day, "Training")
            shut.add(day)
        else:
            continue
        foreseen = rehearse(director, edit)
        carry_out(director, edit, shown=foreseen.fingerprint)

        closed = [*shut, *holidays, *(d for d in span if d.weekday() not in weekdays_on(d))]
        due = numpy.busday_offset(march(1), 30, "backward", "1111111", closed)
        assert review(under_review).due_on == due.item()


def test_only_a_director_changes_the_calendar(on, reviewer):
    with pytest.raises(PermissionDenied):
        close(reviewer, march(19))


def test_clock_that_starts_during_a_change_is_counted_on_the_new_calendar(
    transactional_db, on, applicant, clerk, director
):
    application, counted = builders.filed(applicant), Event()

    def pay_slowly():
        with transaction.atomic():
            builders.pay(application, clerk)
            counted.set()
            sleep(0.5)
        connections.close_all()

    with ThreadPoolExecutor(1) as pool:
        paying = pool.submit(pay_slowly)
        assert counted.wait(20)
        close(director, march(19))
        paying.result()
    assert review(application).due_on == april(13)


def test_a_closure_does_not_confirm_the_placeholder_office_days(on, director):
    carry_out(director, AddClosure(date(2027, 3, 1), "Blizzard", planned=False))
    assert Topic.CALENDAR in SettingsChange.unconfirmed()
