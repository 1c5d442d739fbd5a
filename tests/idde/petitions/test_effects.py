"""Rulings on real notices, terminations and bills. Ten working days from May 21 end on June 7."""

from datetime import date
from decimal import Decimal

import pytest

from casework.ledger.models import Purpose
from casework.refusals import Refused
from tests.idde.access import steps as access
from tests.idde.assessments import steps as assessments
from tests.idde.citations import steps as citations
from tests.idde.petitions import steps
from tests.idde.steps import confirmed


@pytest.fixture
def discharge(on, director, applicant):
    on("2027-05-21")
    return confirmed(director, applicant)


def test_the_board_lowers_a_fine_and_gives_more_time(discharge, director, applicant, clerk):
    citation = citations.cite(discharge, director, fine=Decimal(500))
    appeal = steps.filed(citation.decision, applicant)
    steps.rule(appeal, clerk, "modify", amount=200, due_on=date(2027, 7, 15))
    citation.refresh_from_db()
    assert discharge.ledger.balance(Purpose.FINE) == 200
    assert citation.cure.due_on == date(2027, 7, 15)


def test_access_cannot_be_terminated_until_the_petition_ends(
    discharge, on, director, applicant, clerk
):
    petition = steps.filed(access.propose(discharge, director).decision, applicant)
    on("2027-06-08")
    with pytest.raises(Refused):
        access.terminate(discharge, director)
    steps.withdraw(petition, applicant)
    assert access.terminate(discharge, director).terminated_on == date(2027, 6, 8)


def test_the_lien_waits_for_the_protest_and_then_for_the_boards_date(
    discharge, on, director, clerk
):
    bill = assessments.noticed(discharge, director)
    protest = steps.filed(bill.decision, clerk, petitioner=steps.OWNER)
    on("2027-06-15")
    with pytest.raises(Refused):
        assessments.levy(bill, clerk)
    steps.rule(protest, clerk, "modify", amount=700, due_on=date(2027, 6, 30))
    assert discharge.ledger.balance(Purpose.ABATEMENT) == 700
    on("2027-06-30")
    with pytest.raises(Refused):
        assessments.levy(bill, clerk)
    on("2027-07-01")
    assessments.levy(bill, clerk)
    assert bill.assessments.in_force().exists()
