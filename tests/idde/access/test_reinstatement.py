from datetime import date

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from casework.cases.chores import Desk
from casework.cases.models import Case
from casework.refusals import Refused
from idde.access import chores, standing
from idde.access.actions import corrections, reinstating
from idde.remedies.actions import referring
from tests.idde.access.steps import close, terminated
from tests.idde.citations.steps import cite
from tests.pages import text

TODAY = date(2027, 3, 16)


@pytest.fixture
def discharge(on, director, applicant):
    return terminated(on, director, applicant)


def to_do(user):
    desk = Desk(user, TODAY, user.powers(), Case.objects.for_staff(user))
    return [chore.text for chore in chores.to_do(desk)]


def test_a_termination_outlives_its_case_until_reinstatement_is_approved(
    discharge, director, applicant, clerk, as_user
):
    with pytest.raises(Refused, match="first approve its reinstatement"):
        close(discharge, director, "unfounded")
    close(discharge, director)
    listed = text(as_user(clerk).get(reverse("barred_premises")))
    assert "12 Rinse Road" in listed
    assert "Terminated since Mar 16, 2027" in listed
    assert as_user(applicant).get(reverse("barred_premises")).status_code == 403

    reinstating.ask(discharge, applicant, statement="It goes to the sanitary sewer now.")
    assert to_do(director) == ["Answer the request to reinstate access"]
    with pytest.raises(Refused):
        reinstating.ask(discharge, applicant, statement="Again.")
    with pytest.raises(PermissionDenied):
        reinstating.approve(discharge, applicant, reason="Why not.")
    reinstating.deny(discharge, director, reasons="We need a dye test.")
    assert standing.is_terminated(discharge)

    reinstating.ask(discharge, clerk, statement="The dye test is enclosed.", received_on=TODAY)
    outcome = reinstating.approve(
        discharge, director, reason="It passed.", conditions=["Roof only."]
    )

    assert "Roof only." in outcome.notices[0].html
    assert [request.answer for request in standing.requests(discharge)] == ["denied", "approved"]
    assert "No premises are barred" in text(as_user(clerk).get(reverse("barred_premises")))


def test_striking_an_approval_puts_the_termination_and_the_request_back(
    discharge, director, applicant
):
    reinstating.ask(discharge, applicant, statement="It is fixed.")
    reinstating.approve(discharge, director, reason="So it is.")
    with pytest.raises(Refused, match="changed meanwhile"):
        corrections.strike(discharge, director, entry="termination", reason="Out of turn.")

    corrections.strike(discharge, director, entry="approval", reason="Wrong case.")

    assert standing.is_terminated(discharge)
    assert reinstating.is_asked(discharge)
    assert discharge.notices.get(kind="access_reinstated").canceled_on


def test_an_unapproved_reinstatement_is_an_offense_that_waits_for_the_director(
    discharge, director, reviewer
):
    close(discharge, director)
    with pytest.raises(Refused, match="before an earlier step"):
        reinstating.record_offense(discharge, reviewer, on=date(2027, 3, 15), findings="Open.")
    reinstating.record_offense(discharge, reviewer, on=TODAY, findings="The plug is drilled out.")
    assert standing.is_terminated(discharge)
    assert to_do(director) == ["Access was reinstated without approval: decide what follows"]

    referring.refer(
        discharge, director, proceedings=["prosecution"], referred_on=TODAY, terms="Go."
    )

    assert not to_do(director)
    assert "reinstated without approval on March 16" in discharge.attorney_referrals.get().html


def test_a_notice_of_violation_answers_the_offense(discharge, director):
    reinstating.record_offense(discharge, director, on=TODAY, findings="The plug is drilled out.")
    assert standing.offenses(discharge).unanswered()
    cite(discharge, director)
    assert not standing.offenses(discharge).unanswered()
