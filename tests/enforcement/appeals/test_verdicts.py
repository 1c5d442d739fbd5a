from datetime import date

import pytest
from django.urls import reverse

from casework.inspections.actions import corrections
from casework.inspections.models import Correction
from casework.refusals import Refused
from enforcement.appeals.models import Appeal
from permits.applications import drafting
from permits.applications.actions import deciding, filing
from permits.construction.actions.issuing import issue_permit
from permits.modifications import triage
from permits.plans import sheet
from standards.findings import Status
from tests import builders
from tests.enforcement.appeals import steps
from tests.pages import carried, post_act, text
from tests.permits import building
from tests.permits.guarantees import steps as guarantees
from tests.permits.modifications import changes
from tests.permits.plans import examples


def resubmitted(application, applicant, clerk):
    again = drafting.resubmit(application, applicant)
    filing.file_application(again, applicant)
    builders.pay(again, clerk)
    return again


def test_a_remand_counts_thirty_fresh_business_days_from_the_filing_of_the_decision(
    under_review, on, applicant, clerk, director, as_user
):
    filing.grant_extension(under_review, applicant, until=date(2027, 9, 1))
    builders.request_information(under_review, director)
    appeal = steps.appealed(steps.refusal(under_review, director), applicant)
    on("2027-05-06")
    steps.decide(appeal, clerk, "remand", terms="Weigh the soil test.", filed_on=date(2027, 5, 3))
    assert appeal.court_review.due_on == date(2027, 6, 2)
    assert "June 2, 2027" in appeal.notices.last().html
    # Memorial Day is not counted, and the extension ended with the first answer.
    assert under_review.review_deadline.due_on == date(2027, 6, 15)
    page = text(as_user(applicant).get(under_review.get_absolute_url()))
    assert "Weigh the soil test." in page
    assert "Remanded on appeal" in page

    on("2027-06-15 23:59")
    builders.run_timers()
    assert under_review.reread().state == "under_review"
    on("2027-06-16")
    builders.run_timers()
    assert under_review.standing_permit.issued_on == date(2027, 6, 16)

    steps.overruled(under_review.decisions.last(), director, clerk)
    assert (under_review.reread().state, under_review.standing_permit) == ("overturned", None)
    assert under_review.decisions.last().permit.state == "void"


def test_a_remand_starts_no_clock_until_the_application_is_complete(on, applicant, clerk, director):
    application = builders.filed(applicant)
    refusal = steps.refusal(application, director)
    on("2027-05-03")
    steps.overruled(refusal, applicant, clerk, "remand", terms="Look again.")
    assert (application.reread().state, application.review_deadline) == ("awaiting_fee", None)
    builders.pay(application, clerk, date(2027, 4, 1))
    assert application.review_deadline.due_on == date(2027, 6, 15)


def test_a_reversed_refusal_can_only_be_approved_and_never_lapses(
    under_review, on, applicant, neighbor, clerk, director, as_user
):
    refusal = steps.refusal(under_review, director)
    second = steps.appealed(refusal, neighbor)
    steps.overruled(refusal, applicant, clerk)
    steps.decide(second, clerk, "affirm")
    refusal.refresh_from_db()
    assert (refusal.on_appeal, second.to_carry_out) == ("reversed", True)

    on("2028-03-01")
    builders.run_timers()
    assert steps.chores(director, under_review) == ["Approve it, as the board has decided"]
    with pytest.raises(Refused):
        steps.refusal(under_review, director)
    post_act(as_user(director), under_review, "approve")
    assert under_review.standing_permit.state == "issued"
    assert not steps.chores(director, under_review)


def test_a_resubmission_keeps_its_clock_and_its_permit_is_not_doubled_by_a_verdict(
    under_review, on, applicant, clerk, director, as_user
):
    refusal = steps.refusal(under_review, director)
    again = resubmitted(under_review, applicant, clerk)
    on("2027-03-15")
    steps.overruled(refusal, applicant, clerk, "remand", terms="Look again.")
    assert again.review_deadline.due_on == date(2027, 4, 12)
    assert under_review.review_deadline.due_on == date(2027, 4, 26)

    deciding.approve(again, director)
    appeal = steps.overruled(steps.refusal(under_review, director), applicant, clerk)
    assert under_review.reread().state == "disapproved"
    assert steps.chores(director, appeal) == ["Carry out the board's decision, and record how"]
    client = as_user(director)
    post_act(client, under_review, "take-up")
    warnings = deciding.approve.rehearse(under_review, director).warnings
    assert any(again.standing_permit.number in warning for warning in warnings)
    post_act(client, appeal, "appeal-carry-out", {"how": "They keep the later permit."})
    assert "They keep the later permit." in text(client.get(under_review.get_absolute_url()))
    assert not steps.chores(director, appeal)


def test_an_appeal_holds_a_permit_back_until_it_is_dismissed(
    on, applicant, neighbor, clerk, director, as_user
):
    permit = builders.permit(applicant, clerk, director, guarantee=guarantees.amounts(5000))
    appeal = steps.appealed(permit.approval, neighbor)
    guarantees.post(permit, clerk, guarantees.CASH, 5000)
    assert "is under appeal" in text(as_user(applicant).get(permit.get_absolute_url()))
    with pytest.raises(Refused, match=appeal.number):
        issue_permit(permit, director)
    steps.decide(appeal, clerk, "dismiss_standing")
    issue_permit(permit, director)
    assert permit.reread().approval.on_appeal == ""

    notice = guarantees.notice(permit, director)
    assert not steps.overruled(notice.letter.decision, applicant, clerk).to_carry_out
    assert not permit.default_notices.standing().exists()


def test_a_reversal_undoes_a_modification_but_leaves_a_closed_permit_to_the_director(
    permit, applicant, neighbor, clerk, director
):
    modification = changes.proposed(permit, applicant, changes.add_pond_b)
    triage.require_review(modification, director, explanation="It adds a pond.")
    deciding.approve(modification, director, special_conditions=["Fence Pond B."])
    steps.overruled(modification.answer, neighbor, clerk)
    permit.refresh_from_db()
    assert ([str(p) for p in permit.planned.all()], permit.special_conditions) == (["Pond A"], [])

    building.close(permit, director)
    assert steps.overruled(permit.approval, neighbor, clerk).to_carry_out
    assert permit.reread().state == "closed"


def test_a_reversal_drops_only_the_changes_of_that_inspection_or_order(
    on, neighbor, clerk, director
):
    pond = building.older_practice(director)
    first = building.inspect(pond, director, "Mow the bank.")
    second = building.inspect(pond, director, "Dredge.")
    steps.overruled(first.notice.decision, neighbor, clerk)
    assert [c.text for c in Correction.objects.outstanding()] == ["Dredge."]

    on("2027-04-05")
    overdue = list(second.corrections.all())
    corrections.order_town_work(pond, director, corrections=overdue, starts_on=date(2027, 4, 9))
    appeal = steps.overruled(pond.decisions.last(), neighbor, clerk)
    assert (pond.reread().state, appeal.to_carry_out) == ("in_service", False)
    assert appeal.notices.last().deliveries.filter(name="Morgan Miller", method="mail").exists()


def test_a_granted_variance_settles_its_finding_on_that_land_through_a_resubmission(
    on, applicant, clerk, director, as_user
):
    def peak(case):
        return next(x.status for x in sheet.summary(case.submittal) if x.title == "Peak discharge")

    application = examples.under_review(applicant, clerk, examples.with_small_pond())
    client, url = as_user(applicant), reverse("ask_variance_on", args=[application.uuid])
    typed = {"name": "Pat", "address": "1 Sample Road", "by_mail": "portal", "standard": "peak"}
    client.post(url, carried(client.get(url)) | steps.SAID | typed)
    steps.decide(Appeal.objects.get(section="§ 266-8D(2)(a)"), clerk, "deny")
    assert peak(application) == Status.NOT_MET

    steps.refusal(application, director)
    steps.decide(steps.variance(applicant, standard="peak"), clerk, "grant", terms="Keep the oaks.")
    assert peak(application) == Status.NOT_MET  # The sheet behind a decision never changes.
    again = resubmitted(application, applicant, clerk)
    assert peak(again) == Status.EXEMPT
    assert "Conditions: Keep the oaks." in text(
        client.get(reverse("compliance", args=[again.uuid]))
    )

    wider = {"parcel_numbers": ["59024000001", "59024000002"]}
    larger = examples.under_review(applicant, clerk, examples.with_small_pond(), **wider)
    assert peak(larger) == Status.NOT_MET
