"""§ 266-9C as we read it. March 1, 2027, is a Monday, and 30 business days end on April 12."""

from datetime import date, timedelta
from decimal import Decimal

import pytest
from django.utils import timezone

from casework.ledger.actions import record_payment, reverse_entry
from casework.ledger.models import Purpose
from casework.notices.models import Email
from casework.refusals import Refused
from casework.timers.sweep import sweep
from casework.town.calendar_edits import AddClosure, carry_out
from permits.applications import drafting
from permits.applications.actions import deciding, filing, review
from permits.applications.models import Application
from permits.construction.models import Permit
from standards.profile import Provision
from tests import builders
from tests.pages import post_act, text
from tests.races import at_once

REASONS = [Provision(section="§ 266-8D(1)", text="It removes 70%, and 80% is required.")]


def test_clock_waits_for_the_fee(on, applicant, clerk):
    application = builders.filed(applicant)
    on("2027-06-01")
    sweep()
    application.refresh_from_db()
    assert (application.state, application.review_deadline) == ("awaiting_fee", None)


def test_clock_starts_when_the_check_arrived_not_when_it_was_entered(on, applicant, clerk):
    application = builders.filed(applicant)
    on("2027-03-10")
    builders.pay(application, clerk, received_on=date(2027, 3, 3))
    deadline = application.review_deadline
    assert (deadline.starts_on, deadline.due_on) == (date(2027, 3, 3), date(2027, 4, 14))


def test_a_check_that_came_first_starts_the_clock_with_the_filing(on, applicant, clerk):
    application = builders.filed(applicant)
    builders.pay(application, clerk, received_on=date(2027, 2, 22))
    assert application.review_deadline.starts_on == date(2027, 3, 1)


def test_part_payments_count_by_their_true_dates_in_any_order_of_entry(on, applicant, clerk):
    application = builders.filed(applicant)
    on("2027-03-12")
    for amount, day in [(400, 9), (300, 4)]:
        assert application.state == "awaiting_fee"
        paid = {"amount": Decimal(amount), "received_on": date(2027, 3, day)}
        record_payment(application, clerk, purpose=Purpose.PERMIT_FEE, **paid)
    assert application.review_deadline.starts_on == date(2027, 3, 9)


def test_the_town_has_until_the_last_minute_of_day_30(under_review, on, director):
    on("2027-04-12 23:59")
    deciding.disapprove(under_review, director, reasons=REASONS)
    on("2027-04-13")
    sweep()
    assert under_review.reread().state == "disapproved"
    assert under_review.deadlines.get(kind="review").status == "met"


def test_a_late_decision_is_refused_and_does_not_undo_the_approval(under_review, on, director):
    on("2027-04-13 00:00")
    with pytest.raises(Refused, match="deemed approved"):
        deciding.disapprove(under_review, director, reasons=REASONS)
    assert under_review.state == "deemed_approved"
    assert under_review.decisions.get().decided_on == date(2027, 4, 13)


@pytest.mark.parametrize("page", ["case", "/applications/", "/staff/", "/staff/cases/"])
def test_with_no_timer_every_page_shows_deemed_approval(
    page, under_review, on, as_user, applicant, director
):
    on("2027-04-13 00:01")
    url = under_review.get_absolute_url() if page == "case" else page
    shown = text(as_user(director if "staff" in page else applicant).get(url))
    assert "Deemed approved" in shown
    if page in ("case", "/staff/"):
        assert "Deemed approved on Tuesday, April 13, 2027" in shown


def test_deemed_approval_after_a_friday_takes_effect_on_saturday(on, applicant, clerk):
    on("2027-02-06")
    application = builders.under_review(applicant, clerk)
    on("2027-03-22")
    sweep()
    assert application.decisions.get().decided_on == date(2027, 3, 20)


def test_deemed_approval_comes_once_with_its_true_date_after_a_month(under_review, on):
    on("2027-05-14")
    sweep()
    sweep()
    letter = under_review.notices.get(kind="deemed_approval")
    assert letter.dated == Permit.objects.get().issued_on == date(2027, 4, 13)
    assert letter.emails.get().sent_at
    assert all(f"§ 266-9D({n})" in letter.html for n in range(1, 12))
    entry = under_review.history.get(code="application.deemed_approved")
    assert (entry.legal_date, entry.actor) == (date(2027, 4, 13), None)


def test_information_on_friday_evening_is_received_that_friday(
    under_review, on, applicant, reviewer
):
    builders.request_information(under_review, reviewer)
    on("2027-03-05 19:00")
    assert timezone.now().date() == date(2027, 3, 6)
    builders.answer(under_review, applicant)
    deadline = under_review.review_deadline
    assert (deadline.starts_on, deadline.due_on) == (date(2027, 3, 5), date(2027, 4, 16))
    assert deadline.section == "§ 266-9C(4)"


def test_a_request_does_not_pause_the_clock(under_review, on, reviewer, director, as_user):
    on("2027-03-15")
    builders.request_information(under_review, reviewer)
    assert under_review.review_deadline.due_on == date(2027, 4, 12)
    shown = text(as_user(director).get("/staff/"))
    assert "April 12, 2027 (20 business days left)" in shown
    assert "Disapprove in writing, or get a written extension" in shown


def test_an_unanswered_request_is_flagged_and_a_later_answer_keeps_the_flag(
    under_review, on, applicant, reviewer, director, as_user
):
    builders.request_information(under_review, reviewer)
    on("2027-04-20")
    assert "Deemed approval may be claimed" in text(as_user(director).get("/staff/"))
    assert not under_review.decisions.exists()
    builders.answer(under_review, applicant)
    assert under_review.state == "under_review"
    assert under_review.approval_claimable_since == date(2027, 4, 13)
    assert under_review.review_deadline.due_on == date(2027, 6, 2)


def test_a_profile_can_declare_approval_despite_an_unanswered_request(
    on, settings, applicant, clerk, reviewer
):
    switch = "unanswered_request_deems_approval = "
    settings.PROFILE_SOURCE = settings.PROFILE_SOURCE.replace(f"{switch}false", f"{switch}true")
    application = builders.under_review(applicant, clerk)
    builders.request_information(application, reviewer)
    on("2027-04-13")
    sweep()
    assert application.reread().state == "deemed_approved"


def test_a_case_keeps_the_profile_that_it_was_filed_under(on, settings, applicant, clerk):
    earlier = builders.filed(applicant)
    settings.PROFILE_SOURCE = settings.PROFILE_SOURCE.replace("count = 30", "count = 20")
    builders.pay(earlier, clerk)
    assert earlier.review_deadline.due_on == date(2027, 4, 12)
    assert builders.under_review(applicant, clerk).review_deadline.due_on == date(2027, 3, 29)


def test_only_the_first_answer_restarts_the_clock(under_review, on, applicant, reviewer):
    builders.request_information(under_review, reviewer)
    on("2027-03-08")
    builders.answer(under_review, applicant)
    on("2027-03-15")
    with pytest.raises(Refused):
        filing.answer_request(under_review, applicant)
    more = [builders.upload(applicant, "more.pdf")]
    filing.add_unrequested(under_review, applicant, uploads=more, note="One more sheet")
    review.accept_document(under_review, reviewer, document=under_review.documents.last())
    assert under_review.review_deadline.due_on == date(2027, 4, 19)


def test_an_extension_moves_the_day_of_deemed_approval(under_review, on, applicant):
    filing.grant_extension(under_review, applicant, until=date(2027, 5, 3))
    on("2027-05-03 23:00")
    sweep()
    assert under_review.reread().state == "under_review"
    on("2027-05-04")
    sweep()
    assert under_review.decisions.get().decided_on == date(2027, 5, 4)


@pytest.mark.parametrize("until", [date(2027, 4, 12), date(2027, 3, 15), date(2072, 5, 3)])
def test_an_extension_must_be_later_and_plausible(until, under_review, applicant):
    with pytest.raises(Refused) as refusal:
        filing.grant_extension(under_review, applicant, until=until)
    assert refusal.value.field == "until"


def test_an_answer_does_not_cut_an_extension_short(under_review, on, applicant, reviewer):
    builders.request_information(under_review, reviewer)
    filing.grant_extension(under_review, applicant, until=date(2027, 6, 30))
    on("2027-03-08")
    builders.answer(under_review, applicant)
    assert under_review.review_deadline.due_on == date(2027, 6, 30)


def test_a_withdrawal_stops_the_clock_and_refunds_nothing(under_review, on, applicant):
    filing.withdraw(under_review, applicant)
    on("2027-05-01")
    sweep()
    assert under_review.reread().state == "withdrawn"
    assert [entry.amount for entry in under_review.ledger.all()] == [700, -700]


def test_an_absent_item_restarts_the_clock_when_it_arrives(under_review, on, applicant, reviewer):
    on("2027-03-10")
    review.find_absent(under_review, reviewer, items=["drawings"], explanation="Blank pages.")
    assert (under_review.state, under_review.review_deadline) == ("incomplete", None)
    on("2027-04-20")
    with pytest.raises(Refused, match="Finish these first"):
        filing.supply_items(under_review, applicant)
    with drafting.editing(under_review, applicant) as copy:
        drafting.attach(copy, builders.upload(applicant, "drawings.pdf"), ["drawings"])
    filing.supply_items(under_review, applicant)
    assert under_review.review_deadline.due_on == date(2027, 6, 2)


def test_a_bounced_check_stops_the_clock_only_by_a_written_finding(
    under_review, on, clerk, reviewer
):
    absent = {"items": ["fee"], "explanation": "The check was returned."}
    with pytest.raises(Refused, match="Reverse the failed payment first"):
        review.find_absent(under_review, reviewer, **absent)
    on("2027-03-08")
    reverse_entry(under_review, clerk, entry=under_review.ledger.last(), reason="Returned")
    assert under_review.state == "under_review"
    review.find_absent(under_review, reviewer, **absent)
    assert under_review.state == "awaiting_fee"
    on("2027-03-15")
    builders.pay(under_review, clerk)
    assert under_review.review_deadline.due_on == date(2027, 4, 26)


def test_an_item_cannot_be_found_absent_once_the_time_has_run_out(under_review, on, reviewer):
    builders.request_information(under_review, reviewer)
    on("2027-04-13")
    with pytest.raises(Refused):
        review.find_absent(under_review, reviewer, items=["drawings"], explanation="Blank.")


def reminders(director):
    return Email.objects.filter(to=director.email, subject__contains="must answer")


def test_reminders_come_at_10_5_2_and_1_business_days_and_on_the_last(under_review, on, director):
    for offset in range(50):
        on(date(2027, 3, 1) + timedelta(offset))
        sweep()
        sweep()
    sent = [(timezone.localdate(e.queued_at).isoformat(), e.subject) for e in reminders(director)]
    assert [(day, subject.partition("(")[2]) for day, subject in sent] == [
        ("2027-03-29", "10 business days left)"),
        ("2027-04-05", "5 business days left)"),
        ("2027-04-08", "2 business days left)"),
        ("2027-04-09", "1 business day left)"),
        ("2027-04-12", "today is the last day)"),
    ]
    assert not Email.objects.filter(to="applicant@example.org", subject__contains="left").exists()


def test_after_a_gap_one_true_reminder_stands_for_those_missed(under_review, on, director):
    on("2027-04-07")
    sweep()
    assert "(3 business days left)" in reminders(director).get().subject


def test_the_last_reminder_for_a_weekend_date_comes_on_friday(
    under_review, applicant, on, director
):
    filing.grant_extension(under_review, applicant, until=date(2027, 4, 18))
    for day in ("2027-04-15", "2027-04-16"):
        on(day)
        sweep()
    assert "no business days left" in reminders(director).last().subject


def test_the_date_explains_itself(on, applicant, clerk, as_user):
    on("2026-11-16")
    shown = text(as_user(applicant).get(builders.under_review(applicant, clerk).get_absolute_url()))
    assert "Wednesday, December 30, 2026 (30 business days left)" in shown
    assert "complete on Monday, November 16, 2026. That day is not counted." in shown
    assert "30 business days (§ 266-9C(1))" in shown
    assert (
        "6 Saturdays, 6 Sundays, Thanksgiving on November 26 and Christmas on December 25" in shown
    )


@pytest.mark.parametrize(
    ("typed", "why"),
    [("3/1/2062", "in the future"), ("3/1/0226", "year 0226"), ("3/1/2007", "was adopted")],
)
def test_a_mistyped_year_is_refused_with_a_reason(typed, why, on, applicant, clerk, as_user):
    application = builders.filed(applicant)
    payment = {"purpose": "permit_fee", "amount": "700", "received_on": typed}
    response = post_act(as_user(clerk), application, "payment", payment)
    assert why in response.context["form"].errors["received_on"][0]
    assert application.state == "awaiting_fee"


def test_sweeps_and_a_late_decision_at_once_leave_one_approval(
    transactional_db, under_review, on, director
):
    on("2027-04-13")
    late = Application.objects.get()
    *_, refused = at_once(sweep, sweep, sweep, lambda: deciding.approve(late, director))
    assert isinstance(refused, Refused)
    assert [decision.code for decision in under_review.decisions.all()] == [
        "application.deemed_approved"
    ]
    assert (
        Permit.objects.count() == under_review.notices.filter(kind="deemed_approval").count() == 1
    )


def test_midnight_passing_while_a_decision_waits_for_the_lock_leaves_only_the_approval(
    under_review, on, director, monkeypatch
):
    on("2027-04-12 23:59")
    lock = Application.locked

    def slow_lock(case):
        on("2027-04-13 00:00")
        return lock(case)

    monkeypatch.setattr(Application, "locked", slow_lock)
    with pytest.raises(Refused):
        deciding.disapprove(under_review, director, reasons=REASONS)
    assert under_review.decisions.get().code == "application.deemed_approved"


def test_two_decisions_at_once_leave_one(transactional_db, under_review, director):
    one, other = Application.objects.get(), Application.objects.get()
    results = at_once(
        lambda: deciding.approve(one, director),
        lambda: deciding.disapprove(other, director, reasons=REASONS),
    )
    assert sum(isinstance(result, Refused) for result in results) == 1
    assert under_review.decisions.count() == 1


def test_closures_that_push_day_30_past_an_extension_move_the_date(
    under_review, applicant, director
):
    filing.grant_extension(under_review, applicant, until=date(2027, 4, 13))
    for day, due in [(22, 13), (23, 14)]:
        carry_out(director, AddClosure(date(2027, 3, day), "Training"))
        assert under_review.review_deadline.due_on == date(2027, 4, due)


def test_a_payment_that_shows_an_earlier_start_is_put_before_the_director(
    on, applicant, clerk, director
):
    application = builders.filed(applicant)
    on("2027-03-10")
    builders.pay(application, clerk)
    earlier = {"amount": Decimal(700), "received_on": date(2027, 3, 2)}
    record_payment(application, clerk, purpose=Purpose.PERMIT_FEE, **earlier)
    told = Email.objects.filter(to=director.email).last()
    assert "By the ledger, the review began on Tuesday, March 2, 2027" in told.body
