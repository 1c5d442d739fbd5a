"""Random acts and passing days, against what must hold whatever the order."""

import random
from contextlib import suppress
from datetime import date, timedelta
from decimal import Decimal

import pytest
from django.utils import timezone

from casework.ledger.actions import record_payment, reverse_entry
from casework.ledger.models import Purpose
from casework.notices.actions import confirm_nothing_unentered, record_mailing
from casework.notices.models import Delivery
from casework.refusals import Refused
from casework.timers.sweep import settle_all
from permits.applications import drafting
from permits.applications.actions import corrections, deciding, filing, review
from permits.applications.models import Ruling
from permits.construction.models import Permit
from standards.profile import Provision
from tests import builders


def acts(case, dice, party, director):
    """Each is its weight and a function. Most are refused in most states, which is the point."""
    today = timezone.localdate()
    past = today - timedelta(dice.choice([0, 0, 2, 9, 30]))
    arrived = {"received_on": past if case.on_paper else None}
    until = today + timedelta(dice.randint(-5, 70))
    scan = [case.documents.first().upload]
    proof = {"on": past, "reason": "Found it.", "evidence": scan}
    outside = {"outcome": dice.choice(list(Ruling.Outcome)), "officer": director, "terms": ["So."]}
    reasons = [Provision(section="§ 266-7", text="No.")]
    fee = {"purpose": Purpose.PERMIT_FEE, "amount": Decimal(700), "received_on": past}
    sent = {"notices": list(case.notices.to_mail()), "method": Delivery.Method.MAIL}
    absent = {"items": [dice.choice(["drawings", "fee"])], "explanation": "Not there."}
    signed = {"ruling": case.rulings.last(), "method": Delivery.Method.HAND}

    def supply():
        with drafting.editing(case, party) as copy:
            builders.complete(copy, party)
        filing.supply_items(case, party, **arrived)

    def answer():
        if case.open_request:
            builders.answer(case, party, **arrived)

    def accept():
        filing.add_unrequested(case, party, uploads=scan, note="More", **arrived)
        review.accept_document(case, director, document=case.documents.last())

    return [
        (5, lambda: record_payment(case, director, **fee)),
        (1, lambda: reverse_entry(case, director, entry=case.ledger.last(), reason="Returned")),
        (4, lambda: builders.request_information(case, director)),
        (4, answer),
        (4, supply),
        (1, accept),
        (2, lambda: review.find_absent(case, director, **absent)),
        (1, lambda: review.designate(case, director, explanation="It floods.")),
        (2, lambda: filing.grant_extension(case, party, until=until, **arrived)),
        (1, lambda: deciding.approve(case, director)),
        (0.5, lambda: deciding.disapprove(case, director, reasons=reasons)),
        (1, lambda: record_mailing(case, director, sent_on=today, **sent)),
        (1, lambda: confirm_nothing_unentered(case, director)),
        (3, lambda: corrections.correct_start(case, director, **proof)),
        (3, lambda: corrections.correct_answer(case, director, **proof)),
        (3, lambda: corrections.correct_extension(case, director, until=until, **proof)),
        (3, lambda: corrections.correct_mailing(case, director, **signed, **proof)),
        (1, lambda: corrections.correct_decision(case, director, **outside, **proof)),
        (0.5, lambda: corrections.correct_withdrawal(case, director, **proof)),
    ]


def check(case):
    running = case.deadlines.open().filter(kind="review")
    assert running.count() <= 1
    assert all(deadline.due_on >= timezone.localdate() for deadline in running)
    if case.state == "information_requested":
        assert running or case.approval_claimable_since
    else:
        assert bool(running) == (case.state == "under_review")
    assert bool(case.open_request) == (case.state == "information_requested") or not case.is_pending

    ends = ("approved", "deemed_approved", "disapproved", "exempt")
    answers = case.decisions.filter(voided_on=None, code__in=[f"application.{end}" for end in ends])
    assert [answer.code for answer in answers] == [f"application.{case.state}"] * (
        case.state in ends
    )
    permits = Permit.objects.filter(approval__case=case).exclude(state="void")
    assert permits.count() == (case.state in ends[:2])
    if case.state == "deemed_approved":
        assert answers.get().decided_on == case.lapsed_review.due_on + timedelta(1)
    assert case.ledger.filter(kind="charge").count() == 1


@pytest.mark.parametrize("seed", range(8))
def test_no_order_of_acts_leaves_two_answers_or_a_review_with_no_clock(
    seed, on, applicant, director, as_user
):
    dice, day = random.Random(seed), date(2027, 3, 1)
    party = director if seed % 2 else applicant
    case = builders.under_review(party, director, on_paper=party == director)
    for _ in range(40):
        on(day := day + timedelta(dice.choice([0, 0, 0, 1, 3, 8, 25])))
        weights, functions = zip(*acts(case, dice, party, director), strict=True)
        with suppress(Refused):
            dice.choices(functions, weights)[0]()
        settle_all()
        case.refresh_from_db()
        check(case)
    assert as_user(party).get(case.get_absolute_url()).status_code == 200
