from datetime import date

import pytest
from django.core.exceptions import PermissionDenied

from casework.cases.succession import Successor
from casework.refusals import Refused
from idde.access import standing
from idde.access.actions import corrections, suspending
from idde.discharges import naming
from tests.idde import steps
from tests.idde.access.steps import ORDER, close, disobey, suspend


def test_a_threat_is_enough_to_suspend_access_but_someone_must_be_named(on, director, reviewer):
    discharge = steps.opened(director)
    with pytest.raises(Refused):
        suspend(discharge, director)
    naming.name_party(discharge, director, successor=Successor(**steps.LAUNDRY), site="12 Rinse")
    with pytest.raises(PermissionDenied):
        suspend(discharge, reviewer)

    outcome = suspending.suspend(discharge, director, **ORDER, is_threatened=True)

    assert standing.is_suspended(discharge)
    assert not discharge.confirmed_on
    assert "Hand it over today" in outcome.warnings[0]
    letter = outcome.notices[0]
    assert not letter.hold
    assert "a threatened discharge" in letter.html
    assert "human health or welfare and waters of the state" in letter.html


def test_only_an_oral_order_can_be_recorded_afterwards(on, director):
    discharge = steps.confirmed(director)
    on("2027-03-03")
    with pytest.raises(Refused, match="oral order"):
        suspend(discharge, director, ordered_on=date(2027, 3, 2))
    order = suspend(discharge, director, ordered_on=date(2027, 3, 2), told="To the foreman, 9 pm.")
    assert "confirms an oral order of Tuesday, March 2, 2027" in order.letter.html


def test_the_town_may_step_in_only_while_a_disobeyed_order_is_in_force(on, director, applicant):
    discharge = steps.confirmed(director, applicant)
    disobey(discharge, director)
    assert standing.disobeyed(discharge)

    suspending.lift(discharge, director, reason="It is capped.")
    assert not standing.disobeyed(discharge)

    corrections.strike(discharge, director, entry="lifting", reason="Wrong case.")
    assert standing.disobeyed(discharge)

    corrections.strike(discharge, director, entry="disobedience", reason="Wrong case.")
    assert standing.is_suspended(discharge)
    assert not standing.disobeyed(discharge)

    corrections.strike(discharge, director, entry="suspension", reason="Wrong case.")
    assert not standing.is_suspended(discharge)
    assert discharge.suspensions.get().letter.canceled_on


def test_staff_are_told_when_a_disobeyed_order_was_never_served(on, director, reviewer):
    discharge = steps.confirmed(director)
    suspend(discharge, director)
    outcome = suspending.record_disobedience(
        discharge, reviewer, on=date(2027, 3, 1), findings="It runs."
    )
    assert "does not show that they had been given the order" in outcome.warnings[0]


def test_a_case_closes_under_a_suspension_only_by_referral(on, director):
    discharge = steps.confirmed(director)
    suspend(discharge, director)
    with pytest.raises(Refused, match="first lift"):
        close(discharge, director)
    close(discharge, director, "referred", referred_to="The county")
    suspending.lift(discharge, director, reason="The county has ended it.")
    assert not standing.is_suspended(discharge)
