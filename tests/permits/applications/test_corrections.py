"""Legal dates govern, not entry dates. Each review here ran out after April 12, 2027."""

from datetime import date

import pytest
from django.core.exceptions import PermissionDenied

from casework.deadlines.models import Deadline
from casework.refusals import Refused
from casework.timers.sweep import sweep
from permits.applications.actions import corrections, deciding
from permits.applications.models import Ruling
from permits.construction.models import Permit
from standards.profile import Provision
from tests import builders
from tests.pages import post_act, text


@pytest.fixture
def proof(director):
    return {"reason": "It was in the mail tray.", "evidence": [builders.upload(director)]}


@pytest.fixture
def deemed(under_review, on):
    on("2027-04-15")
    sweep()
    return under_review.reread()


def test_a_correction_voids_the_approval_keeps_both_entries_and_can_be_appealed(
    deemed, director, proof
):
    corrections.correct_extension(
        deemed, director, on=date(2027, 4, 9), until=date(2027, 4, 30), **proof
    )
    assert (deemed.state, deemed.review_deadline.due_on) == ("under_review", date(2027, 4, 30))
    approval, correction = deemed.decisions.all()
    assert approval.voided_on == date(2027, 4, 15)
    assert Permit.objects.get().state == "void"
    assert deemed.history.filter(code="application.deemed_approved").exists()
    letter = deemed.notices.get(kind="correction")
    assert letter.emails.get().to == "applicant@example.org"
    assert "Board of Zoning Appeals" in letter.html
    assert correction.appeal_deadline.due_on == date(2027, 5, 17)


def test_what_came_after_the_last_day_is_no_ground(deemed, director, proof):
    with pytest.raises(Refused, match="came too late"):
        corrections.correct_withdrawal(deemed, director, on=date(2027, 4, 13), **proof)
    assert deemed.state == "deemed_approved"


def test_only_the_director_corrects_and_only_with_evidence(deemed, director, clerk, proof):
    with pytest.raises(PermissionDenied):
        corrections.correct_withdrawal(deemed, clerk, on=date(2027, 4, 9), **proof)
    with pytest.raises(Refused, match="Attach the evidence"):
        corrections.correct_withdrawal(
            deemed, director, on=date(2027, 4, 9), reason="", evidence=[]
        )


def test_a_withdrawal_that_came_in_time(deemed, director, proof):
    corrections.correct_withdrawal(deemed, director, on=date(2027, 4, 12), **proof)
    assert (deemed.state, deemed.standing_permit) == ("withdrawn", None)


def test_a_later_true_start_reopens_the_review(deemed, director, proof):
    corrections.correct_start(deemed, director, on=date(2027, 3, 8), **proof)
    assert (deemed.state, deemed.review_deadline.due_on) == ("under_review", date(2027, 4, 19))


def test_a_true_start_that_also_ran_out_is_deemed_approved_on_the_right_day(
    deemed, director, proof
):
    corrections.correct_start(deemed, director, on=date(2027, 3, 2), **proof)
    assert deemed.state == "deemed_approved"
    assert deemed.standing_permit.issued_on == date(2027, 4, 14)
    assert deemed.notices.standing().get(kind="deemed_approval").dated == date(2027, 4, 14)


def test_a_wrong_start_can_be_corrected_while_the_clock_runs(
    under_review, director, proof, as_user
):
    form = as_user(director).get(f"{under_review.get_absolute_url()}correct-start/")
    assert "The record says that it began on Monday, March 1, 2027." in form.content.decode()
    corrections.correct_start(under_review, director, on=date(2027, 2, 22), **proof)
    assert under_review.review_deadline.due_on == date(2027, 4, 5)


def test_a_decision_written_outside_the_portal_and_sent_in_time(deemed, director, proof):
    sent = {"outcome": Ruling.Outcome.APPROVAL, "officer": director, "terms": ["Seed by fall."]}
    corrections.correct_decision(deemed, director, on=date(2027, 4, 9), **sent, **proof)
    permit = deemed.standing_permit
    assert (deemed.state, permit.deemed, permit.issued_on) == ("approved", False, date(2027, 4, 9))
    assert permit.special_conditions == ["Seed by fall."]


def test_a_signed_letter_mailed_on_day_30_and_entered_on_day_31(
    paper_review, on, director, as_user
):
    on("2027-04-12")
    reasons = [Provision(section="§ 266-8D(1)", text="Only 70%.")]
    deciding.disapprove(paper_review, director, reasons=reasons)
    on("2027-04-13")
    typed = {
        "ruling": paper_review.rulings.get().pk,
        "method": "mail",
        "on": "4/12/27",
        "reason": "The clerk was out.",
        "evidence": builders.pdf_file("certificate.pdf"),
    }
    post_act(as_user(director), paper_review, "correct-mailing", typed)
    assert paper_review.state == "disapproved"
    assert paper_review.deadlines.get(kind="review").status == "met"
    assert paper_review.notices.get(kind="disapproval").deliveries.get().served_on == date(
        2027, 4, 12
    )
    assert paper_review.notices.get(kind="deemed_approval").canceled_on
    assert "Disapproved on Monday, April 12" in text(
        as_user(director).get(paper_review.get_absolute_url())
    )


def test_a_preview_threatens_nothing_when_only_the_time_to_appeal_has_passed(
    paper_review, on, director, as_user
):
    on("2027-04-12")
    reasons = [Provision(section="§ 266-8D(1)", text="Only 70%.")]
    deciding.disapprove(paper_review, director, reasons=reasons)
    on("2027-06-01")
    typed = {"ruling": paper_review.rulings.get().pk, "method": "mail", "on": "4/12/27"}
    typed |= {"reason": "The clerk was out.", "evidence": builders.pdf_file("certificate.pdf")}
    page = text(post_act(as_user(director), paper_review, "correct-mailing", typed, confirm=False))
    assert "That day has passed." in page
    assert "takes effect at once" not in page
    assert Deadline(kind="review").has_consequence
    assert not Deadline(kind="review", status="met").has_consequence


def test_an_answer_that_came_in_time_lifts_the_flag(under_review, on, reviewer, director, proof):
    builders.request_information(under_review, reviewer)
    on("2027-04-15")
    sheets = [builders.upload(director, "answer.pdf")]
    corrections.correct_answer(
        under_review, director, on=date(2027, 4, 12), uploads=sheets, **proof
    )
    assert (under_review.state, under_review.approval_claimable_since) == ("under_review", None)
    assert under_review.review_deadline.due_on == date(2027, 5, 24)
    assert [str(document) for document in under_review.submittal.documents][-1] == "answer.pdf"


def test_an_extension_that_came_in_time_lifts_the_flag_after_a_later_answer(
    under_review, on, applicant, reviewer, director, proof
):
    builders.request_information(under_review, reviewer)
    on("2027-04-20")
    builders.answer(under_review, applicant)
    granted = {"on": date(2027, 4, 9), "until": date(2027, 4, 30)}
    corrections.correct_extension(under_review, director, **granted, **proof)
    assert under_review.approval_claimable_since is None
    assert under_review.review_deadline.due_on == date(2027, 6, 2)


def test_an_approval_recorded_by_a_clock_that_ran_ahead_can_be_undone(deemed, on, director, proof):
    assert not corrections.correct_server_date.when(deemed)
    on("2027-03-15")
    corrections.correct_server_date(deemed, director, **proof)
    assert (deemed.state, deemed.review_deadline.due_on) == ("under_review", date(2027, 4, 12))
