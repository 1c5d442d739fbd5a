"""The notice is dated Friday, May 21, 2027. Ten working days pass Memorial Day and end June 7."""

from datetime import date

import pytest

from casework.cases.succession import Successor
from casework.refusals import Refused
from idde.abatement import entering, gate
from idde.citations import complying, ending
from idde.discharges import naming
from tests.idde.abatement.steps import CONSENT, abate
from tests.idde.citations.steps import cite, cited, mail, sign
from tests.idde.petitions import steps as petitions
from tests.idde.steps import confirmed


def june(day):
    return date(2027, 6, day)


@pytest.fixture
def discharge(on, director):
    on("2027-05-21")
    return cited(director, cure_by=june(2))


def why_not(discharge, day):
    return " ".join(gate.right_to_enter(discharge, day).obstacles)


def test_entry_waits_for_the_time_to_appeal_even_when_back_dated(on, discharge, director):
    on("2027-06-07 23:59")
    assert gate.right_to_enter(discharge, june(7)).first_day == june(8)
    with pytest.raises(Refused):
        abate(discharge, director)

    on("2027-06-08 00:01")
    with pytest.raises(Refused, match="time to appeal runs through Monday, June 7, 2027"):
        abate(discharge, director, entered_on=june(7))
    assert abate(discharge, director).section == "§ 266-30B"


def test_entry_waits_for_the_latest_date_to_comply(discharge, director):
    citation = discharge.citations.get()
    complying.extend(discharge, director, citation=citation, due_on=june(15), reason="Rain.")
    assert why_not(discharge, june(15)) == "The time to comply runs through Tuesday, June 15, 2027."
    assert not why_not(discharge, june(16))

    cite(discharge, director, demands={"remediation": "Clean the ditch."}, cure_by=june(22))
    assert gate.right_to_enter(discharge, june(16)).first_day == june(23)


def test_entry_waits_ten_working_days_after_a_lost_appeal(on, discharge, director, clerk):
    petition = petitions.filed(discharge.decisions.get(), clerk)
    on("2027-06-25")
    assert gate.right_to_enter(discharge, june(25)).first_day is None
    petitions.rule(petition, clerk)

    on("2027-07-12 23:59")  # Independence Day is observed on Monday, July 5.
    assert why_not(discharge, date(2027, 7, 12)).endswith("through Monday, July 12, 2027.")
    assert discharge.deadlines.open().get(kind="discharge_entry_wait").due_on == date(2027, 7, 12)
    on("2027-07-13 00:01")
    for day in (june(10), date(2027, 7, 12)):
        with pytest.raises(Refused, match="no right to enter"):
            abate(discharge, director, entered_on=day)
    assert abate(discharge, director).entered_on == date(2027, 7, 13)


def test_a_late_appeal_holds_entry_from_its_filing_until_it_ends(on, discharge, director, clerk):
    on("2027-06-10")
    petition = petitions.filed(discharge.decisions.get(), clerk)
    abate(discharge, director, entered_on=june(9), finished_on=None)
    with pytest.raises(Refused, match=f"Appeal {petition.number} is pending"):
        entering.enter_again(discharge, director, entered_on=june(10), **CONSENT)

    on("2027-06-14")
    petitions.withdraw(petition, clerk)
    assert gate.right_to_enter(discharge, june(14)).first_day == june(15)


def test_only_a_served_and_unmet_demand_to_abate_gives_a_right(on, director):
    on("2027-05-21")
    discharge = confirmed(director)
    assert why_not(discharge, june(30)) == "No notice of violation stands."
    sign(discharge, director, demands={"cease": "Stop."})
    assert why_not(discharge, june(30)) == "The notice has not been served."
    mail(discharge, director)
    assert why_not(discharge, june(30)) == "No notice demands abatement or restoration."

    citation = cite(discharge, director)
    on("2027-06-30")
    complying.record_met(discharge, director, demands=citation.owed, met_on=june(20), reason="Saw.")
    assert not why_not(discharge, june(19))
    assert why_not(discharge, june(20)) == "No demand to abate or restore is still owed."

    ending.withdraw(discharge, director, citation=citation, reason="Wrong pipe.")
    assert why_not(discharge, june(19)) == "No notice demands abatement or restoration."


def test_a_reversed_notice_gives_no_right(discharge, clerk):
    petitions.rule(petitions.filed(discharge.decisions.get(), clerk), clerk, "reverse")
    assert why_not(discharge, june(30)) == "No notice of violation stands."


def test_a_notice_to_a_former_party_gives_no_right(discharge, director):
    other = Successor(name="Olive Example", address="4 Sample Lane")
    naming.correct_party(discharge, director, successor=other, same=False, reason="Wrong tenant.")
    assert why_not(discharge, june(30)) == "The present responsible party has had no notice."
