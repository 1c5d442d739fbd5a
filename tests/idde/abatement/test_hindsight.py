"""The notice is mailed on Monday, April 2, 2029. Ten working days end on April 16."""

from datetime import date

import pytest

from casework.cases.chores import Desk
from casework.cases.models import Case
from casework.notices.redating import redate_mailing
from casework.refusals import Refused
from idde.abatement import chores, finishing, gate
from idde.access import chores as access_chores
from idde.citations import complying, ending
from idde.discharges import closing, removal
from idde.petitions.actions.ending import correct_receipt
from tests.idde.abatement.steps import abate, abated
from tests.idde.access import steps as access
from tests.idde.assessments.steps import noticed
from tests.idde.citations.steps import cited, mail, sign
from tests.idde.discharges.steps import close
from tests.idde.petitions import steps as petitions
from tests.idde.steps import confirmed
from tests.pages import post_act, text


def april(day):
    return date(2029, 4, day)


@pytest.fixture
def discharge(on, director):
    on("2029-04-02")
    discharge = cited(director, cure_by=april(9))
    on("2029-04-17")
    return discharge


def test_a_timely_appeal_entered_after_the_entry_is_flagged(
    on, discharge, director, clerk, as_user
):
    abatement = abate(discharge, director)
    assert gate.doubts(abatement) == []
    on("2029-04-18")
    petition = petitions.filed(discharge.decisions.get(), clerk, received_on=april(16))
    doubt = (
        "The Town entered on Tuesday, April 17, 2029, when it had no right to (§ 266-30B). "
        f"Appeal {petition.number} was pending."
    )
    assert discharge.history.get(code="abatement.doubted").summary == doubt
    assert "is under appeal" in gate.doubts(abatement)[1]

    on("2029-04-24")
    petitions.rule(petition, clerk, "modify", due_on=date(2029, 6, 1))
    assert gate.doubts(abatement) == [doubt]
    assert not discharge.deadlines.open().filter(owed_by="party").exists()
    staff = as_user(director)
    assert "abatement is in doubt" in text(staff.get(discharge.get_absolute_url()))
    assert "An entry was made with no right" in text(staff.get("/staff/"))


def test_later_time_leaves_an_entry_good_but_a_reversal_does_not(on, discharge, director, clerk):
    abatement = abate(discharge, director, finished_on=None)
    on("2029-04-18")
    complying.extend(discharge, director, citation=abatement.citation, due_on=april(30), reason="X")
    assert gate.doubts(abatement) == []
    petitions.rule(petitions.filed(discharge.decisions.get(), clerk), clerk, "reverse")
    assert gate.doubts(abatement)[0].endswith("reversed on appeal on Wednesday, April 18, 2029.")


def test_a_corrected_mailing_recounts_the_notice(discharge, director, clerk, as_user):
    abatement = abate(discharge, director)
    said = {"notice": abatement.citation.letter_id, "sent_on": "4/12/2029", "reason": "Misread."}
    assert post_act(as_user(clerk), discharge, "redate-mailing", said).status_code == 302

    citation = discharge.citations.get()
    appeal = citation.decision.appeal_deadline
    assert (appeal.due_on, appeal.status, citation.cure.due_on) == (april(26), "open", april(19))
    assert citation.letter.deliveries.get().served_on == discharge.reread().cited_on == april(12)
    assert "time to appeal ran through Thursday, April 26" in gate.doubts(abatement)[0]

    petitions.filed(citation.decision, clerk, received_on=april(13))
    with pytest.raises(Refused, match="had gone out by then"):
        redate_mailing(discharge, clerk, notice=citation.letter, sent_on=april(16), reason="X")


def test_a_corrected_mailing_recounts_a_proposed_termination(on, director, clerk):
    on("2029-04-02")
    discharge = confirmed(director)
    letter = access.propose(discharge, director).letter
    mail(discharge, clerk)
    on("2029-04-17")
    access.terminate(discharge, director)
    outcome = redate_mailing(discharge, clerk, notice=letter, sent_on=april(3), reason="Misread.")
    assert "petition runs through Tuesday, April 17" in outcome.warnings[0]


def test_the_towns_own_work_ends_the_time_to_tell_the_state(on, discharge, director):
    abatement = abate(discharge, director)
    on("2029-05-10")
    assert not removal.is_owed(discharge)
    late = {"entered_on": april(17), "finished_on": date(2029, 5, 3), "reason": "Misread."}
    finishing.redate(discharge, director, abatement=abatement, **late)
    assert removal.deadline_of(discharge).status == "lapsed"


@pytest.mark.parametrize("undone", ["withdrawn", "reversed", "redated"])
def test_a_later_notice_revives_the_time_to_tell_the_state_only_while_it_stands(
    undone, on, director, clerk
):
    on("2029-04-02")
    discharge = abated(director)
    notice = sign(discharge, director)
    on("2029-04-03")
    mail(discharge, clerk)
    assert removal.is_owed(discharge)

    if undone == "withdrawn":
        ending.withdraw(discharge, director, citation=notice, reason="It was the wrong pipe.")
    elif undone == "reversed":
        petitions.rule(petitions.filed(discharge.decisions.get(), clerk), clerk, "reverse")
    else:
        redate_mailing(discharge, clerk, notice=notice.letter, sent_on=april(2), reason="Misread.")

    assert not removal.is_owed(discharge)


@pytest.mark.parametrize(("mailed", "status"), [("2029-04-02", "void"), ("2029-04-03", "open")])
def test_an_abatement_ends_the_date_to_comply_unless_the_notice_is_dated_after_it(
    mailed, status, on, director, clerk
):
    on("2029-04-02")
    discharge = abated(director)
    sign(discharge, director)
    on(mailed)
    mail(discharge, clerk)
    assert discharge.citations.get().cure.status == status
    pressed = complying.left_to_party(discharge, discharge.citations.get())
    assert any(demand.abates for demand in pressed) == (status == "open")

    close(discharge, director, "referred", referred_to="The county")
    closing.reopen(discharge, director, reason="The county sent it back.")
    assert discharge.citations.get().cure.status == status


def test_a_further_notice_warns_that_it_puts_off_entry(discharge, director, as_user):
    notice = {"nature": "Silt.", "demand_remediation": "Clean it.", "cure_by": "5/1/2029"}
    preview = post_act(as_user(director), discharge, "citation-notice", notice, confirm=False)
    assert "Entry under the earlier notice will have to wait" in text(preview)


def test_the_wait_after_a_lost_appeal_is_dated_and_not_urgent(discharge, director, clerk):
    outcome = petitions.rule(petitions.filed(discharge.decisions.get(), clerk), clerk)
    assert "not done by <strong>Tuesday, May 1, 2029" in outcome.notices[-1].html
    desk = Desk(director, april(17), director.powers(), Case.objects.for_staff(director))
    assert [chore.urgent for chore in chores.to_do(desk)] == [False]


def test_a_paper_emergency_order_is_urgent_until_it_is_handed_over(on, director, clerk):
    discharge = confirmed(director)
    order = access.suspend(discharge, director)
    desk = Desk(clerk, order.ordered_on, clerk.powers(), Case.objects.for_staff(clerk))
    assert [c.text[:9] for c in access_chores.to_do(desk) if c.urgent] == ["Hand over"]
    mail(discharge, clerk)
    assert not any(chore.urgent for chore in access_chores.to_do(desk))


def test_a_count_cites_article_twos_own_business_day(discharge, director, as_user):
    shown = text(as_user(director).get(discharge.get_absolute_url()))
    assert "customarily open (§ 266-20)" in shown
    assert "§ 266-5" not in shown


def test_an_appeal_found_to_have_come_sooner_flags_the_entry(on, discharge, director, clerk):
    abate(discharge, director)
    on("2029-04-18")
    petition = petitions.filed(discharge.decisions.get(), clerk)
    outcome = correct_receipt(petition, clerk, on=april(16), reason="See the stamp.")
    assert "when it had no right to" in outcome.warnings[0]


def test_a_corrected_mailing_recounts_a_cost_notice(on, discharge, director, clerk):
    abate(discharge, director)
    bill = noticed(discharge, director)
    on("2029-04-19")
    redate_mailing(discharge, clerk, notice=bill.letter, sent_on=april(19), reason="Misread.")
    assert discharge.bills.get().deadline.due_on == date(2029, 5, 3)
