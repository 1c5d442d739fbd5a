from datetime import date

import pytest
from django.utils import timezone

from casework.inspections.actions import visits
from casework.notices.models import Email
from permits.maintenance.actions import inventory, reports
from permits.maintenance.models import Keeper, Practice
from tests.builders import run_timers
from tests.pages import post_act, text
from tests.permits.building import inspect, older_practice

SOUND = [{"subject": "Pond A", "item": "Sound", "answer": "yes"}]


def dates(practice):
    owed = practice.deadlines.outstanding().filter(duties__isnull=False).order_by("-due_on")
    return dict(owed.values_list("kind", "due_on"))


def reminders(practice):
    return list(practice.notices.filter(kind="maintenance_due").values_list("dated", "title"))


def report(practice, user, on=None, **more):
    answers = {"checklist": SOUND, "tasks": practice.duties.filter(kind="upkeep")} | more
    filled = reports.Report("Pat Example", on or timezone.localdate(), **answers)
    reports.send_report(practice, user, report=filled)


def test_a_built_practice_joins_the_inventory_with_its_schedule(pond, permit, applicant):
    assert (pond.number, pond.title) == ("BMP-2027-0001", "Pond A, Example warehouse")
    assert (pond.type, pond.sits_on.number) == ("wet_pond", "59024000001")
    assert (pond.addressee.user, pond.under_agreement) == (applicant, permit.agreements.get())
    assert dates(pond) == {
        "owner_inspection": date(2028, 3, 1),
        "upkeep": date(2028, 3, 1),
        "town_inspection": date(2032, 3, 1),
    }


def test_one_letter_reminds_of_all_that_is_due_and_one_says_that_it_is_overdue(pond, on):
    for day in ("2028-01-30", "2028-01-31", "2028-01-31", "2028-02-20", "2028-03-01", "2028-03-02"):
        on(day)
        run_timers()
    assert reminders(pond) == [
        (date(2028, 1, 31), "Inspection and maintenance due"),
        (date(2028, 3, 2), "Inspection and maintenance overdue"),
    ]


def test_years_of_silence_bring_one_letter_and_the_duty_stays_owed(pond, director, on, as_user):
    on("2031-06-01")
    run_timers()
    assert len(reminders(pond)) == 1
    assert dates(pond)["owner_inspection"] == date(2028, 3, 1)
    assert "Responsible party: report by Wednesday, March 1, 2028" in text(
        as_user(director).get("/staff/")
    )
    on("2032-01-31")
    run_timers()
    assert len(reminders(pond)) == 2


def test_a_report_sets_the_next_dates_from_the_day_of_the_work(pond, applicant, on):
    on("2028-02-29")
    report(pond, applicant)
    assert dates(pond)["owner_inspection"] == dates(pond)["upkeep"] == date(2029, 2, 28)
    assert pond.deadlines.filter(status="met", closed_on=date(2028, 2, 29)).count() == 2


def test_maintenance_alone_is_not_an_inspection(pond, applicant, on):
    on("2027-09-01")
    report(pond, applicant, checklist=[SOUND[0] | {"answer": "unseen"}])
    assert (dates(pond)["owner_inspection"], dates(pond)["upkeep"]) == (
        date(2028, 3, 1),
        date(2028, 9, 1),
    )


def test_the_newest_by_date_governs_when_an_older_one_is_entered_later(pond, reviewer, on, client):
    on("2030-06-01")
    inspect(pond, reviewer)
    inspect(pond, reviewer, passed=False, inspected_on=date(2029, 5, 1))
    listed = Practice.objects.with_dates().get()
    assert (listed.last_inspected, listed.last_passed) == (date(2030, 6, 1), True)
    assert (listed.next_inspection, listed.state) == (date(2035, 6, 1), "in_service")
    assert "Jun 1, 2030: passed" in text(client.get("/register/"))


def test_withdrawing_a_report_brings_its_duty_back(pond, applicant, director, on):
    on("2028-02-01")
    report(pond, applicant)
    visits.withdraw_inspection(
        pond, director, inspection=pond.inspections.get(), reason="Wrong pond"
    )
    assert dates(pond)["owner_inspection"] == date(2028, 3, 1)


def test_staff_are_reminded_of_their_own_inspection(pond, reviewer, on, as_user):
    on("2032-01-31")
    run_timers()
    assert Email.objects.filter(to=reviewer.email, subject__contains="Inspection by staff").exists()
    assert "Inspection by staff by Monday, March 1, 2032" in text(as_user(reviewer).get("/staff/"))


def test_a_new_schedule_moves_the_dates_and_tells_the_owner(pond, reviewer, as_user):
    data = {"owner_inspection": 6, "town_inspection": 36, "task_0": "", "months_0": 12}
    data |= {"task_1": "Dredge the forebay", "months_1": 120}
    post_act(as_user(reviewer), pond, "practice-schedule", data)
    assert dates(pond) == {
        "owner_inspection": date(2027, 9, 1),
        "town_inspection": date(2030, 3, 1),
        "upkeep": date(2037, 3, 1),
    }
    assert "Dredge the forebay" in pond.notices.last().html


@pytest.mark.parametrize(
    ("last", "due"), [(None, date(2032, 3, 1)), (date(2019, 5, 6), date(2024, 5, 6))]
)
def test_an_older_practice_counts_from_its_last_inspection_and_sends_nothing(on, clerk, last, due):
    practice = older_practice(clerk, inspected_before=last)
    assert dates(practice)["town_inspection"] == due
    assert not practice.notices.exists()


def test_the_towns_own_practice_reminds_staff_and_writes_no_letters(on, clerk, reviewer, as_user):
    basin = older_practice(clerk, maintained_by=Keeper.TOWN, successor=None)
    assert set(dates(basin)) == {"town_inspection", "upkeep"}
    on("2028-03-05")
    inspect(basin, reviewer, "Clear the outlet")
    run_timers()
    dashboard = text(as_user(reviewer).get("/staff/"))
    assert "Routine maintenance, as the plan provides by Wednesday, March 1, 2028" in dashboard
    assert "Make the required changes by Tuesday, April 4, 2028" in dashboard
    assert not basin.notices.exists()


def test_a_retired_practice_is_owed_nothing_until_it_is_restored(pond, director):
    inspect(pond, director, "Mow")
    inventory.retire(pond, director, reason="Replaced by the regional pond.")
    assert not pond.deadlines.outstanding().exclude(kind="appeal")
    inventory.restore(pond, director, reason="It was the other pond.")
    assert (pond.state, len(dates(pond))) == ("in_service", 3)
