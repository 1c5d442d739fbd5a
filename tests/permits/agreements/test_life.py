"""From a draft to a recorded agreement, and its amendments."""

from datetime import date

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from casework.refusals import Refused
from permits.agreements import opening, text
from permits.agreements.actions import drafts, recording
from stormwater_portal.dashboard.agenda import Agenda
from tests import builders, pages
from tests.permits.agreements import examples
from tests.permits.agreements.examples import EIGHT

MARCH_1 = date(2027, 3, 1)


def chores(user, agreement):
    return [c.text for c in Agenda(user, MARCH_1).chores() if c.case.pk == agreement.pk]


def look(agreement, *clients):
    """Every page that the case offers opens."""
    for client in clients:
        page = client.get(agreement.get_absolute_url())
        for slug, url in page.context["can"].items():
            if slug.startswith("agreement"):
                assert client.get(url).status_code == 200


def test_an_own_document_is_not_approved_until_it_is_checked(agreement, reviewer, director):
    assert agreement.state == "drafted"
    assert chores(reviewer, agreement) == ["Check the maintenance agreement against § 266-11B"]
    with pytest.raises(Refused):
        drafts.approve(agreement, director)
    examples.check(agreement, reviewer)
    assert agreement.state == "approved"
    assert not agreement.decisions.exists()  # The application's approval is the decision.


def test_any_absent_provision_sends_the_document_back(agreement, reviewer):
    document = agreement.own_documents.get()
    for number, key in enumerate(EIGHT, start=1):
        present = set(EIGHT) - {key}
        outcome = drafts.check_document.rehearse(
            agreement, reviewer, document=document, present=present
        )
        (letter,) = outcome.notices
        assert letter.kind == "agreement_returned"
        assert [n for n in range(1, 9) if f"266-11B({n})" in letter.html] == [number]


def test_a_document_sent_later_needs_the_director(agreement, applicant, reviewer, director):
    first = agreement.own_documents.get()
    examples.check(agreement, reviewer, EIGHT[:-1])
    drafts.submit(agreement, applicant, uploads=[builders.upload(applicant, "second.pdf")])
    assert agreement.state_label == "Sent for approval"
    with pytest.raises(Refused, match="Another document arrived"):
        drafts.check_document(agreement, reviewer, document=first, present=EIGHT)
    examples.check(agreement, reviewer)
    assert agreement.state == "drafted"
    assert chores(director, agreement) == ["Approve the maintenance agreement, or send it back"]
    with pytest.raises(PermissionDenied):
        drafts.approve(agreement, reviewer)
    drafts.approve(agreement, director)
    assert [str(d) for d in agreement.decisions.last().documents.all()] == ["second.pdf"]


def test_an_unfinished_draft_can_be_neither_sent_nor_approved(agreement, applicant, director):
    with pytest.raises(Refused, match="who drafted it"):
        drafts.submit(agreement, applicant)
    examples.use_generated_text(agreement, applicant)
    examples.revise(agreement, applicant, facilities=())
    with pytest.raises(Refused):
        drafts.approve(agreement, director)


def test_an_edit_after_the_preview_changes_what_the_director_is_shown(
    agreement, applicant, director
):
    examples.use_generated_text(agreement, applicant)
    seen = drafts.approve.rehearse(agreement, director).digest
    examples.revise(agreement, applicant, legal_description="Lot 9")
    assert drafts.approve.rehearse(agreement, director).digest != seen


def test_what_was_approved_is_frozen_until_it_is_reopened(agreement, applicant, director):
    examples.use_generated_text(agreement, applicant)
    drafts.approve(agreement, director)
    approved = text.of(agreement)
    with pytest.raises(Refused):
        examples.revise(agreement, director, legal_description="Lot 9")
    agreement.parcels.create(number="59024000099")
    assert text.of(agreement) == approved

    drafts.reopen(agreement, director, changes=["Add the new lot."])
    assert "59024000099" in text.of(agreement)
    assert agreement.notices.get(kind="agreement_approved").canceled_on
    assert "Lot 1, Block 2" in agreement.history.get(code="agreement.frozen").canonical


def test_the_pages_lead_from_a_refused_document_to_a_recorded_amendment(
    agreement, applicant, reviewer, clerk, director, as_user, no_pango
):
    party, checker, office, boss = map(as_user, (applicant, reviewer, clerk, director))
    pages.post_act(checker, agreement, "agreement-check", {"present": EIGHT[1:]})
    assert "Not provided: The practices" in pages.text(party.get(agreement.get_absolute_url()))
    look(agreement, party, boss)

    form = party.get(reverse("agreement-edit", args=[agreement.uuid])).context["form"]
    typed = {field.name: field.value() or "" for field in form}
    typed |= {"drafter": "Dana Drafter", "return_address": "Pat", "town_signer": "Pat Example"}
    pages.post_act(party, agreement, "agreement-edit", typed | {"schedule_0": "Dredge yearly"})
    pages.post_act(party, agreement, "agreement-submit")
    pages.post_act(boss, agreement, "agreement-approve")
    assert "Dredge yearly" in agreement.approved_text
    assert agreement.town_signer.startswith("Director Example")
    look(agreement, party, boss)

    stamp = {"signed_on": "3/1/2027", "document_number": "2100001", "recorded_on": "3/1/2027"}
    pages.post_act(party, agreement, "agreement-report", stamp | {"uploads": builders.pdf_file()})
    assert opening.in_force_for(agreement.under_permit) is None
    assert chores(clerk, agreement) == ["Confirm the recording of the maintenance agreement"]
    assert "send the recorded copy" not in pages.text(party.get(reverse("my_applications")))
    look(agreement, party, boss)
    pages.post_act(office, agreement, "agreement-record", stamp)
    assert opening.in_force_for(agreement.under_permit) == agreement
    look(agreement, party, boss)

    response = pages.post_act(party, agreement, "agreement-amend", {"purpose": "Less dredging."})
    amendment = agreement.pending_amendment
    assert response.url == amendment.get_absolute_url()
    pages.post_act(boss, amendment, "agreement-approve")
    assert "as document number 2100001" in amendment.approved_text
    assert agreement.as_amended == agreement
    stamp |= {"document_number": "2100002", "uploads": builders.pdf_file()}
    pages.post_act(office, amendment, "agreement-record", stamp)
    assert agreement.as_amended == amendment
    assert opening.in_force_for(agreement.under_permit) == agreement
    assert "Document 2100002" in pages.text(party.get(agreement.under_permit.get_absolute_url()))


def test_the_clerk_can_enter_each_step_from_paper(agreement, clerk, director, as_user, on):
    on("2027-03-10")
    office = as_user(clerk)
    paper = {"received_on": "3/2/2027", "uploads": builders.pdf_file("second.pdf")}
    pages.post_act(office, agreement, "agreement-paper", paper)
    assert agreement.submitted_on == date(2027, 3, 2)
    examples.check(agreement, director)
    pages.post_act(office, agreement, "agreement-paper-signed", {"signed_on": "3/2/2027"})
    stamp = {"document_number": "9", "recorded_on": "3/3/2027", "uploads": builders.pdf_file()}
    pages.post_act(office, agreement, "agreement-record", stamp)
    asked = {"purpose": "A new schedule.", "received_on": "3/9/2027"}
    pages.post_act(office, agreement, "agreement-staff-amend", asked)
    assert (agreement.recorded_on.day, agreement.pending_amendment.filed_on.day) == (3, 9)


def test_an_agreement_offers_no_page_about_money(agreement, director, as_user):
    offered = as_user(director).get(agreement.get_absolute_url()).context["can"]
    assert {"note", "message"} <= set(offered)
    assert not {"payment", "reversal"} & set(offered)


def test_a_stranger_cannot_read_the_text(agreement, neighbor, as_user):
    for name in ("agreement_text", "agreement_pdf"):
        assert as_user(neighbor).get(reverse(name, args=[agreement.uuid])).status_code == 404


def test_a_recording_needs_its_number_its_copy_and_dates_in_order(agreement, applicant, director):
    examples.use_generated_text(agreement, applicant)
    drafts.approve(agreement, director)
    right = {"signed_on": MARCH_1, "recorded_on": MARCH_1, "document_number": "2100001"}
    right["uploads"] = [builders.upload(director)]
    for field, wrong in [
        ("signed_on", date(2027, 2, 26)),
        ("signed_on", None),
        ("recorded_on", date(2027, 2, 26)),
        ("recorded_on", date(2027, 3, 2)),
        ("document_number", " "),
        ("uploads", []),
    ]:
        with pytest.raises(Refused) as refusal:
            recording.enter_recording(agreement, director, **right | {field: wrong})
        assert (refusal.value.field, agreement.state) == (field, "approved")


def test_a_wrong_recording_is_corrected_or_taken_back_with_a_trace(recorded, clerk):
    recording.correct_recording(
        recorded, clerk, document_number="2100010", recorded_on=MARCH_1, reason="Mistyped."
    )
    assert "from document 2100001" in recorded.history.get(code="agreement.corrected").summary
    assert "2100010" in recorded.notices.standing().get(kind="agreement_recorded").html
    recording.take_back(recorded, clerk, reason="That was another site's.")
    assert (recorded.state, recorded.document_number) == ("approved", "")
    assert not recorded.notices.standing().filter(kind="agreement_recorded").exists()


def test_one_amendment_runs_at_a_time_and_holds_its_original_in_place(
    recorded, applicant, director
):
    recording.amend(recorded, applicant, purpose="First.")
    with pytest.raises(Refused):
        recording.amend(recorded, applicant, purpose="Second.")
    with pytest.raises(Refused, match="rests on this recording"):
        recording.take_back(recorded, director, reason="Wrong.")
    recording.cancel(recorded.pending_amendment, director, reason="Dropped.")
    recording.amend(recorded, applicant, purpose="Second.")
    amendment = recorded.pending_amendment
    examples.use_generated_text(amendment, applicant)
    drafts.approve(amendment, director)
    with pytest.raises(Refused, match="original's number"):
        examples.record(amendment, director, "2100001")
