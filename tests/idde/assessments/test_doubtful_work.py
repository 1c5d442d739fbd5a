"""The cost of work whose notice of violation is appealed, reversed or withdrawn afterward."""

from datetime import date

import pytest
from django.core.exceptions import PermissionDenied

from casework.ledger.models import Purpose
from casework.refusals import Refused
from idde.assessments import billing, doubts, levying, liens
from idde.citations import ending
from tests.idde.abatement.steps import abate
from tests.idde.assessments import steps
from tests.idde.citations.steps import cited
from tests.idde.petitions import steps as petitions
from tests.pages import post_act, text


@pytest.fixture
def bill(on, director, applicant, clerk):
    """$1,200, of which $200 is paid. By April 5 the time to protest has run out."""
    discharge = cited(director, applicant)
    on("2027-03-16")
    abate(discharge, director)
    bill = steps.noticed(discharge, director)
    steps.pay(discharge, clerk, "200")
    on("2027-04-05")
    return bill


def appeal(bill, user, **said):
    return petitions.filed(bill.discharge.citations.get().decision, user, **said)


def test_an_appeal_of_the_notice_holds_the_lien_until_it_fails(on, bill, applicant, clerk):
    late = appeal(bill, applicant)
    assert (list(levying.ready(bill.discharge)), steps.chores(clerk)) == ([], [])
    on("2027-04-12")
    petitions.rule(late, clerk, "dismiss_late")
    with pytest.raises(Refused, match="was Monday, April 12"):
        steps.levy(bill, clerk, date(2027, 4, 9))
    assert steps.levy(bill, clerk).warnings == []


def test_after_a_reversal_the_director_keeps_the_bill_before_any_lien(
    on, bill, applicant, clerk, director, as_user
):
    discharge, kept = bill.discharge, {"bill": bill.pk, "reason": "The drain did leak."}
    [letter] = petitions.rule(appeal(bill, applicant), clerk, "reverse").notices
    assert "$200.00 has been paid" in letter.html
    assert (list(levying.ready(discharge)), steps.chores(clerk)) == ([], [])
    assert f"Withdraw cost notice {bill.number}, or keep it" in steps.chores(director)[0]
    with pytest.raises(PermissionDenied):
        billing.keep_in_force(discharge, clerk, bill=bill, reason="It is owed.")

    on("2027-04-12")
    assert post_act(as_user(director), discharge, "assessment-keep", kept).status_code == 302
    assert "The drain did leak." in discharge.notices.last().html
    assert "Kept on Apr 12, 2027" in text(as_user(clerk).get(discharge.get_absolute_url()))
    with pytest.raises(Refused, match="was Monday, April 12"):
        steps.levy(bill, clerk, date(2027, 4, 9))
    reversal, keeping = steps.levy(bill, clerk).warnings
    assert "was reversed on appeal on Monday, April 5" in reversal
    assert keeping.endswith("The drain did leak.")


def test_a_bill_that_the_board_upheld_can_be_withdrawn_once_its_notice_falls(bill, clerk, director):
    discharge = bill.discharge
    protest = petitions.filed(bill.decision, clerk)
    petitions.rule(protest, clerk, "modify", amount=900, due_on=date(2027, 4, 20))
    assert not billing.withdrawable(discharge)
    ending.withdraw(discharge, director, citation=discharge.citations.get(), reason="In error.")
    billing.withdraw(discharge, director, bill=bill, reason="There was no violation.")
    assert discharge.ledger.balance(Purpose.ABATEMENT) == -200
    assert (steps.chores(director), billing.can_notify(discharge)) == ([], False)


def test_a_lien_is_kept_from_the_county_through_an_appeal_and_a_reversal(bill, applicant, clerk):
    steps.levy(bill, clerk)
    assert liens.for_the_county(bill.discharge)
    late = appeal(bill, applicant)
    assert not liens.for_the_county(bill.discharge)
    petitions.rule(late, clerk, "reverse")
    assert not liens.for_the_county(bill.discharge)


def test_an_entry_during_an_appeal_is_told_to_the_director_and_the_board(bill, clerk, director):
    discharge = bill.discharge
    petitions.rule(appeal(bill, clerk, received_on=date(2027, 3, 15)), clerk)
    [caution] = doubts.cautions(bill)
    assert "entered on Tuesday, March 16, 2027, when it had no right to" in caution
    steps.costs(discharge, director, of_abatement=False, legal="300")
    assert any(caution in warning for warning in steps.sign(discharge, director).warnings)
