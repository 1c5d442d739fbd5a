"""Whole journeys through the pages, as a browser without JavaScript makes them."""

from datetime import date

from django.urls import reverse

from permits.applications.models import Application
from tests import builders
from tests.pages import carried, post_act, text

HOUSE = {
    "activity": "one_two_family",
    "site_sf": "2",
    "disturbed_sf": "1.2 acres",
    "impervious_sf": "9,000 sq ft",
    "connected_impervious_sf": "6,000 sf",
}


def test_one_house_goes_from_screening_to_permit(on, as_user, applicant, clerk, director):
    client = as_user(applicant)
    assert "You need a permit" in text(client.get("/screening/", HOUSE))

    project = {"title": "Our house", "activity": "one_two_family", "development": "new"}
    tasks = client.post(reverse("start_application", query=HOUSE), project, follow=True)
    application = Application.objects.get()
    steps = [task.step for task in tasks.context["tasks"]]
    assert steps == ["project", "site", "areas", "applicant", "documents"]

    def step(name, data):
        return client.post(reverse(name, args=[application.uuid]), data, follow=True)

    step("site", {"address": "1 Sample Road", "parcel_numbers": "59024-000001"})
    step("applicant", builders.CONTACT)
    step("documents", {"uploads": builders.pdf_file(), "items": ["grading_plan"]})
    post_act(client, application, "submit", {"by_mail": "portal", "truthful": "on"})
    assert "You owe $100.00" in text(client.get(application.get_absolute_url()))

    payment = {"purpose": "permit_fee", "amount": "$100", "received_on": "3/1/27"}
    post_act(as_user(clerk), application, "payment", payment)
    assert application.review_deadline.due_on == date(2027, 4, 12)
    assert "Monday, April 12, 2027 (30 business days left)" in text(
        as_user(director).get("/staff/")
    )

    post_act(as_user(director), application, "approve", {"special_conditions": "Seed by fall."})
    permit = application.standing_permit
    assert (application.state, permit.state) == ("approved", "issued")
    assert "Seed by fall." in text(client.get(permit.notices.get().get_absolute_url()))


def test_request_answer_refusal_and_resubmission(under_review, on, as_user, applicant, director):
    application, staff, client = under_review, as_user(director), as_user(applicant)
    post_act(staff, application, "comments", {"text": "Size it.", "uploads": builders.pdf_file()})
    post_act(staff, application, "send-request")
    assert "Comment 1.1" in text(client.get(application.get_absolute_url()))

    on("2027-03-08")
    replies = reverse("replies", args=[application.uuid])
    comment = application.open_request.comments.get()
    client.post(replies, carried(client.get(replies)) | {f"reply_{comment.pk}": "See C4."})
    post_act(client, application, "send-answer", {"truthful": "on"})
    assert application.review_deadline.due_on == date(2027, 4, 19)

    post_act(staff, application, "disapprove", {"section_0": "§ 266-8D(1)", "text_0": "Only 70%."})
    assert "Only 70%. (§ 266-8D(1))" in text(client.get(application.get_absolute_url()))

    tasks = client.post(reverse("resubmit", args=[application.uuid]), follow=True)
    assert all(task.done for task in tasks.context["tasks"])
