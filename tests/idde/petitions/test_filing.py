from datetime import date

import pytest
from django.core.exceptions import PermissionDenied

from casework.cases.succession import Successor
from casework.decisions.models import Stay
from casework.hearings.matters import matter_of
from casework.notices.models import Email
from casework.refusals import Refused
from idde.discharges import recourse
from idde.discharges.models import Discharge
from idde.petitions import timeliness
from idde.petitions.actions import ending
from tests.enforcement.appeals.steps import chores
from tests.idde.petitions import steps


@pytest.mark.parametrize("code", [recourse.NOTICE, recourse.TERMINATION, recourse.COSTS])
def test_the_tenth_working_day_is_in_time_and_the_next_is_flagged(
    decide, code, on, applicant, clerk
):
    decision = decide(code)
    on("2027-06-07 23:58")
    assert not matter_of(steps.filed(decision, applicant)).brief().flags
    on("2027-06-08 00:01")
    late = steps.filed(decision, clerk, petitioner=steps.OWNER)
    assert "after the last day, Monday, June 7, 2027" in matter_of(late).brief().flags[0]
    assert "It may be late" in late.notices.get().html
    assert Stay.objects.in_force().filter(appeal=late).exists()


def test_a_protest_becomes_timely_when_its_last_day_moves(decide, on, applicant):
    decision = decide(recourse.COSTS)
    on("2027-06-08")
    protest = steps.filed(decision, applicant)
    assert timeliness.lateness(protest)
    decision.appeal_deadline.due_on = date(2027, 6, 8)
    decision.appeal_deadline.save()
    assert not timeliness.lateness(protest.reread())


def test_filing_stays_the_decision_and_tells_everyone(decide, contest, applicant, clerk):
    petition = steps.filed(decide(), applicant)
    assert contest.calls == [("filed", True)]
    assert petition.links_out.get().target.pk == petition.concerns.pk
    assert "Tuesday, July 6, 2027" in petition.notices.get().html
    assert Email.objects.filter(to=clerk.email, subject="IDP-2027-0001: New appeal").exists()
    assert chores(clerk, petition) == ["Set a hearing date"]
    assert not petition.ledger.exists()


def test_an_owners_paper_counts_from_its_receipt(decide, on, applicant, clerk):
    decision = decide(recourse.COSTS)
    Discharge.objects.update(state=Discharge.State.ELIMINATED)
    on("2027-06-10")
    for day, why in ((date(2027, 5, 20), "before"), (date(2027, 6, 11), "future")):
        with pytest.raises(Refused, match=why):
            steps.filed(decision, clerk, received_on=day)
    protest = steps.filed(decision, clerk, petitioner=steps.OWNER, received_on=date(2027, 6, 8))
    assert sorted(protest.notices.get().deliveries.values_list("name", "method")) == sorted(
        [("Olive Example", "mail"), (str(applicant), "portal")]
    )
    assert timeliness.lateness(protest)
    ending.correct_receipt(protest, clerk, on=date(2027, 6, 7), reason="See the stamp.")
    assert not timeliness.lateness(protest)
    assert protest.deadlines.open().get().due_on == date(2027, 7, 20)
    assert Stay.objects.get().since == date(2027, 6, 7)
    with pytest.raises(PermissionDenied):
        steps.withdraw(protest, applicant)


def test_who_may_file_and_how_often(decide, applicant, neighbor, reviewer, clerk):
    decision = decide()
    for outsider in (neighbor, reviewer):
        with pytest.raises(PermissionDenied):
            steps.filed(decision, outsider)
    with pytest.raises(Refused, match="Only the clerk"):
        steps.filed(decision, applicant, petitioner=steps.OWNER)
    own = Successor("A Clerk", "1 Sample Road", email=clerk.email, takes_email=True)
    with pytest.raises(Refused, match="another clerk"):
        steps.filed(decision, clerk, petitioner=own)
    petition = steps.filed(decision, applicant)
    with pytest.raises(Refused, match="It is pending"):
        steps.filed(decision, clerk)
    steps.rule(petition, clerk)
    with pytest.raises(Refused, match="is final"):
        steps.filed(decision, applicant)


def test_withdrawal_lifts_the_stay_and_can_be_undone(decide, contest, applicant, clerk):
    petition = steps.filed(decide(), applicant)
    steps.withdraw(petition, applicant)
    assert petition.hearing_deadline.status == "void"
    ending.reinstate(petition, clerk, reason="It was another's letter.")
    assert (petition.state, petition.hearing_deadline.status) == ("filed", "open")
    assert contest.calls == [("filed", True), ("withdrawn", False), ("filed", True)]


def test_a_struck_entry_can_be_made_again_but_not_twice_over(decide, clerk):
    decision = decide()
    wrong = steps.filed(decision, clerk)
    ending.strike(wrong, clerk, reason="Wrong grounds.")
    assert not Stay.objects.in_force().exists()
    steps.filed(decision, clerk)
    with pytest.raises(Refused, match="already contested"):
        ending.reinstate(wrong, clerk, reason="No.")


def test_a_petition_against_a_notice_that_is_taken_back_is_moot(decide, applicant, clerk):
    decision = decide()
    petition = steps.filed(decision, applicant)
    decision.void(date(2027, 5, 21))
    assert "Close the appeal as moot" in chores(clerk, petition)
    ending.close_as_moot(petition, clerk)
    assert petition.state_label == "Closed as moot"
    assert not chores(clerk, petition)
