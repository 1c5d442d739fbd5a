from dataclasses import replace
from datetime import date
from decimal import Decimal

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from casework.ledger.actions import record_payment, reverse_entry
from casework.ledger.models import Purpose
from casework.notices.models import Email
from casework.refusals import Refused
from casework.timers.sweep import sweep
from permits.construction.actions import issuing
from permits.guarantees.actions import posting, requiring
from tests import builders
from tests.pages import carried, post_act, text
from tests.permits.guarantees import steps
from tests.permits.guarantees.steps import BOND, CASH, CREDIT, amounts, held

TYPED_BOND = {
    "kind": "bond",
    "issuer": "Example Surety",
    "number": "B-100",
    "expires_on": "3/1/2028",
    "construction": "$50,000",
    "maintenance": "2,400",
    "received_on": "3/1/2027",
}


def test_required_guarantee_holds_the_permit_but_the_approval_goes_out_in_time(
    waiting, on, director
):
    application = waiting.approval.case
    assert application.notices.released().get(kind="approval").dated == date(2027, 3, 1)
    assert application.deadlines.get(kind="review").status == "met"
    on("2027-06-01")
    sweep()
    with pytest.raises(Refused):
        issuing.issue_permit(waiting, director)
    assert (application.reread().state, waiting.state) == ("approved", "held")
    assert issuing.awaited(waiting) == ["the financial guarantee"]
    assert not waiting.notices.filter(kind="permit").exists()


def test_each_part_must_be_covered_before_the_director_is_told(waiting, clerk, director):
    told = Email.objects.filter(to=director.email, subject__endswith="Permit ready to issue")
    steps.post(waiting, clerk, BOND, 60_000)
    assert (issuing.awaited(waiting), told.count()) == (["the financial guarantee"], 0)
    steps.post(waiting, clerk, CASH, maintenance=2_400)
    assert told.count() == 1
    issuing.issue_permit(waiting, director)
    assert waiting.state == "issued"


def test_expired_instrument_does_not_free_the_permit(waiting, clerk, on):
    steps.post(waiting, clerk, BOND, 50_000, 2_400)
    on("2028-03-01")
    assert not issuing.awaited(waiting)
    on("2028-03-02")
    assert issuing.awaited(waiting)


def test_holder_sends_a_copy_and_it_counts_only_when_staff_accept_it(
    waiting, applicant, clerk, as_user
):
    holder = as_user(applicant)
    page = text(holder.get(waiting.get_absolute_url()))
    assert "You have yet to post $52,400.00 ($50,000.00 for construction" in page
    assert "check payable to the Town of Sheboygan" in page
    post_act(holder, waiting, "guarantee-copy", {"uploads": builders.pdf_file("bond.pdf")})
    assert not held(waiting)
    assert [c.text for c in steps.chores(clerk)] == ["Accept or decline a copy of a guarantee"]

    copy = waiting.guarantee_copies.get()
    post_act(as_user(clerk), waiting, "guarantee-post", TYPED_BOND | {"copy": copy.pk})
    assert held(waiting) == amounts(50_000, 2_400)
    assert str(waiting.instruments.get().documents.get()) == "bond.pdf"
    assert "expires on Wednesday, March 1, 2028" in steps.last_letter(waiting)
    assert steps.chores(clerk) == []


def test_declined_copy_gets_a_letter_and_cannot_then_be_accepted(
    waiting, applicant, clerk, as_user
):
    posting.send_copy(waiting, applicant, uploads=[builders.upload(applicant)])
    copy = waiting.guarantee_copies.get()
    typed = {"copy": copy.pk, "reason": "It is <b>revocable</b>."}
    post_act(as_user(clerk), waiting, "guarantee-decline", typed)
    assert "It is &lt;b&gt;revocable" in waiting.notices.last().html
    assert "It is <b>revocable</b>." in text(as_user(applicant).get(waiting.get_absolute_url()))
    with pytest.raises(Refused, match="already been answered"):
        posting.post(
            waiting, clerk, paper=BOND, amounts=amounts(1), copy=copy, **steps.arrived(clerk)
        )


def test_incomplete_instrument_is_refused_by_name(waiting, clerk):
    good = {"paper": BOND, "amounts": amounts(100), **steps.arrived(clerk)}
    for field, wrong in [
        ("issuer", {"paper": replace(BOND, issuer="")}),
        ("number", {"paper": replace(BOND, number="")}),
        ("expires_on", {"paper": replace(CREDIT, expires_on=None)}),
        ("expires_on", {"paper": replace(BOND, expires_on=date(2026, 3, 1))}),
        ("expires_on", {"paper": replace(CASH, expires_on=date(2028, 3, 1))}),
        ("construction", {"amounts": amounts()}),
        ("construction", {"amounts": amounts(100, -1)}),
        ("received_on", {"received_on": date(2027, 3, 2)}),
        ("uploads", {"uploads": []}),
    ]:
        with pytest.raises(Refused) as refusal:
            posting.post(waiting, clerk, **good | wrong)
        assert refusal.value.field == field
    assert not waiting.instruments.exists()


def test_rider_adds_to_the_same_bond_with_a_warning(bonded, clerk):
    outcome = steps.post(bonded, clerk, replace(BOND, issuer="EXAMPLE SURETY"), 1_000)
    assert "already held" in outcome.warnings[0]
    assert (bonded.instruments.count(), held(bonded)) == (1, amounts(51_000, 2_400))


def test_copy_of_a_check_is_for_staff_alone(waiting, applicant, clerk, as_user):
    steps.post(waiting, clerk, CASH, 50_000)
    assert "instrument.pdf" in text(as_user(clerk).get(waiting.get_absolute_url()))
    assert "instrument.pdf" not in text(as_user(applicant).get(waiting.get_absolute_url()))


def test_guarantee_is_no_bill(bonded, clerk, director, as_user):
    page = as_user(clerk).get(bonded.get_absolute_url())
    assert bonded.ledger.balances() == {}
    assert "Fees and payments" not in text(page)
    assert not {"payment", "reversal"} & set(page.context["can"])

    billed = Purpose.REVIEW_COST
    bonded.ledger.create(
        account="cost", purpose=billed, kind="charge", date=bonded.filed_on, amount_cents=100
    )
    form = as_user(clerk).get(reverse("reversal", args=[bonded.uuid])).context["form"]
    assert [entry.purpose for entry in form.fields["entry"].queryset] == [billed]
    with pytest.raises(Refused, match="its own correction"):
        reverse_entry(bonded, director, entry=bonded.ledger.first(), reason="Wrong")
    paid = {"amount": Decimal(1), "received_on": bonded.filed_on}
    with pytest.raises(Refused, match="Nothing was billed"):
        record_payment(bonded, clerk, purpose=Purpose.CONSTRUCTION_GUARANTEE, **paid)


def test_amount_is_proposed_from_the_plan_and_can_be_appealed(permit, director, clerk, as_user):
    client = as_user(director)
    form = client.get(reverse("guarantee-amount", args=[permit.uuid])).context["form"]
    assert form.initial == {"construction": 50_000, "maintenance": 2_400}
    typed = {"construction": "40,000", "maintenance": "0", "reason": "The pond is late."}
    post_act(client, permit, "guarantee-amount", typed)
    assert (permit.guarantee, permit.state) == (amounts(40_000), "issued")
    assert "guarantee of $40,000.00 for construction" in steps.last_letter(permit)
    assert "How to appeal" in steps.last_letter(permit)
    with pytest.raises(PermissionDenied):
        requiring.require(permit, clerk, guarantee=amounts(), reason="No need.")


def test_waiving_the_guarantee_frees_the_permit(waiting, director):
    requiring.require(waiting, director, guarantee=amounts(), reason="The Town will build it.")
    assert "requires no financial guarantee" in steps.last_letter(waiting)
    assert issuing.is_ready_to_issue(waiting)


@pytest.fixture
def deemed(under_review, on):
    on("2027-04-13")
    sweep()
    return under_review.reread().standing_permit


def test_deemed_holder_proceeds_without_a_guarantee_and_staff_are_warned(
    deemed, applicant, clerk, director, as_user
):
    url = deemed.get_absolute_url()
    assert "No financial guarantee." in text(as_user(clerk).get(url))
    assert "No financial guarantee." not in text(as_user(applicant).get(url))
    waits = "Director of Public Works: whether a deemed approval needs a guarantee"
    assert waits in text(as_user(clerk).get(reverse("dashboard")))
    assert "Deemed approved with no guarantee" in steps.chores(director)[0].text

    requiring.require(deemed, director, guarantee=amounts(50_000), reason="The plan's estimate.")
    assert deemed.state == "issued"
    assert "work may be going on without it" in text(as_user(clerk).get(url))
    (chore,) = steps.chores(director)
    assert chore.text == "In force with $50,000.00 of its guarantee not posted"
    steps.post(deemed, clerk, BOND, 50_000)
    assert steps.chores(director) == []


def test_deciding_that_none_is_needed_ends_the_warning(deemed, director):
    requiring.require(deemed, director, guarantee=amounts(), reason="It is only a swale.")
    assert steps.chores(director) == []
    with pytest.raises(Refused, match="already required"):
        requiring.require(deemed, director, guarantee=amounts(), reason="Again.")


def test_an_act_with_nothing_to_fill_in_opens_on_its_preview(waiting, clerk, director, as_user):
    steps.post(waiting, clerk, BOND, 50_000, 2_400)
    client, url = as_user(director), reverse("issue", args=[waiting.uuid])
    page = client.get(url)
    assert "Nothing holds the permit back" in text(page)
    assert "Post-construction runoff permit" in text(page)
    assert waiting.reread().state == "held"

    client.post(url, carried(page) | {"step": "confirm"})
    assert waiting.reread().notices.filter(kind="permit").count() == 1
