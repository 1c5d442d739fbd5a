"""The notice is dated Friday, May 21, 2027. Ten working days pass Memorial Day and end June 7."""

from datetime import date
from decimal import Decimal

import pytest
from django.core.exceptions import PermissionDenied

from casework.cases.succession import Successor
from casework.land.models import Ownership
from casework.ledger.actions import reverse_entry
from casework.ledger.models import Purpose
from casework.notices.models import Email
from casework.refusals import Refused
from idde.citations import citing, complying, ending
from idde.discharges import closing, naming
from tests import builders
from tests.idde.citations.steps import cite, cited, mail, sign
from tests.idde.discharges.steps import close
from tests.idde.petitions import steps as petitions
from tests.idde.remedies.steps import impose
from tests.idde.steps import LAUNDRY, confirmed

JUNE_2 = date(2027, 6, 2)
FINE = Decimal(250)


@pytest.fixture(autouse=True)
def _may_21(on):
    on("2027-05-21")


def statuses(discharge, kind="discharge_cure"):
    builders.run_timers()
    return list(discharge.deadlines.filter(kind=kind).values_list("status", flat=True))


def test_a_notice_gives_its_demands_deadline_warning_and_time_to_appeal(director, applicant):
    discharge = confirmed(director, applicant)
    demands = {key: f"Do <{key}>." for key in discharge.law.discharge.demands}
    citation = cite(discharge, director, demands=demands, fine=FINE, cure_by=JUNE_2)

    letter = citation.letter.html
    assert all(f"Do &lt;{key}&gt;." in letter for key in demands)
    assert all(f"§ 266-29A({number})" in letter for number in range(1, 7))
    assert "by Wednesday, June 2, 2027, a designated governmental agency or a contractor" in letter
    assert "by <strong>Monday, June 7, 2027</strong>" in letter
    assert (discharge.state, citation.decision.heard_by) == ("cited", "town_board")
    assert discharge.ledger.balance(Purpose.FINE) == FINE
    assert Email.objects.filter(to=applicant.email, notice=citation.letter).exists()


def test_each_period_is_open_on_its_last_day_and_lapses_the_day_after(on, director):
    discharge = cited(director, cure_by=JUNE_2)
    for day, cure, appeal in [
        ("2027-06-02 23:59", "open", "open"),
        ("2027-06-03 00:01", "lapsed", "open"),
        ("2027-06-07 23:59", "lapsed", "open"),
        ("2027-06-08 00:01", "lapsed", "lapsed"),
    ]:
        on(day)
        assert statuses(discharge) + statuses(discharge, "discharge_appeal") == [cure, appeal]


def test_a_notice_that_lacks_what_section_266_29_requires_is_refused(director, reviewer):
    discharge = confirmed(director)
    for particulars, why in [
        ({"cure_by": None}, "must set a deadline"),
        ({"cure_by": date(2027, 5, 21)}, "no time to comply"),
        ({"cure_by": date(2062, 6, 1)}, "Check the year"),
        ({"demands": {}}, "at least one thing"),
        ({"demands": {"cease": " "}}, "exactly what is required"),
        ({"demands": {"fine": "Sampling."}}, "more than \\$0.00"),
        ({"demands": {"cease": "Stop."}, "fine": FINE}, "which costs"),
    ]:
        with pytest.raises(Refused, match=why):
            sign(discharge, director, **particulars)
    with pytest.raises(PermissionDenied):
        sign(discharge, reviewer)

    citation = cite(discharge, director, demands={"cease": "Stop."}, cure_by=None)
    assert citation.cure is None
    assert "contractor" not in citation.letter.html


def test_a_letter_that_sat_unmailed_costs_the_party_no_day(on, director, clerk):
    discharge = confirmed(director)
    citation = sign(discharge, director, cure_by=JUNE_2, fine=FINE)
    assert "mailed or handed to you on a later day, that day is its date" in citation.letter.html
    assert (discharge.state, citation.decision, discharge.ledger.count()) == ("confirmed", None, 0)
    with pytest.raises(Refused, match="waiting to be mailed"):
        close(discharge, director)

    on("2027-05-26")
    mail(discharge, clerk, date(2027, 5, 24))
    citation.refresh_from_db()
    assert discharge.cited_on == citation.served_on == date(2027, 5, 24)
    assert citation.decision.appeal_deadline.due_on == date(2027, 6, 8)
    assert citation.cure.due_on == date(2027, 6, 7)  # Three days later is a Saturday.


def test_an_owner_who_is_not_the_party_gets_a_copy_and_no_access(director, applicant):
    discharge = confirmed(director, applicant)
    owner = Ownership.objects.create(parcel=discharge.parcels.get(), **LAUNDRY)
    assert not cite(discharge, director).letter.deliveries.filter(method="mail").exists()

    owner.name = "Olive Example"
    owner.save()
    further = cite(discharge, director)
    assert further.title == "Further notice of violation"
    assert further.letter.deliveries.get(method="mail").name == "Olive Example"
    assert discharge.parties.count() == 1


def test_the_date_is_met_once_the_work_is_done_and_the_fine_is_paid(director, clerk, reviewer):
    discharge = cited(director, fine=FINE)
    work = list(complying.owed(discharge))
    complying.record_met(discharge, reviewer, demands=work, met_on=date(2027, 5, 21), reason="Saw.")
    assert statuses(discharge) == ["open"]

    builders.pay(discharge, clerk, purpose=Purpose.FINE)
    assert statuses(discharge) == ["met"]
    reverse_entry(discharge, clerk, entry=discharge.ledger.last(), reason="Check returned.")
    assert statuses(discharge) == ["open"]


def test_a_fine_that_an_action_was_imposed_in_lieu_of_draws_a_warning(director):
    discharge = confirmed(director)
    impose(discharge, director)
    notice = {"nature": "A drain.", "demands": {"fine": "Sampling."}, "fine": FINE}
    assert "in lieu of" in citing.issue_notice(discharge, director, **notice).warnings[0]


def test_more_time_replaces_the_date_to_comply_but_not_the_time_to_appeal(on, director):
    discharge = cited(director, cure_by=JUNE_2)
    citation = discharge.citations.get()
    with pytest.raises(Refused, match="after Wednesday, June 2"):
        complying.extend(discharge, director, citation=citation, due_on=JUNE_2, reason="Rain.")

    on("2027-06-04")
    due_on = date(2027, 6, 18)
    complying.extend(discharge, director, citation=citation, due_on=due_on, reason="Rain.")
    assert statuses(discharge) == ["superseded", "open"]
    assert discharge.deadlines.get(kind="discharge_appeal").due_on == date(2027, 6, 7)
    assert "is now Friday, June 18, 2027" in discharge.notices.last().html


def test_withdrawing_a_notice_cancels_its_fine_and_its_dates(director, clerk):
    discharge = cited(director, fine=FINE)
    builders.pay(discharge, clerk, purpose=Purpose.FINE)
    citation = discharge.citations.get()
    outcome = ending.withdraw(discharge, director, citation=citation, reason="Wrong pipe.")

    assert outcome.warnings == [
        "$250.00 was paid toward the fine, and is now to be refunded to Suds Example Laundry."
    ]
    assert (discharge.state, discharge.cited_on) == ("confirmed", None)
    assert statuses(discharge) + statuses(discharge, "discharge_appeal") == ["void", "void"]


def test_a_new_party_is_not_told_that_anothers_notice_is_withdrawn(director):
    discharge = cited(director)
    other = Successor(name="Olive Example", address="4 Sample Lane")
    naming.correct_party(discharge, director, successor=other, same=False, reason="Wrong tenant.")
    outcome = ending.withdraw(discharge, director, citation=discharge.citations.get(), reason="No.")
    assert (outcome.notices, discharge.known_on) == ([], None)


def test_a_reversal_undoes_the_notice_and_the_fine(director, clerk):
    discharge = cited(director, fine=FINE)
    petitions.rule(petitions.filed(discharge.decisions.get(), clerk), clerk, "reverse")

    assert (discharge.reread().state, discharge.citations.get().ending) == ("confirmed", "reversed")
    assert discharge.ledger.balance(Purpose.FINE) == 0
    assert statuses(discharge) + statuses(discharge, "discharge_entry_wait") == ["void"]


def test_a_modification_sets_a_new_date_and_amount(director, clerk):
    discharge = cited(director, fine=FINE)
    petition = petitions.filed(discharge.decisions.get(), clerk)
    petitions.rule(petition, clerk, "modify", amount=100, due_on=date(2027, 7, 1))

    citation = discharge.citations.get()
    assert (citation.cure.due_on, citation.wait.due_on) == (date(2027, 7, 1), date(2027, 6, 7))
    assert discharge.ledger.balance(Purpose.FINE) == citation.fine.amount == 100
    assert len(citation.owed) == 2


def test_closing_stops_the_date_to_comply_and_reopening_brings_it_back(on, director, as_user):
    discharge = cited(director, cure_by=JUNE_2)
    form = as_user(director).get(f"{discharge.get_absolute_url()}discharge-exempt/")
    assert "It cannot close as exempt yet. A notice of violation stands." in form.text
    with pytest.raises(Refused, match="withdraw it first"):
        close(discharge, director, "unfounded")
    close(discharge, director)
    on("2027-06-03")
    assert statuses(discharge) == ["void"]

    outcome = closing.reopen(discharge, director, reason="It runs again.")
    assert statuses(discharge) == ["lapsed"]
    assert any("Consider giving more time" in warning for warning in outcome.warnings)
