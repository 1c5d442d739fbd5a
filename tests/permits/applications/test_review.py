"""Comments, referrals, documents and money on the way to a decision."""

import zipfile
from datetime import date
from decimal import Decimal
from io import BytesIO

import pytest
from django.urls import reverse

from casework.ledger.actions import record_payment, reverse_entry
from casework.ledger.models import Purpose
from casework.notices.models import Email
from casework.refusals import Refused
from casework.timers.sweep import sweep
from permits.applications import drafting
from permits.applications.actions import deciding, filing, requests, review
from permits.applications.models import Comment
from tests import builders
from tests.builders import ACRE
from tests.pages import post_act, text

SMALL = {f"{area}_sf": ACRE / 2 for area in ("disturbed", "impervious", "connected_impervious")}


def test_a_drafted_request_is_invisible_and_leaves_the_clock_alone(
    under_review, on, reviewer, applicant, as_user
):
    page = text(as_user(applicant).get(under_review.get_absolute_url()))
    emails = Email.objects.count()
    markup = [builders.upload(reviewer, "redlines.pdf")]
    requests.draft_comment(under_review, reviewer, text="Secret thought", uploads=markup)
    client = as_user(applicant)
    assert text(client.get(under_review.get_absolute_url())) == page
    assert client.get(under_review.documents.last().get_absolute_url()).status_code == 404
    assert Email.objects.count() == emails
    on("2027-04-13")
    sweep()
    assert under_review.reread().state == "deemed_approved"


def test_each_comment_is_closed_or_carried_before_the_next_round(
    under_review, reviewer, applicant, as_user
):
    builders.request_information(under_review, reviewer, "Spillway", "Borings")
    builders.answer(under_review, applicant)
    spillway, borings = Comment.objects.all()
    staff = as_user(reviewer)
    staff.post(reverse("carry-comment", args=[under_review.uuid]), {"comment": borings.pk})
    assert "Carried" not in text(as_user(applicant).get(under_review.get_absolute_url()))
    with pytest.raises(Refused, match=r"First close or carry comment 1\.1"):
        requests.request_information(under_review, reviewer)
    staff.post(reverse("close-comment", args=[under_review.uuid]), {"comment": spillway.pk})
    requests.request_information(under_review, reviewer)
    assert [(c.label, c.text, c.status) for c in Comment.objects.all()] == [
        ("1.1", "Spillway", "Closed"),
        ("1.2", "Borings", "Carried to 2.1"),
        ("2.1", "Borings", "Open"),
    ]


def test_a_drafted_comment_can_be_edited_and_removed(under_review, reviewer, as_user):
    requests.draft_comment(under_review, reviewer, text="Frist")
    comment, staff = Comment.objects.get(), as_user(reviewer)
    staff.post(reverse("edit_comment", args=[under_review.uuid, comment.pk]), {"text": "First"})
    assert Comment.objects.get().text == "First"
    staff.post(reverse("discard-comment", args=[under_review.uuid]), {"comment": comment.pk})
    with pytest.raises(Refused, match="at least one comment"):
        requests.request_information(under_review, reviewer)


def test_every_comment_needs_a_reply(under_review, reviewer, applicant):
    builders.request_information(under_review, reviewer)
    with pytest.raises(Refused, match="Replies to the comments"):
        filing.answer_request(under_review, applicant)


def test_staff_see_nothing_of_an_answer_until_it_is_sent_and_old_versions_are_kept(
    under_review, reviewer, applicant, director, as_user
):
    builders.request_information(under_review, reviewer)
    with drafting.editing(under_review, applicant) as copy:
        old = copy.attachments.get()
        new = drafting.attach(copy, builders.upload(applicant, "rev.pdf"), old.items, replacing=old)
        drafting.set_reply(copy, Comment.objects.get(), "Half-written reply")
        drafting.set_answers(copy, title="A new name")
    staff = as_user(reviewer)
    shown = text(staff.get(under_review.get_absolute_url()))
    assert not any(word in shown for word in ("rev.pdf", "Half-written", "A new name"))
    assert staff.get(new.document.get_absolute_url()).status_code == 404

    filing.answer_request(under_review, applicant)
    first, second = under_review.documents.all()
    assert (second.series, second.version, under_review.title) == (first.series, 2, "A new name")
    assert all(staff.get(d.get_absolute_url()).status_code == 200 for d in (first, second))
    deciding.approve(under_review, director)
    assert list(under_review.decisions.get().documents.all()) == [second]


@pytest.mark.parametrize(
    ("accepted", "covered"), [(False, "plan.pdf"), (True, "b.pdf (version 2)")]
)
def test_a_decision_covers_an_unrequested_upload_only_if_staff_accept_it(
    accepted, covered, under_review, on, applicant, reviewer
):
    extra = [builders.upload(applicant, "b.pdf")]
    filing.add_unrequested(under_review, applicant, uploads=extra, note="Revised")
    if accepted:
        old, new = under_review.documents.all()
        review.accept_document(under_review, reviewer, document=new, replaces=old)
    on("2027-04-13")
    sweep()
    assert str(under_review.decisions.get().documents.get()) == covered


def test_the_submittal_downloads_as_one_zip(under_review, reviewer, as_user):
    response = as_user(reviewer).get(reverse("submittal_zip", args=[under_review.uuid, 1]))
    archive = zipfile.ZipFile(BytesIO(response.getvalue()))
    answers, plan = archive.namelist()
    assert answers.startswith("00 Application.")
    assert archive.read(plan) == builders.pdf_bytes("plan.pdf")


def test_a_referral_is_due_earlier_and_stays_until_it_is_returned(
    under_review, on, director, reviewer, applicant, as_user
):
    with pytest.raises(Refused, match="before Monday, April 12"):
        review.refer(under_review, director, reviewer=reviewer, due_on=date(2027, 4, 12))
    post_act(
        as_user(director), under_review, "refer", {"reviewer": reviewer.pk, "due_on": "3/19/27"}
    )
    on("2027-03-22")
    staff = as_user(reviewer)
    assert "Return your findings by Friday, March 19, 2027 (passed)" in text(staff.get("/staff/"))
    findings = {"referral": under_review.referrals.get().pk, "findings": "Gate code 4417"}
    post_act(staff, under_review, "findings", findings)
    assert not under_review.referrals.exists()
    assert under_review.review_deadline.due_on == date(2027, 4, 12)
    shown = text(as_user(applicant).get(under_review.get_absolute_url()))
    assert "4417" not in shown
    assert "Reviewer Example" not in shown


def test_three_rounds_of_review_charge_one_fee(under_review, reviewer, applicant):
    for _ in range(3):
        builders.request_information(under_review, reviewer)
        builders.answer(under_review, applicant)
    assert under_review.ledger.get(kind="charge").amount == Decimal("700.00")


def test_a_second_payment_of_the_fee_is_flagged(under_review, on, clerk, as_user):
    on("2027-03-05")
    client, again = (
        as_user(clerk),
        {"purpose": "permit_fee", "amount": "700", "received_on": "3/5/27"},
    )
    preview = post_act(client, under_review, "payment", again, confirm=False)
    assert "$700.00 more than is owed" in text(preview)
    post_act(client, under_review, "payment", again)
    assert "Overpaid by $700.00" in text(client.get(under_review.get_absolute_url()))
    assert "overpayment of $700.00" in text(client.get("/staff/"))
    assert under_review.review_deadline.due_on == date(2027, 4, 12)


def test_review_costs_are_billed_without_touching_the_clock(under_review, on, director, clerk):
    before = under_review.review_deadline
    review.bill_review_costs(under_review, director, amount=Decimal("1200.50"), work="Modeling")
    assert "$1,200.50" in under_review.notices.last().html
    on("2027-03-20")
    builders.pay(under_review, clerk, purpose=Purpose.REVIEW_COST)
    assert under_review.review_deadline == before


def test_only_the_director_cancels_a_fee_and_that_starts_the_clock(on, applicant, clerk, director):
    application = builders.filed(applicant)
    charge = application.ledger.get()
    on("2027-03-08")
    with pytest.raises(Refused, match="Only the Director"):
        reverse_entry(application, clerk, entry=charge, reason="Waived")
    reverse_entry(application, director, entry=charge, reason="Waived by resolution")
    assert application.review_deadline.starts_on == date(2027, 3, 8)


def test_money_cannot_be_paid_toward_what_was_never_billed(under_review, clerk):
    payment = {"amount": Decimal(5), "received_on": date(2027, 3, 1)}
    with pytest.raises(Refused, match="Nothing was billed"):
        record_payment(under_review, clerk, purpose=Purpose.FEE_IN_LIEU, **payment)


def test_designating_a_small_site_asks_for_its_plan_and_fee(on, applicant, director):
    application = builders.filed(applicant, **SMALL)
    assert (application.state, application.ledger.count()) == ("under_review", 0)
    review.designate(application, director, explanation="The culvert below it already floods.")
    assert (application.state, application.review_deadline) == ("incomplete", None)
    assert application.ledger.balance(Purpose.PERMIT_FEE) == Decimal("525.00")
    assert "Predevelopment site maps" in application.notices.get(kind="designation").html


def test_designation_warns_of_an_exemption_and_never_reaches_a_state_agency(
    on, applicant, director
):
    farm = builders.filed(applicant, activity="agricultural")
    (warning,) = review.designate(farm, director, explanation="It erodes the ditch.").warnings
    assert "§ 266-4A(2)(b)" in warning
    with pytest.raises(Refused):
        review.designate(builders.filed(applicant, state_agency=True), director, explanation="No.")


def test_messages_go_both_ways_and_wait_on_the_dashboard_for_a_reply(
    under_review, applicant, director, as_user
):
    client, staff = as_user(applicant), as_user(director)
    post_act(client, under_review, "message", {"text": "Is a <b>swale</b> enough?"})
    assert "Reply to a message" in text(staff.get("/staff/"))
    assert "Is a <b>swale</b> enough?" in text(staff.get(under_review.get_absolute_url()))
    post_act(staff, under_review, "message", {"text": "Perhaps."})
    assert "Reply to a message" not in text(staff.get("/staff/"))
    assert "Perhaps." in Email.objects.filter(to=applicant.email).last().body


def test_going_on_to_send_keeps_the_comment_that_was_being_typed(under_review, reviewer, as_user):
    requests.draft_comment(under_review, reviewer, text="First")
    for typed in ("", "Second"):
        response = post_act(
            as_user(reviewer), under_review, "comments", {"text": typed, "send": ""}
        )
        assert response.url == reverse("send-request", args=[under_review.uuid])
    assert [comment.text for comment in Comment.objects.all()] == ["First", "Second"]


def test_a_failed_payment_is_put_before_the_applicant_and_staff(
    under_review, clerk, applicant, reviewer, as_user
):
    reverse_entry(under_review, clerk, entry=under_review.ledger.last(), reason="Returned")
    assert "You owe $700.00" in text(as_user(applicant).get(under_review.get_absolute_url()))
    assert "find the fee absent" in text(as_user(reviewer).get("/staff/"))
