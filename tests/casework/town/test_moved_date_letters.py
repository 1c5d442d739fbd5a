"""What a party who is served by mail is told when the calendar moves a last day."""

import pytest
from django.urls import reverse

from casework.cases.models import Case
from casework.deadlines.models import Deadline
from casework.notices.actions import record_mailing
from casework.notices.models import Delivery, Email
from casework.timers.sweep import sweep
from casework.town.calendar_edits import (
    RemoveClosure,
    carry_out,
)
from permits.applications.actions import deciding
from tests.casework.town.calendar_steps import TRAINING, april, close, march, review
from tests.pages import carried, text

MAIL = Delivery.Method.MAIL


def moved_letters(case):
    return case.notices.to_mail().filter(kind="deadline_moved")


def test_a_paper_applicant_gets_the_new_date_by_letter(paper_review, director, as_user):
    client, url = as_user(director), reverse("add_closure")
    confirmed = carried(client.post(url, TRAINING)) | {"step": "confirm"}
    assert not moved_letters(paper_review).exists()

    assert f"to mail: {paper_review.number}" in text(client.post(url, confirmed, follow=True))
    sweep()
    moved = "<strong>Tuesday, April 13, 2027</strong>, instead of Monday, April 12, 2027."
    assert moved in moved_letters(paper_review).get().html
    assert "Training" not in moved_letters(paper_review).get().html


def test_an_unmailed_letter_is_replaced_from_the_day_last_heard(paper_review, director):
    close(director, march(3))
    close(director, march(4))
    moved = "April 14, 2027</strong>, instead of Monday, April 12"
    assert moved in moved_letters(paper_review).get().html

    for day in (3, 4):
        carry_out(director, RemoveClosure(march(day)))
    assert not moved_letters(paper_review).exists()


def test_a_mailed_letter_is_followed_by_another(paper_review, director, clerk):
    close(director, march(3))
    letters = list(moved_letters(paper_review))
    record_mailing(paper_review, clerk, notices=letters, method=MAIL, sent_on=march(1))
    carry_out(director, RemoveClosure(march(3)))
    moved = "April 12, 2027</strong>, instead of Tuesday, April 13"
    assert moved in moved_letters(paper_review).get().html


def test_no_letter_gives_a_new_day_for_an_answer_that_is_signed(paper_review, director):
    deciding.approve(paper_review, director)
    close(director, march(3))
    assert review(paper_review).due_on == april(13)
    assert not moved_letters(paper_review).exists()


def test_the_letter_leaves_the_clerks_list_once_the_period_is_over(paper_review, director, on):
    close(director, march(3))
    on("2027-04-14")
    sweep()
    assert paper_review.notices.get(kind="deadline_moved").canceled_on == april(14)


@pytest.mark.parametrize("by_mail", [True, False])
def test_a_limit_on_the_towns_own_chore_moves_without_a_word(under_review, director, by_mail):
    Deadline.objects.filter(kind="review").update(kind="chore")
    Case.objects.update(by_mail=by_mail)
    sent = Email.objects.count()
    close(director, march(3))
    assert under_review.deadlines.get(kind="chore").due_on == april(13)
    assert Email.objects.count() == sent
    assert not under_review.notices.filter(kind="deadline_moved").exists()
