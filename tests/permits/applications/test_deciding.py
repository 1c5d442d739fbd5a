"""The Town's answer, and the permit."""

from datetime import date
from decimal import Decimal

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from casework.ledger.models import Purpose
from casework.notices.models import Email
from casework.people.models import Designation
from casework.refusals import Refused
from casework.town.models import Town
from permits.applications import drafting
from permits.applications.actions import deciding
from permits.construction.actions.issuing import issue_permit
from permits.construction.models import Permit
from tests import builders
from tests.pages import carried, post_act, text

REASON = {"section_0": "§ 266-8D(1)", "text_0": "It removes only 70%."}


def test_the_permit_carries_every_standard_condition_and_the_special_ones(
    under_review, director, as_user
):
    conditions = "1. Seed by fall.\r\n2. Call before\r\npaving.\r\n\r\n2.5 feet of freeboard."
    post_act(as_user(director), under_review, "approve", {"special_conditions": conditions})
    permit = under_review.standing_permit
    assert permit.special_conditions == [
        "Seed by fall.",
        "Call before\npaving.",
        "2.5 feet of freeboard.",
    ]
    letter = permit.notices.get().html
    assert all(f"§ 266-9D({n})" in letter for n in range(1, 12))
    assert "Lot 1, Block 2" in letter


def test_the_approval_names_each_milestone_once_in_the_letter_and_the_permit(
    under_review, director, as_user
):
    typed = {"milestones": "Setting the outlet\r\n\r\nPlacing the liner\r\nSetting the outlet"}
    post_act(as_user(director), under_review, "approve", typed)
    assert under_review.standing_permit.milestones == ["Setting the outlet", "Placing the liner"]
    assert under_review.notices.last().html.count("<li>Setting the outlet</li>") == 1


def test_the_guarantee_is_proposed_from_the_plans_costs_but_not_required_unasked(
    under_review, director, as_user
):
    client = as_user(director)
    form = client.get(reverse("approve", args=[under_review.uuid])).context["form"]
    shown = {part: form[part].value() for part in ("construction", "maintenance")}
    assert shown == {"construction": "$50,000.00", "maintenance": "$2,400.00"}  # Two years' upkeep
    post_act(client, under_review, "approve", shown)
    permit = under_review.standing_permit
    assert (permit.state, permit.guarantee.total) == ("issued", 0)


def test_the_director_sets_the_guarantee_and_the_answer_does_not_wait_for_it(
    under_review, director, as_user
):
    typed = {"requires_guarantee": "on", "construction": "$60,000", "maintenance": ""}
    post_act(as_user(director), under_review, "approve", typed)
    required = under_review.standing_permit.guarantee
    assert (required.construction, required.maintenance) == (60_000, 0)
    assert (under_review.state, under_review.review_deadline) == ("approved", None)
    assert "$60,000.00</strong> for construction" in under_review.notices.last().html


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        ({"requires_guarantee": "on"}, "Enter an amount for one part, or for both"),
        ({"construction": "60000"}, "Check this box, or clear the amounts"),
        ({"requires_guarantee": "on", "maintenance": "-5"}, "Maintenance part"),
        ({"requires_guarantee": "on", "construction": "lots"}, "Construction part"),
    ],
)
def test_a_guarantee_that_is_half_entered_is_refused(
    typed, problem, under_review, director, as_user
):
    response = post_act(as_user(director), under_review, "approve", typed)
    assert problem in text(response).partition("There is a problem")[2][:120]
    assert under_review.state == "under_review"


def test_a_letter_is_previewed_before_anything_is_sent(under_review, director, as_user):
    emails, history = Email.objects.count(), under_review.history.count()
    preview = post_act(as_user(director), under_review, "approve", confirm=False)
    assert "Your application is approved" in text(preview)
    assert (under_review.state, Permit.objects.count()) == ("under_review", 0)
    assert (Email.objects.count(), under_review.history.count()) == (emails, history)


def test_a_disapproval_needs_reasons_that_cite_sections(under_review, director, as_user):
    response = post_act(as_user(director), under_review, "disapprove", {"text_0": "No."})
    assert "Section for reason 1: This field is required" in text(response)
    with pytest.raises(Refused, match="at least one reason"):
        deciding.disapprove(under_review, director, reasons=[])


def test_a_disapproval_gives_each_reason_and_says_how_and_by_when_to_appeal(
    under_review, on, director, as_user
):
    on("2027-03-04")
    client, url = as_user(director), reverse("disapprove", args=[under_review.uuid])
    assert "Reason 2" in text(client.post(url, REASON | {"another": ""}))
    second = {"section_1": "§ 266-11B", "text_1": "No access clause.", "text_2": ""}
    post_act(client, under_review, "disapprove", REASON | second)
    shown = text(client.get(under_review.notices.last().get_absolute_url()))
    assert "§ 266-8D(1). It removes only 70%.§ 266-11B. No access clause." in shown
    assert "appeal to the Board of Zoning Appeals (§ 266-15)" in shown
    assert "by Monday, April 5, 2027" in shown


def test_a_reviewer_drafts_a_decision_that_only_the_director_can_send(
    under_review, reviewer, director, applicant, as_user
):
    url = reverse("disapprove", args=[under_review.uuid])
    as_user(reviewer).post(url, REASON | {"step": "draft"})
    assert as_user(reviewer).post(url, REASON | {"step": "confirm"}).status_code == 403
    assert "only 70%" in text(as_user(director).get(url))
    assert "draft" not in text(as_user(applicant).get(under_review.get_absolute_url()))


def test_a_decision_that_comes_too_late_keeps_what_was_typed(under_review, on, director, as_user):
    on("2027-04-12 23:55")
    client = as_user(director)
    preview = post_act(client, under_review, "disapprove", REASON, confirm=False)
    on("2027-04-13 00:05")
    response = client.post(preview.request["PATH_INFO"], carried(preview) | {"step": "confirm"})
    assert "status is: deemed approved" in text(response)
    assert "It removes only 70%." in text(response)


def test_an_application_that_is_not_complete_cannot_be_approved(on, applicant, director):
    with pytest.raises(Refused, match="awaiting fee"):
        deciding.approve(builders.filed(applicant), director)


def test_a_fee_in_lieu_needs_every_finding(under_review, director):
    findings = under_review.law.permit.fee_in_lieu_findings[:-1]
    with pytest.raises(Refused, match=r"§ 266-8F\(3\)"):
        deciding.approve_with_fee_in_lieu(
            under_review, director, amount=Decimal(9), findings=findings
        )


def test_a_fee_in_lieu_holds_the_permit_but_not_the_answer(
    under_review, on, director, clerk, as_user
):
    findings = {f"finding_{place}": "The north pond." for place in range(5)}
    post_act(as_user(director), under_review, "fee-in-lieu", findings | {"amount": "$18,500"})
    on("2027-05-03")
    permit = under_review.standing_permit
    with pytest.raises(Refused):
        issue_permit(permit, director)
    assert (under_review.reread().state, permit.state) == ("approved", "held")
    assert permit.ledger.balance(Purpose.FEE_IN_LIEU) == 18_500

    builders.pay(permit, clerk, purpose=Purpose.FEE_IN_LIEU)
    assert "Issue the permit" in text(as_user(director).get("/staff/"))
    post_act(as_user(director), permit, "issue")
    assert (permit.state, permit.issued_on) == ("issued", date(2027, 5, 3))
    issued = permit.notices.get(kind="permit").html
    assert "ended on Wednesday, March 31, 2027" in issued
    assert "file your grounds" not in issued


def test_an_exemption_ends_the_application_and_cancels_an_unpaid_fee(on, applicant, director):
    application = builders.filed(applicant)
    deciding.exempt(application, director, section="§ 266-4B", explanation="It is in the city.")
    assert (application.state, application.ledger.balance(Purpose.PERMIT_FEE)) == ("exempt", 0)
    assert "How to appeal" in application.notices.last().html


@pytest.mark.parametrize(
    ("day", "may"), [("03-07", False), ("03-08", True), ("03-12", True), ("03-13", False)]
)
def test_a_designee_decides_only_within_the_dates(day, may, under_review, on, director, reviewer):
    dates = {"starts_on": date(2027, 3, 8), "ends_on": date(2027, 3, 12)}
    Designation.objects.create(designee=reviewer, named_by=director, **dates)
    on(f"2027-{day}")
    if may:
        deciding.approve(under_review, reviewer)
        assert "For the Director of Public Works" in under_review.notices.last().html
    else:
        with pytest.raises(PermissionDenied):
            deciding.approve(under_review, reviewer)


def test_an_approval_gives_the_wetland_notice_and_the_holder_signs_for_it(
    under_review, director, applicant, as_user
):
    Town.objects.update(wetland_notice="You must obey the wetland laws.")
    deciding.approve(under_review, director)
    assert "You must obey the wetland laws." in under_review.notices.last().html
    permit = under_review.standing_permit
    post_act(as_user(applicant), permit, "wetland-notice", {"name": "Pat Example"})
    assert permit.wetland_notice_signed_on == date(2027, 3, 1)


def test_a_letter_that_changed_since_its_preview_is_shown_again(
    under_review, reviewer, applicant, director, as_user
):
    builders.request_information(under_review, reviewer)
    client = as_user(director)
    preview = post_act(client, under_review, "approve", confirm=False)
    with drafting.editing(under_review, applicant) as copy:
        drafting.attach(copy, builders.upload(applicant, "unseen.pdf"), [])
    builders.answer(under_review, applicant)
    again = client.post(preview.request["PATH_INFO"], carried(preview) | {"step": "confirm"})
    assert "unseen.pdf" in text(again).partition("The case changed while you were reading")[2]
    assert under_review.reread().state == "under_review"
