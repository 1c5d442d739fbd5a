"""Ten business days from Monday, May 24, 2027, pass Memorial Day and end on Tuesday, June 8."""

from datetime import date

import pytest
from django.core.exceptions import PermissionDenied

from casework.acts import acting_on
from casework.cases.succession import Successor
from casework.decisions.models import Decision
from casework.notices.actions import record_mailing
from casework.notices.models import Delivery
from casework.refusals import Refused
from idde.access import standing
from idde.access.actions import corrections, terminating
from idde.discharges import closing, hooks, naming, recourse
from tests.idde import steps
from tests.idde.access.steps import close, propose, terminate
from tests.idde.petitions import steps as petitions
from tests.pages import text


@pytest.fixture
def discharge(on, director, applicant):
    on("2027-05-24")
    return steps.confirmed(director, applicant)


def test_access_is_terminated_only_after_the_last_day_to_petition(
    discharge, on, director, reviewer, applicant, as_user
):
    proposal = propose(discharge, director)
    assert proposal.decision.appeal_deadline.due_on == date(2027, 6, 8)
    assert "<strong>Tuesday, June 8, 2027</strong>" in proposal.letter.html

    on("2027-06-08 23:59")
    with pytest.raises(Refused):
        terminate(discharge, director)
    page = text(as_user(applicant).get(discharge.get_absolute_url()))
    assert "before Wednesday, June 9, 2027. The last day to petition is Tuesday, June 8" in page

    on("2027-06-09 00:01")
    with pytest.raises(Refused, match="before Wednesday, June 9"):
        terminate(discharge, director, date(2027, 6, 8))
    with pytest.raises(PermissionDenied):
        terminate(discharge, reviewer)
    assert terminate(discharge, director).terminated_on == date(2027, 6, 9)

    corrections.strike(discharge, director, entry="termination", reason="The crew never went.")
    assert standing.is_proposed(discharge)


def test_termination_needs_a_confirmed_violation(on, director):
    discharge = steps.opened(director)
    naming.name_party(discharge, director, successor=Successor(**steps.LAUNDRY), site="12 Rinse")
    with pytest.raises(Refused):
        propose(discharge, director)


def test_a_paper_notice_counts_from_its_mailing(on, director, clerk):
    discharge = steps.confirmed(director)
    letter = propose(discharge, director).letter
    on("2027-05-25")
    assert not standing.may_be_terminated(discharge)
    assert not discharge.decisions.exists()

    mailed = {"method": Delivery.Method.MAIL, "sent_on": date(2027, 5, 24)}
    record_mailing(discharge, clerk, notices=[letter], **mailed)

    assert discharge.decisions.get().officer == director
    on("2027-06-08")
    assert not standing.may_be_terminated(discharge)
    on("2027-06-09")
    assert standing.may_be_terminated(discharge)


def test_a_notice_withdrawn_before_its_mailing_is_never_sent(on, director):
    discharge = steps.confirmed(director)
    propose(discharge, director)
    terminating.withdraw(discharge, director, reason="Wrong pipe.")
    assert not discharge.notices.standing().exists()
    assert not discharge.history.filter(code__startswith="access", staff_only=False).exists()


def test_an_upheld_termination_waits_ten_business_days_from_the_decision(
    discharge, on, director, applicant, clerk
):
    """From Monday, June 28, past July 5, on which Independence Day is observed, to July 13."""
    petition = petitions.filed(propose(discharge, director).decision, applicant)
    on("2027-06-28")
    assert "A petition is before" in standing.earliest(discharge.terminations.get()).because
    petitions.rule(petition, clerk)
    assert discharge.terminations.get().wait.due_on == date(2027, 7, 13)
    because = standing.earliest(discharge.terminations.get()).because
    assert because.startswith("The petition was decided on Monday, June 28")

    on("2027-07-13 23:59")
    with pytest.raises(Refused):
        terminate(discharge, director)
    on("2027-07-14")
    terminate(discharge, director)
    assert not discharge.deadlines.outstanding().filter(kind="termination_wait").exists()


def test_the_director_is_warned_if_the_result_of_a_petition_is_unmailed(on, director, clerk):
    discharge = steps.confirmed(director)
    letter = propose(discharge, director).letter
    mailing = {"method": Delivery.Method.MAIL, "sent_on": date(2027, 3, 1)}
    record_mailing(discharge, clerk, notices=[letter], **mailing)
    petition = petitions.filed(discharge.terminations.get().decision, clerk)
    petitions.rule(petition, clerk)
    on("2027-03-16")
    plugging = {"on": date(2027, 3, 16), "method": "Plugged with grout."}

    [warning] = terminating.terminate.rehearse(discharge, director, **plugging).warnings
    assert warning.startswith(f"A letter on {petition.number} is not recorded as mailed")
    record_mailing(petition, clerk, notices=list(petition.notices.to_mail()), **mailing)
    assert not terminating.terminate(discharge, director, **plugging).warnings


def test_a_termination_cannot_be_dated_while_a_petition_held_it(discharge, on, director, applicant):
    petition = petitions.filed(propose(discharge, director).decision, applicant)
    on("2027-06-15")
    petitions.withdraw(petition, applicant)
    with pytest.raises(Refused, match="A petition held it until Tuesday, June 15"):
        terminate(discharge, director, date(2027, 6, 14))
    assert terminate(discharge, director).terminated_on == date(2027, 6, 15)


def test_a_late_petition_that_wins_ends_a_termination_in_force(
    discharge, on, director, applicant, clerk
):
    decision = propose(discharge, director).decision
    on("2027-06-09")
    terminate(discharge, director)
    petition = petitions.filed(decision, applicant)
    assert standing.is_terminated(discharge)

    petitions.rule(petition, clerk, "reverse")

    assert not standing.is_terminated(discharge)
    assert "no longer stands" in discharge.notices.get(kind="access_ended").html


@pytest.mark.parametrize(
    ("due_on", "first_day"),
    [(date(2027, 5, 26), date(2027, 6, 9)), (date(2027, 7, 1), date(2027, 7, 2))],
)
def test_the_board_can_lengthen_the_wait_but_not_shorten_it(discharge, director, due_on, first_day):
    decision = propose(discharge, director).decision
    modified = Decision.OnAppeal.MODIFIED
    ruling = hooks.Ruling(modified, "One pipe only.", date(2027, 5, 24), discharge, due_on=due_on)
    with acting_on(discharge, director) as act:
        hooks.CONTESTS[recourse.TERMINATION].ruled(act.case, act, decision, ruling)
    termination = discharge.terminations.get()
    assert termination.board_terms == "One pipe only."
    assert standing.earliest(termination).day == first_day


def test_a_new_responsible_party_is_not_bound_by_the_notice_to_another(discharge, on, director):
    propose(discharge, director)
    on("2027-06-09")
    buyer = Successor(name="Bea Example", address="1 Sample Street")
    naming.correct_party(discharge, director, successor=buyer, same=False, reason="Sold.")
    assert not standing.may_be_terminated(discharge)


def test_a_proposal_ends_with_its_case_and_does_not_come_back(discharge, director):
    propose(discharge, director)
    close(discharge, director)
    assert not discharge.decisions.get().stands
    assert "is <strong>withdrawn" in discharge.notices.get(kind="access_ended").html

    outcome = closing.reopen(discharge, director, reason="It runs again.")
    assert any("fresh notice" in warning for warning in outcome.warnings)
    assert not standing.is_proposed(discharge)
