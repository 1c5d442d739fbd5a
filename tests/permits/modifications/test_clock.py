"""A modification's own clock. Dates are counted by hand on the 2027 calendar."""

from datetime import date

import pytest
from django.urls import reverse

from casework.notices.actions import record_mailing
from casework.notices.models import Delivery, Email
from casework.refusals import Refused
from casework.timers.sweep import settle_all, sweep
from permits.applications import drafting
from permits.applications.actions import corrections, deciding, filing, review
from permits.applications.models import Ruling
from permits.construction.models import Permit
from permits.modifications import proposing, triage
from tests import builders
from tests.pages import post_act, text
from tests.permits.modifications import changes

DAY_30 = date(2027, 4, 19)


def settled(case):
    settle_all()
    return case.reread()


def pond(permit):
    return permit.planned.get().description


def test_the_clock_starts_on_receipt_with_no_fee_and_shows_on_the_dashboard(
    proposed, reviewer, as_user
):
    assert (proposed.number, proposed.state) == ("SWMOD-2027-0001", "proposed")
    assert proposed.review_deadline.due_on == DAY_30
    assert not proposed.ledger.exists()
    assert "Monday, April 19, 2027" in proposed.notices.get().html
    shown = text(as_user(reviewer).get("/staff/"))
    assert "SWMOD-2027-0001: Example warehouse Answer by Monday, April 19, 2027" in shown
    assert "Accept the modification as minor, or put it through review" in shown


def test_choosing_review_late_does_not_move_the_date(proposed, on, reviewer, as_user):
    on("2027-04-19")
    post_act(as_user(reviewer), proposed, "modification-review")
    assert (proposed.state, proposed.review_deadline.due_on) == ("under_review", DAY_30)
    assert "must answer by <strong>Monday, April 19, 2027" in proposed.notices.last().html


def test_silence_in_review_approves_it_the_day_after_day_30(in_review, permit, on):
    on("2027-04-19 23:59")
    assert settled(in_review).state == "under_review"
    on("2027-04-20 00:01")
    modification = settled(in_review)
    assert modification.state == "deemed_approved"
    assert modification.approval.decided_on == date(2027, 4, 20)
    assert (pond(permit), Permit.objects.count()) == ("A whole acre", 1)


def test_silence_before_staff_choose_only_flags_it(proposed, permit, on, director, as_user):
    on("2027-04-20")
    modification = settled(proposed)
    assert modification.state == "proposed"
    assert modification.approval_claimable_since == date(2027, 4, 20)
    assert pond(permit) == "Half an acre"
    assert "neither accepted as minor nor put" in text(as_user(director).get("/staff/"))


def test_after_its_time_it_can_be_answered_but_gets_no_second_clock(proposed, permit, on, director):
    with pytest.raises(Refused, match="status is: proposed"):
        deciding.approve(proposed, director)
    on("2027-04-20")
    with pytest.raises(Refused):
        triage.require_review(proposed, director)
    outcome = deciding.approve(proposed, director)
    assert "the holder may dispute" in " ".join(outcome.warnings)
    assert pond(permit) == "A whole acre"


def test_staff_are_reminded_of_one_that_nobody_has_looked_at(proposed, on, director):
    on("2027-04-16")
    sweep()
    assert "Accept it as minor, or put it through review and" in Email.objects.last().body


def test_an_answer_to_a_request_starts_a_fresh_period(in_review, on, reviewer, applicant):
    builders.request_information(in_review, reviewer)
    on("2027-03-15")
    builders.answer(in_review, applicant)
    assert in_review.review_deadline.due_on == date(2027, 4, 26)
    assert not in_review.ledger.exists()


def test_an_extension_granted_before_review_holds_in_it(proposed, on, applicant, reviewer):
    filing.grant_extension(proposed, applicant, until=date(2027, 5, 3))
    triage.require_review(proposed, reviewer)
    on("2027-05-03")
    assert settled(proposed).state == "under_review"


def test_an_absent_item_stops_the_clock_only_in_review(proposed, on, reviewer, applicant):
    finding = {"items": ["drawings"], "explanation": "The file is blank."}
    with pytest.raises(Refused):
        review.find_absent(proposed, reviewer, **finding)
    triage.require_review(proposed, reviewer)
    review.find_absent(proposed, reviewer, **finding)
    assert proposed.review_deadline is None
    on("2027-03-15")
    with drafting.editing(proposed, applicant) as copy:
        builders.complete(copy, applicant)
    filing.supply_items(proposed, applicant)
    assert (proposed.state, proposed.review_deadline.due_on) == ("under_review", date(2027, 4, 26))


def test_paper_counts_from_the_day_that_it_arrived(permit, on, clerk, applicant, as_user):
    on("2027-03-22")
    client = as_user(clerk)
    typed = {"change": "Move the outlet.", "uploads": builders.pdf_file("letter.pdf")}
    post_act(client, permit, "modification-paper-begin", typed)
    draft = permit.modifications.get()
    assert as_user(applicant).get(reverse("tasks", args=[draft.uuid])).status_code == 404
    assert "Finish entering this paper modification" in text(client.get("/staff/"))
    early = post_act(client, draft, "modification-submit", {"received_on": "2/26/2027"})
    assert "is before" in text(early)
    post_act(client, draft, "modification-submit", {"received_on": "3/8/2027"})
    assert draft.review_deadline.due_on == DAY_30
    assert as_user(applicant).get(draft.get_absolute_url()).status_code == 200


def test_a_paper_modification_needs_its_scan(permit, clerk):
    proposing.begin(permit, clerk, change="Move the outlet.")
    with pytest.raises(Refused, match="Copy of what arrived"):
        proposing.propose(permit.modifications.get(), clerk, received_on=date(2027, 3, 1))


def test_an_acceptance_by_mail_counts_only_once_it_is_mailed(paper_review, on, clerk, director):
    def mail(case):
        letters, method = list(case.notices.to_mail()), Delivery.Method.MAIL
        record_mailing(case, clerk, notices=letters, method=method, sent_on=date(2027, 3, 1))

    deciding.approve(paper_review, director)
    mail(paper_review)
    permit = paper_review.standing_permit
    edit = changes.to_pond(description="A whole acre")
    modification = changes.proposed(permit, clerk, edit, received_on=date(2027, 3, 1))
    triage.accept_as_minor(modification, director)
    assert (modification.state, pond(permit)) == ("proposed", "Half an acre")
    mail(modification)
    assert (modification.state, pond(permit)) == ("accepted_as_minor", "A whole acre")
    assert modification.review_deadline is None


def test_letters_sent_outside_the_portal_can_be_entered(
    proposed, permit, on, clerk, director, as_user
):
    on("2027-03-22")
    client, sent = as_user(clerk), {"sent_on": "3/10/2027"}
    post_act(client, proposed, "modification-paper-review", sent | {"uploads": builders.pdf_file()})
    assert (proposed.state, proposed.review_deadline.due_on) == ("under_review", DAY_30)
    sent |= {"outcome": "approval", "officer": director.pk, "uploads": builders.pdf_file()}
    post_act(client, proposed, "paper-decision", sent)
    assert (proposed.approval.decided_on, pond(permit)) == (date(2027, 3, 10), "A whole acre")


def test_a_review_that_was_truly_required_in_time_leads_to_deemed_approval(proposed, on, director):
    on("2027-05-03")
    with pytest.raises(Refused, match="too late"):
        triage.correct_review(proposed, director, **changes.correction(director, date(2027, 4, 20)))
    triage.correct_review(proposed, director, **changes.correction(director, DAY_30))
    assert (proposed.state, proposed.approval.decided_on) == ("deemed_approved", date(2027, 4, 20))
    assert proposed.approval_claimable_since is None


def test_an_acceptance_that_was_truly_sent_in_time_lifts_the_flag(proposed, permit, on, director):
    on("2027-05-03")
    corrections.correct_decision(
        proposed,
        director,
        outcome=Ruling.Outcome.ACCEPTANCE,
        officer=director,
        terms=[],
        **changes.correction(director, date(2027, 3, 12)),
    )
    assert (proposed.state, proposed.approval_claimable_since) == ("accepted_as_minor", None)
    assert pond(permit) == "A whole acre"


def test_a_corrected_date_of_receipt_moves_the_clock(proposed, director):
    corrections.correct_start(proposed, director, **changes.correction(director, date(2027, 3, 5)))
    assert (proposed.state, proposed.review_deadline.due_on) == ("proposed", date(2027, 4, 16))
