"""What every page shares: citations, numbers, dates, the marked section and what it offers."""

from datetime import date
from decimal import Decimal
from types import SimpleNamespace

import pytest
from django.template import Context, Template
from django.urls import reverse

from casework.correspondence.actions import send_message
from casework.fields import MoneyField
from casework.inspections.actions import visits
from casework.inspections.models import Inspection
from casework.templatetags import cited, dialable, section_link, short_date
from standards import wording
from tests.pages import text
from tests.permits.building import inspect


def test_a_citation_stays_on_one_line_and_the_words_around_it_stay_text():
    drawn = Template("{{ words|cited }}").render(Context({"words": "<i> under § 266-9C(1) & so"}))
    assert drawn == '&lt;i&gt; under <span class="text-nowrap">§ 266-9C(1)</span> &amp; so'
    assert cited(7) == "7"


@pytest.mark.parametrize("typed", ["608-555-0100", "(608) 555-0100 ext. 12", "cell 608.555.0100"])
def test_a_telephone_number_dials_without_its_remarks(typed):
    assert 'href="tel:6085550100"' in dialable(typed)


def test_a_short_date_is_the_same_in_a_label_and_on_a_page():
    assert wording.short_date(date(2026, 4, 3)) == short_date(date(2026, 4, 3)) == "Apr 3, 2026"


@pytest.mark.parametrize(
    ("page", "mark"), [("discharges", '"page"'), ("outfalls_due", '"true"'), ("parcels", "")]
)
def test_a_section_stays_marked_on_its_other_pages(page, mark):
    context = SimpleNamespace(request=SimpleNamespace(path=reverse(page)))
    link = section_link(context, "discharges", "Discharges", "outfalls")
    assert link.partition("aria-current=")[2].partition(">")[0] == mark


def test_an_amount_is_shown_in_dollars_and_read_back():
    shown = MoneyField().prepare_value(Decimal("60500.00"))
    assert (shown, MoneyField().clean(shown)) == ("$60,500.00", 60_500)


def test_a_reviewer_is_told_what_is_only_a_draft_and_that_a_message_waits(
    under_review, applicant, reviewer, director, as_user
):
    send_message(under_review, applicant, text="May we pave?")
    url = under_review.get_absolute_url()
    shown = text(as_user(reviewer).get(url))
    assert "Disapprove (draft)" in shown
    assert "A message is waiting for a reply" in shown
    assert "(draft)" not in text(as_user(director).get(url))


def test_a_paper_case_offers_no_message_and_no_mailing_of_a_canceled_letter(
    paper_review, director, as_user
):
    assert paper_review.notices.filter(hold="").update(canceled_on=date(2027, 3, 1))
    shown = text(as_user(director).get(paper_review.get_absolute_url()))
    assert "never mailed" in shown
    assert "Not yet mailed" not in shown
    assert "Nobody follows this case online" in shown
    assert "Send a message" not in shown


def test_an_appeal_after_the_last_day_is_offered_as_late_and_never_to_the_signer(
    permit, applicant, director, as_user, on
):
    url = permit.approval.case.get_absolute_url()
    assert "Appeal this decision" in text(as_user(applicant).get(url))
    assert "as an officer" not in text(as_user(director).get(url))
    on("2027-06-01")
    shown = text(as_user(applicant).get(url))
    assert "File a late appeal" in shown
    assert "Appeal this decision" not in shown


def test_a_form_that_moves_or_cancels_a_date_says_which(permit, reviewer, as_user):
    [change] = inspect(permit, reviewer, "Seed the banks").corrections.all()
    final = Inspection.Purpose.FINAL
    visits.schedule(permit, reviewer, purpose=final, on=date(2027, 3, 5), inspector=reviewer)
    staff, url = as_user(reviewer), permit.get_absolute_url()
    assert f"(due {short_date(change.due_on)})" in text(staff.get(f"{url}more-time/"))
    assert "set for Friday, March 5, 2027." in text(staff.get(f"{url}cancel-inspection/"))
