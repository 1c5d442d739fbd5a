"""Generating the agreement for an application, and what the application's approval makes of it."""

import pytest
from django.urls import reverse

from casework.acts import settle
from casework.notices import pdf
from casework.notices.models import Notice
from permits.agreements import filed, opening
from permits.agreements.actions import drafts
from permits.applications import checklist, drafting
from permits.applications.actions import deciding, filing
from tests import builders, pages
from tests.needs import need
from tests.permits.agreements import examples

TYPED = {"drafter": "Dana Drafter", "return_address": examples.RETURN_TO}


@pytest.fixture
def draft(on, applicant, clerk, director):
    return builders.draft(applicant)


def change_schedule(application, user):
    with drafting.editing(application, user) as copy:
        copy.practices.update(maintenance_plan="Mow monthly")


def test_an_applicant_can_generate_the_agreement_instead_of_uploading_one(
    draft, applicant, as_user
):
    need(pdf.available(), "Pango")
    with drafting.editing(draft, applicant) as copy:
        held = copy.attachments.get()
        drafting.set_items(copy, held, set(held.items) - {filed.ITEM})
    client = as_user(applicant)
    step = client.get(reverse("agreement", args=[draft.uuid]))
    assert "Generate it from my answers" in pages.text(step)

    url = reverse("generate_agreement", args=[draft.uuid])
    assert "and matches them" in pages.text(client.post(url, TYPED, follow=True))
    copy.refresh_from_db()
    assert checklist.blockers(copy) == []
    assert [u.media_type for u in filed.filed_in(copy).uploads] == ["application/pdf"]


def test_generating_names_and_links_each_missing_answer(draft, applicant, as_user):
    with drafting.editing(draft, applicant) as copy:
        copy.practices.update(drainage_sf=None)
        copy.contacts.filter(role="maintainer").delete()
    client, url = as_user(applicant), reverse("generate_agreement", args=[draft.uuid])
    gaps = client.get(url).context["gaps"]
    assert [gap.step for gap in gaps] == ["contacts", "practices"]
    assert "The area that drains to Pond A" in pages.text(client.post(url, TYPED))
    assert filed.filed_in(copy).generated is None


def test_a_return_address_must_fit_its_box(draft, applicant, as_user):
    url = reverse("generate_agreement", args=[draft.uuid])
    response = as_user(applicant).post(url, TYPED | {"return_address": "a\nb\nc\nd\ne\nf"})
    assert "at most 5 lines" in pages.text(response)


def test_a_changed_answer_marks_the_agreement_until_it_is_generated_again(
    draft, applicant, as_user, no_pango
):
    examples.generate(draft, applicant)
    change_schedule(draft, applicant)
    client, step = as_user(applicant), reverse("agreement", args=[draft.uuid])
    assert "Changed since it was made: the practices" in pages.text(client.get(step))

    examples.generate(draft, applicant)
    assert "out of date" not in pages.text(client.get(step))
    copy = drafting.open_copy(draft, applicant)
    assert copy.attachments.count() == 2  # The plan, and one agreement.
    (upload,) = filed.filed_in(copy).uploads
    assert "Schedule: Mow monthly" in upload.file.read().decode()


def test_a_resubmission_still_knows_that_its_agreement_was_generated(
    draft, applicant, clerk, no_pango
):
    examples.generate(draft, applicant)
    examples.file_and_pay(draft, applicant, clerk)
    filing.withdraw(draft, applicant)
    again = filed.filed_in(drafting.open_copy(drafting.resubmit(draft, applicant), applicant))
    assert (again.generated.drafter, again.changed) == ("Dana Drafter", [])


def test_approving_the_application_approves_its_generated_agreement(
    draft, applicant, clerk, director, as_user, no_pango
):
    examples.generate(draft, applicant)
    examples.file_and_pay(draft, applicant, clerk)
    assert "approves it too" in pages.text(as_user(director).get(draft.get_absolute_url()))
    previewed = deciding.approve.rehearse(draft, director).digest
    assert deciding.approve(draft, director).digest == previewed

    agreement = opening.standing_for(draft.standing_permit)
    assert (agreement.state, agreement.number) == ("approved", "SWM-2027-0001")
    assert "drafted by Dana Drafter" in agreement.approved_text
    assert agreement.notices.released().get().kind == "agreement_approved"


@pytest.mark.parametrize(("by_mail", "hold"), [(False, ""), (True, Notice.Hold.UNENTERED)])
def test_a_deemed_approval_covers_it_too(draft, applicant, clerk, on, no_pango, by_mail, hold):
    examples.generate(draft, applicant)
    examples.file_and_pay(draft, applicant, clerk, by_mail=by_mail)
    on("2027-04-13")
    settle(draft)
    agreement = opening.standing_for(draft.reread().standing_permit)
    assert (agreement.state, str(agreement.approved_on)) == ("approved", "2027-04-13")
    assert agreement.notices.get().hold == hold


def test_an_agreement_filed_out_of_date_needs_its_own_approval(
    draft, applicant, clerk, director, as_user, no_pango
):
    examples.generate(draft, applicant)
    change_schedule(draft, applicant)
    examples.file_and_pay(draft, applicant, clerk)
    assert "will not cover it" in pages.text(as_user(director).get(draft.get_absolute_url()))
    deciding.approve(draft, director)

    agreement = opening.standing_for(draft.standing_permit)
    assert agreement.state == "drafted"
    drafts.approve(agreement, director)
    assert "Mow monthly" in agreement.approved_text
