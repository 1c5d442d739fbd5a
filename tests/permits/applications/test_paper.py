"""What the clerk enters, with the dates on which it truly happened."""

from datetime import date
from functools import partial

import pytest
from django.urls import reverse

from casework.notices.actions import confirm_nothing_unentered, record_mailing
from casework.notices.models import Delivery, Email, Notice
from casework.people.models import Designation
from casework.refusals import Refused
from casework.timers.sweep import sweep
from permits.applications import drafting
from permits.applications.actions import deciding, filing, requests
from permits.applications.models import Application, Ruling
from tests import builders
from tests.pages import carried, post_act, text


def mail(application, clerk, kind, day):
    letters = [application.notices.get(kind=kind)]
    record_mailing(application, clerk, notices=letters, method=Delivery.Method.MAIL, sent_on=day)


def test_a_clerk_files_a_scan_without_retyping_the_plan(on, clerk, as_user):
    on("2027-03-03")
    client = as_user(clerk)
    project = {"title": "Paper shop", "activity": "nonresidential", "development": "new"}
    client.post("/staff/paper/", project)
    application = Application.objects.get()
    areas = {"site_sf": 3, "disturbed_sf": 2, "impervious_sf": 1, "connected_impervious_sf": 1}
    every_item = [item.key for item in application.law.items if item.part != "site_plan"]
    for step, data in {
        "site": {"address": "9 Sample Road", "parcel_numbers": "59024000009"},
        "areas": areas,
        "applicant": {"name": "Lee Paper", "address": "9 Sample Road"},
        "documents": {"uploads": builders.pdf_file("scan.pdf"), "items": every_item},
    }.items():
        assert client.post(reverse(step, args=[application.uuid]), data).status_code == 302
    post_act(client, application, "submit", {"received_on": "March 1, 2027", "enclosed": "$600"})
    assert application.review_deadline.due_on == date(2027, 4, 12)
    assert application.notices.to_mail().get().title == "Receipt: under review"


def test_a_paper_filing_that_lacks_an_item_is_entered_as_incomplete(on, clerk):
    application = builders.draft(clerk, on_paper=True)
    with drafting.editing(application, clerk) as copy:
        scan = copy.attachments.get()
        drafting.set_items(copy, scan, [key for key in scan.items if key != "grading_plan"])
    filing.file_application(application, clerk, received_on=date(2027, 3, 1))
    builders.pay(application, clerk)
    assert (application.state, application.review_deadline) == ("incomplete", None)
    assert "Grading and drainage plan" in application.notices.get(kind="receipt").html


def test_a_paper_decision_is_a_draft_until_its_mailing_is_recorded(
    paper_review, on, director, clerk
):
    on("2027-04-08")
    deciding.approve(paper_review, director)
    assert (paper_review.state, paper_review.decisions.count()) == ("under_review", 0)
    on("2027-04-12")
    mail(paper_review, clerk, "approval", date(2027, 4, 9))
    decision = paper_review.decisions.get()
    assert (decision.decided_on, decision.officer) == (date(2027, 4, 9), director)
    permit_letter = paper_review.standing_permit.notices.to_mail().get()
    assert "Director Example" in permit_letter.html
    assert "Clerk Example" not in permit_letter.html


def test_the_clerk_is_led_to_each_letter_and_told_of_those_that_a_mailing_makes(
    paper_review, director, clerk, as_user
):
    deciding.approve(paper_review, director)
    client, letter = as_user(clerk), paper_review.notices.get(kind="approval")
    assert (
        "Mail it by Monday, April 12, 2027." in Email.objects.get(subject__contains="to mail").body
    )
    assert "then record the mailing" in text(client.get(paper_review.get_absolute_url()))
    form = client.get(reverse("mailing", args=[paper_review.uuid]))
    assert letter.get_absolute_url() in form.content.decode()
    typed = {"notices": letter.pk, "method": "mail", "sent_on": "3/1/2027"}
    page = text(client.get(post_act(client, paper_review, "mailing", typed).url))
    assert "more letters to print and mail, on SWP-2027-0001." in page
    elsewhere = Notice.objects.to_mail().exclude(case=paper_review)
    assert {notice.case.number for notice in elsewhere} == {"SWP-2027-0001"}


def test_a_letter_cannot_be_mailed_before_it_was_signed(paper_review, on, director, clerk):
    on("2027-04-08")
    deciding.approve(paper_review, director)
    with pytest.raises(Refused, match=r"is before (an earlier step|this application)"):
        mail(paper_review, clerk, "approval", date(2027, 4, 7))


def test_a_signed_refusal_that_was_never_mailed_does_not_stop_deemed_approval(
    paper_review, on, director, clerk
):
    deciding.exempt(paper_review, director, section="§ 266-4C", explanation="State work.")
    on("2027-04-13")
    with pytest.raises(Refused):
        mail(paper_review, clerk, "exemption", date(2027, 4, 13))
    assert paper_review.state == "deemed_approved"
    assert paper_review.notices.get(kind="exemption").canceled_on


def test_a_signed_decision_can_be_taken_back(paper_review, director):
    deciding.approve(paper_review, director)
    deciding.take_back_ruling(paper_review, director)
    assert not paper_review.notices.to_mail().filter(kind="approval").exists()
    assert deciding.approve.when(paper_review)


def test_an_applicant_who_declines_e_mail_is_not_shown_an_unmailed_decision(
    on, applicant, clerk, director, as_user
):
    application = builders.draft(applicant)
    filing.file_application(application, applicant, by_mail=True)
    builders.pay(application, clerk)
    deciding.approve(application, director)
    client, letter = as_user(applicant), application.notices.get(kind="approval")
    assert "Application approved" not in text(client.get(application.get_absolute_url()))
    assert client.get(letter.get_absolute_url()).status_code == 404
    mail(application, clerk, "approval", date(2027, 3, 1))
    assert client.get(letter.get_absolute_url()).status_code == 200


def test_a_paper_deemed_approval_letter_waits_for_the_clerk(paper_review, on, clerk, as_user):
    on("2027-04-13")
    sweep()
    to_mail = paper_review.notices.to_mail().filter(kind="deemed_approval")
    assert not to_mail.exists()
    assert "Confirm that no paper is unentered" in text(as_user(clerk).get("/staff/"))
    confirm_nothing_unentered(paper_review, clerk)
    assert to_mail.all().exists()


def back_date_the_fee(client, application, day, **extra):
    payment = {"purpose": "permit_fee", "amount": "700", "received_on": day}
    preview = post_act(client, application, "payment", payment, confirm=False)
    assert application.state == "awaiting_fee"
    posted = client.post(
        preview.request["PATH_INFO"], carried(preview) | {"step": "confirm"} | extra
    )
    application.refresh_from_db()
    return text(preview), posted


def test_a_back_dated_entry_first_shows_its_deadline(on, applicant, clerk, as_user):
    application = builders.filed(applicant)
    on("2027-04-02")
    shown, _ = back_date_the_fee(as_user(clerk), application, "3/1/27")
    assert "Monday, April 12, 2027 (6 business days left)" in shown
    assert application.state == "under_review"


@pytest.mark.parametrize(
    ("today", "state"), [("2027-04-05", "under_review"), ("2027-04-20", "deemed_approved")]
)
def test_a_back_dated_entry_with_a_pressing_deadline_needs_confirming(
    today, state, on, applicant, clerk, as_user
):
    application = builders.filed(applicant)
    on(today)
    _, posted = back_date_the_fee(as_user(clerk), application, "3/1/27")
    assert "Check the box to confirm the date" in text(posted)
    back_date_the_fee(as_user(clerk), application, "3/1/27", understood="on")
    assert application.state == state


def test_a_party_cannot_choose_the_date_of_their_own_filing(on, applicant):
    with pytest.raises(Refused, match="Only staff enter a date"):
        filing.file_application(builders.draft(applicant), applicant, received_on=date(2027, 1, 4))


def test_a_request_and_its_answer_on_paper_restart_the_clock(under_review, on, clerk):
    on("2027-03-20")
    copy = [builders.upload(clerk)]
    sent = {"text": "Send borings.", "sent_on": date(2027, 3, 3), "uploads": copy}
    requests.record_outside_request(under_review, clerk, **sent)
    with pytest.raises(Refused, match="before an earlier step"):
        filing.answer_request(under_review, clerk, received_on=date(2027, 3, 2))
    with pytest.raises(Refused, match="Copy of what arrived"):
        filing.answer_request(under_review, clerk, received_on=date(2027, 3, 8))
    builders.answer(under_review, clerk, received_on=date(2027, 3, 8))
    assert under_review.review_deadline.due_on == date(2027, 4, 19)


def test_a_decision_sent_outside_the_portal_stops_the_clock(under_review, on, clerk, director):
    on("2027-04-12")
    decision = {
        "outcome": Ruling.Outcome.DISAPPROVAL,
        "sent_on": date(2027, 4, 6),
        "terms": ["The pond is too small."],
        "uploads": [builders.upload(clerk)],
    }
    with pytest.raises(Refused, match="could not decide"):
        deciding.record_outside_decision(under_review, clerk, officer=clerk, **decision)
    deciding.record_outside_decision(under_review, clerk, officer=director, **decision)
    review = under_review.deadlines.get(kind="review")
    assert (review.status, review.closed_on) == ("met", date(2027, 4, 6))


def test_only_a_correction_enters_an_answer_that_beat_the_lapse(under_review, on, clerk, reviewer):
    builders.request_information(under_review, reviewer)
    on("2027-04-14")
    with pytest.raises(Refused, match="correction of the record"):
        filing.answer_request(under_review, clerk, received_on=date(2027, 4, 12))


def test_other_correspondence_is_filed_under_its_true_date(under_review, on, clerk, as_user):
    on("2027-03-10")
    letter = {"incoming": "received", "on": "3/4/27", "summary": "A neighbor's letter"}
    post_act(
        as_user(clerk), under_review, "correspondence", letter | {"uploads": builders.pdf_file()}
    )
    entry = under_review.history.last()
    assert (entry.legal_date, entry.recorded_on) == (date(2027, 3, 4), date(2027, 3, 10))
    assert under_review.documents.last().dated == date(2027, 3, 4)


def test_a_new_submittal_cancels_a_signed_decision(paper_review, director, clerk):
    builders.request_information(paper_review, director)
    deciding.approve(paper_review, director)
    builders.answer(paper_review, clerk, received_on=date(2027, 3, 1))
    assert paper_review.signed_ruling is None
    assert "Do not mail" in Email.objects.filter(subject__contains="Signed decision").get().body


def test_only_the_latest_receipt_waits_to_be_mailed(paper_review):
    waiting = paper_review.notices.to_mail().filter(kind="receipt")
    assert waiting.get().title == "Receipt: under review"


def test_a_paper_answer_does_not_destroy_the_applicants_unsent_work(
    under_review, applicant, reviewer, clerk, as_user
):
    builders.request_information(under_review, reviewer)
    with drafting.editing(under_review, applicant) as copy:
        drafting.set_reply(copy, under_review.open_request.comments.get(), "My own words")
        drafting.attach(copy, builders.upload(applicant, "mine.pdf"), [])
    builders.answer(under_review, clerk, received_on=date(2027, 3, 1))
    url = under_review.get_absolute_url()
    assert "My own words mine.pdf" in text(as_user(applicant).get(url))
    assert "mine.pdf" not in text(as_user(clerk).get(url))
    assert {str(document) for document in copy.documents} == {"plan.pdf", "mine.pdf", "answer.pdf"}


def test_a_past_designee_can_be_named_for_the_days_of_the_designation(
    under_review, on, clerk, reviewer, director
):
    dates = {"starts_on": date(2027, 3, 8), "ends_on": date(2027, 3, 12)}
    Designation.objects.create(designee=reviewer, named_by=director, **dates)
    on("2027-03-20")
    letter = {"outcome": Ruling.Outcome.APPROVAL, "terms": [], "uploads": [builders.upload(clerk)]}
    record = partial(
        deciding.record_outside_decision, under_review, clerk, officer=reviewer, **letter
    )
    with pytest.raises(Refused, match="could not decide"):
        record(sent_on=date(2027, 3, 15))
    record(sent_on=date(2027, 3, 12))
    assert under_review.decisions.get().officer == reviewer
