from datetime import date
from decimal import Decimal

import pytest

from casework.costs.actions import Cost, strike_work
from casework.costs.models import CostItem
from casework.inspections.actions import corrections, visits
from casework.inspections.models import Inspection
from casework.notices.models import Email
from casework.refusals import Refused
from tests import builders
from tests.pages import carried, post_act, text
from tests.permits.building import inspect

FINAL = Inspection.Purpose.FINAL


def test_the_checklist_is_that_of_each_kind_of_practice(permit, reviewer, as_user):
    page = text(as_user(reviewer).get(f"{permit.get_absolute_url()}inspection/"))
    assert "Pond A (wet detention pond) Embankment is sound" in page
    assert "Water soaks away" not in page


def test_a_failed_inspection_sends_the_changes_in_writing_with_their_dates(
    permit, reviewer, applicant, as_user
):
    data = {
        "purpose": "final",
        "inspected_on": "3/1/2027",
        "check_0": "yes",
        "check_2": "no",
        "passed": "no",
        "change_0": "Bolt down the <b>trash rack</b>",
        "due_on_0": "3/31/2027",
        "uploads": builders.pdf_file("rack.pdf"),
    }
    post_act(as_user(reviewer), permit, "inspection", data)
    inspection, letter = permit.inspections.get(), permit.notices.get(kind="inspection")
    assert [line["answer"] for line in inspection.checklist[:3]] == ["yes", "unseen", "no"]
    assert inspection.photos.get().upload.name == "rack.pdf"
    assert "Bolt down the &lt;b&gt;trash rack" in letter.html
    assert "Wednesday, March 31, 2027" in letter.html
    assert "How to appeal" in letter.html
    assert letter.deliveries.get().address == applicant.email


def test_adding_a_row_keeps_the_answers_and_the_photos(permit, reviewer, as_user):
    client, url = as_user(reviewer), f"{permit.get_absolute_url()}inspection/"
    typed = {"check_1": "no", "change_0": "Seed", "another": "1", "uploads": builders.pdf_file()}
    response = client.post(url, carried(client.get(url)) | typed)
    form = response.context["form"]
    assert (form["check_1"].value(), "change_1" in form.fields) == ("no", True)
    assert carried(response)["uploads_kept"]
    assert not form.errors


@pytest.mark.parametrize(
    ("answers", "why"),
    [
        ({"passed": False}, "Say what must be changed"),
        ({"changes": [visits.Change("Seed", date(2027, 4, 1))]}, "has not passed"),
        ({"checklist": [{"subject": "Pond", "item": "Sound", "answer": "no"}]}, "cannot pass"),
        ({"passed": False, "changes": [visits.Change("Seed", date(2027, 2, 1))]}, "already passed"),
        ({"inspected_on": date(2027, 3, 2)}, "future"),
        ({"inspected_on": date(2027, 2, 1)}, "before"),
        ({"purpose": Inspection.Purpose.OWNER}, "has no"),
    ],
)
def test_a_result_that_contradicts_itself_is_refused(permit, reviewer, answers, why):
    usual = {"purpose": FINAL, "inspected_on": date(2027, 3, 1), "passed": True}
    with pytest.raises(Refused, match=why):
        visits.record_inspection(permit, reviewer, **usual | answers)
    assert not permit.inspections.exists()


def test_a_final_inspection_cannot_pass_over_a_change_that_is_owed(permit, reviewer):
    [change] = inspect(permit, reviewer, "Seed the banks").corrections.all()
    with pytest.raises(Refused, match="every earlier change"):
        inspect(permit, reviewer)
    inspect(permit, reviewer, made=[change])
    change.refresh_from_db()
    assert (change.deadline.status, permit.final_inspection.passed) == ("met", True)


def test_a_scheduled_visit_is_a_chore_until_it_is_recorded(permit, reviewer, director, as_user, on):
    visits.schedule(permit, director, purpose=FINAL, on=date(2027, 3, 5), inspector=reviewer)
    assert Email.objects.filter(to="applicant@example.org", subject__contains="scheduled").exists()
    on("2027-03-08")
    chore = "Final inspection by Friday, March 5, 2027"
    assert f"{chore} (passed) Overdue" in text(as_user(reviewer).get("/staff/"))
    inspect(permit, reviewer, inspected_on=date(2027, 3, 5))
    assert chore not in text(as_user(reviewer).get("/staff/"))


def test_the_holders_word_does_not_settle_a_change(permit, reviewer, applicant, as_user, on):
    [change] = inspect(permit, reviewer, "Seed the banks").corrections.all()
    assert change.deadline.title in text(as_user(applicant).get("/applications/"))
    post_act(as_user(applicant), permit, "changes-made", {"corrections": change.pk})
    on("2027-04-05")
    assert change.deadline.title not in text(as_user(applicant).get("/applications/"))
    dashboard = text(as_user(reviewer).get("/staff/"))
    assert "Check the changes that were reported as made" in dashboard
    assert "may do the work" not in dashboard
    corrections.settle_changes(permit, reviewer, corrections=[change], made=True, reason="Photos")
    change.refresh_from_db()
    assert change.deadline.status == "met"


def test_more_time_takes_an_overdue_change_off_the_dashboard(permit, reviewer, as_user, on):
    [change] = inspect(permit, reviewer, "Seed the banks").corrections.all()
    on("2027-04-01")
    assert "the Town may do the work" in text(as_user(reviewer).get("/staff/"))
    data = {"corrections": change.pk, "due_on": "5/1/2027", "reason": "Frozen ground"}
    post_act(as_user(reviewer), permit, "more-time", data)
    assert "may do the work" not in text(as_user(reviewer).get("/staff/"))
    assert "Saturday, May 1, 2027" in permit.notices.last().html


def test_withdrawing_an_inspection_undoes_what_it_did(permit, reviewer, director, on):
    failed = inspect(permit, reviewer, "Seed the banks")
    passed = inspect(permit, reviewer, made=failed.corrections.all())
    on("2027-04-10")
    visits.withdraw_inspection(permit, director, inspection=passed, reason="Wrong site")
    assert permit.final_inspection == failed
    assert corrections.outstanding(permit).overdue().count() == 1
    visits.withdraw_inspection(permit, director, inspection=failed, reason="So was this")
    assert not corrections.outstanding(permit)
    assert permit.decisions.get(code="inspection.failed").voided_on == date(2027, 4, 10)
    assert permit.notices.standing().filter(kind__startswith="inspection").count() == 2


def test_the_towns_work_is_itemized_and_a_mistake_is_struck(permit, director):
    costs = [Cost(CostItem.Kind.LABOR, "Two workers", Decimal("540.10"))]
    costs.append(Cost(CostItem.Kind.EQUIPMENT, "Backhoe", Decimal("959.90")))
    outcome = corrections.record_town_work(
        permit, director, description="Reset the outlet", finished_on=date(2027, 3, 1), costs=costs
    )
    assert "no letter that warned" in outcome.warnings[0]
    assert "$1,500.00" in outcome.notices[0].html
    strike_work(permit, director, work=permit.works.get(), reason="Another site")
    assert not permit.works.standing()
