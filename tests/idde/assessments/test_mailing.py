"""From the signing of a cost notice to its mailing, and what its owner can then do online."""

from datetime import date

import pytest
from django.urls import reverse
from django.utils import timezone

from casework.acts import settle
from casework.cases import parties
from casework.hearings.matters import matter_of
from casework.notices.actions import record_mailing
from casework.notices.models import Delivery, Email
from casework.notices.redating import redate_mailing
from casework.records import contents
from casework.refusals import Refused
from idde.assessments import billing
from idde.discharges import naming, recourse
from idde.petitions.actions import filing
from stormwater_portal.dashboard.agenda import Agenda
from tests.casework.land import plats
from tests.enforcement.recovery.steps import mail
from tests.idde.abatement.steps import abate_summarily
from tests.idde.assessments import steps
from tests.idde.petitions import steps as petitions
from tests.idde.steps import PARCEL, confirmed
from tests.pages import post_act, text


@pytest.mark.parametrize(("day", "overdue"), [("2027-06-08", False), ("2027-06-09", True)])
def test_an_unmailed_notice_is_still_due_and_starts_nothing(
    on, discharge, director, clerk, as_user, day, overdue
):
    on("2027-06-04")
    steps.costs(discharge, director)
    steps.sign(discharge, director)
    on(day)
    settle(discharge)
    agenda = Agenda(clerk, timezone.localdate())
    [chore] = [chore for chore in agenda.chores() if chore.text.startswith("Mail")]
    assert (chore.deadline.due_on, chore.urgent) == (date(2027, 6, 8), True)
    assert not discharge.deadlines.outstanding().filter(kind=recourse.PROTEST)
    assert (agenda.waiting(), list(filing.contestable(discharge))) == ([], [])
    page = text(as_user(clerk).get(discharge.get_absolute_url()))
    assert "Last day to mail the cost notice: Tuesday, June 8, 2027" in page
    assert ("Overdue" in page, "The time for a protest has not begun" in page) == (overdue, True)


def test_a_sale_after_the_signing_is_caught_before_the_mailing(discharge, director, clerk):
    steps.costs(discharge, director)
    steps.sign(discharge, director)
    plats.sell(PARCEL, clerk, "Bea Buyer")
    assert "withdraw it, and send anew" in steps.chores(director)[0]
    sent = {"method": Delivery.Method.MAIL, "sent_on": timezone.localdate()}
    letters = [discharge.bills.get().letter]
    [warning] = record_mailing.rehearse(discharge, clerk, notices=letters, **sent).warnings
    assert warning.startswith(f"Bea Buyer now owns parcel {PARCEL}")


def test_a_corrected_date_of_mailing_moves_both_periods(on, discharge, director, clerk):
    def redate(day):
        redate_mailing(discharge, clerk, notice=bill.letter, sent_on=day, reason="The postmark.")
        fresh = discharge.bills.get()
        return fresh.deadline.due_on, fresh.deadline.status, bool(fresh.missed)

    on("2027-06-08")
    bill = steps.noticed(discharge, director)
    on("2027-06-23")
    assert redate(date(2027, 6, 9)) == (date(2027, 6, 23), "open", True)
    assert redate(date(2027, 6, 8)) == (date(2027, 6, 22), "lapsed", False)
    steps.levy(bill, clerk)
    with pytest.raises(Refused, match="Rescind it first"):
        redate(date(2027, 6, 9))


@pytest.fixture
def let(on, director, applicant, neighbor):
    """The applicant is the tenant, and the neighbor the landlord. It is signed on May 21."""
    discharge = confirmed(director, applicant)
    on("2027-03-15")
    abate_summarily(discharge, director)
    plats.sell(PARCEL, director, steps.OWNER, email=neighbor.email, takes_email=True)
    on("2027-05-21")
    steps.costs(discharge, director)
    steps.sign(discharge, director)
    on("2027-05-24")
    return discharge


def test_the_landlord_reads_and_protests_her_bill_online(let, neighbor, applicant, clerk, as_user):
    bill, landlord = let.bills.get(), as_user(neighbor)
    assert landlord.get(let.get_absolute_url()).status_code == 404
    mail(let, clerk)
    email = Email.objects.get(to=neighbor.email)
    assert "is Tuesday, June 8, 2027" in email.body
    assert let.link in email.body
    assert landlord.get(bill.letter.get_absolute_url()).status_code == 200
    assert "Protest to the Town Board" in text(landlord.get(let.get_absolute_url()))

    tenant = as_user(applicant)
    page = text(tenant.get(let.get_absolute_url()))
    assert "Protest to the Town Board" not in page
    assert f"Give the number {bill.number} with" in page
    assert neighbor.email not in page + text(tenant.get(reverse("case_people", args=[let.uuid])))

    post_act(landlord, let, "petition-file", petitions.SAID | {"decision": bill.decision_id})
    protest = let.petitions.get()
    assert (protest.addressee.name, list(matter_of(protest).brief().flags)) == (steps.OWNER, [])


def test_only_the_withdrawal_of_her_bill_shuts_the_landlord_out(let, neighbor, applicant, director):
    mail(let, director)
    assert not parties.manages(let, neighbor)
    with pytest.raises(Refused, match="cannot be removed"):
        parties.remove(let.parties.get(user=neighbor), applicant)
    other = plats.buyer("Otto Other")
    naming.correct_party(let, director, successor=other, same=False, reason="It was his drain.")
    assert let.roles_of(neighbor)
    billing.withdraw(let, director, bill=let.bills.get(), reason="The wrong parcel.")
    assert not let.roles_of(neighbor)


def test_the_packet_says_what_was_paid_and_that_the_notice_was_late(on, discharge, director, clerk):
    on("2027-06-09")
    bill = steps.noticed(discharge, director)
    steps.pay(discharge, clerk, "400")
    protest = petitions.filed(bill.decision, clerk, petitioner=plats.buyer(steps.OWNER))
    assert matter_of(protest).brief().flags == [
        "$400.00 of it has been paid.",
        "The cost notice was late: it was due by Tuesday, June 8, 2027.",
    ]
    assert f"Brought by: {steps.OWNER}" in contents.chapter_of(protest).parts[0].html
