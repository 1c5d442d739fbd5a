from datetime import date
from decimal import Decimal

import pytest
from django.core.exceptions import PermissionDenied

from casework.acts import settle
from casework.costs.actions import strike_work
from casework.deadlines import reminders
from casework.ledger.actions import reverse_entry
from casework.ledger.models import Purpose
from casework.notices.models import Email
from casework.refusals import Refused
from idde.abatement import finishing
from idde.assessments import billing, levying, protests, reckoning
from idde.assessments.models import TO_NOTIFY
from idde.discharges import classifying
from tests.casework.land import plats
from tests.enforcement.recovery import steps as article_one
from tests.idde.abatement.steps import abate_summarily
from tests.idde.assessments import steps
from tests.idde.steps import LAUNDRY, PARCEL, confirmed, opened


def duty(discharge):
    settle(discharge)
    return discharge.deadlines.get(kind=TO_NOTIFY)


def last_day(bill):
    return bill.discharge.bills.get(pk=bill.pk).decision.appeal_deadline.due_on


@pytest.mark.parametrize(("day", "late"), [("2027-06-08", False), ("2027-06-09", True)])
def test_the_cost_notice_is_due_in_60_working_days(on, discharge, director, day, late):
    on(day)
    assert duty(discharge).due_on == date(2027, 6, 8)
    assert duty(discharge).status == ("lapsed" if late else "open")
    steps.costs(discharge, director)
    assert bool(steps.sign(discharge, director).warnings) == late
    article_one.mail(discharge, director)
    assert (duty(discharge).status, bool(discharge.bills.get().missed)) == ("met", late)


def test_a_notice_signed_in_time_but_mailed_late_is_late(on, discharge, director):
    on("2027-06-08")
    steps.costs(discharge, director)
    steps.sign(discharge, director)
    on("2027-06-09")
    article_one.mail(discharge, director)
    assert discharge.history.filter(code="assessment.notice_late").exists()


def test_the_deadline_follows_the_abatement(discharge, director):
    wrong, day = {"abatement": discharge.abatements.get(), "reason": "A slip."}, date(2027, 3, 1)
    finishing.redate(discharge, director, entered_on=day, finished_on=day, **wrong)
    assert duty(discharge).due_on == date(2027, 5, 24)

    work = steps.costs(discharge, director)
    with pytest.raises(Refused, match="strike the costs"):
        finishing.strike(discharge, director, **wrong)
    strike_work(discharge, director, work=work, reason="Wrong case.")
    finishing.strike(discharge, director, **wrong)
    assert (duty(discharge).status, steps.chores(director)) == ("void", [])


def test_staff_are_reminded_and_led_to_the_notice(on, discharge, director, clerk):
    assert steps.chores(clerk) == ["Record what the abatement cost"]
    steps.costs(discharge, clerk)
    assert steps.chores(clerk)[0].startswith(f"Enter the owner of record of parcel {PARCEL}")
    plats.sell(PARCEL, clerk, steps.OWNER)
    assert (steps.chores(clerk), steps.chores(director)) == ([], ["Send the cost notice"])
    assert article_one.chores(director) == []
    on("2027-06-07")
    reminders.send(discharge)
    assert Email.objects.filter(to=director.email, body__contains="60 business days").exists()


def test_charging_nothing_ends_the_deadline_until_a_notice_is_sent_after_all(discharge, director):
    owed = reckoning.reckonings(discharge).get()
    reckoning.waive(discharge, director, reckoning=owed, reason="It is the Town's own land.")
    steps.costs(discharge, director)
    assert (duty(discharge).status, steps.chores(director)) == ("void", [])
    steps.sign(discharge, director)
    assert duty(discharge).status == "open"


def test_the_notice_goes_itemized_to_the_owner_with_a_copy_to_the_violator(discharge, director):
    steps.costs(discharge, director)
    steps.costs(discharge, director, of_abatement=False, legal="300", sampling="45.50")
    bill = steps.noticed(discharge, director)
    assert [d.name for d in bill.letter.deliveries.all()] == [steps.OWNER, LAUNDRY["name"]]
    for words in (f"<p>{steps.OWNER}<br>", "Bill for administration", "$45.50", "$1,545.50"):
        assert words in bill.letter.html
    assert (bill.decision.code, bill.decision.heard_by) == ("discharge.costs", "town_board")
    assert discharge.ledger.balance(Purpose.ABATEMENT) == Decimal("1545.50")


def test_a_notice_needs_one_owner_of_record_and_the_director(discharge, director, clerk):
    sent = {"works": [steps.costs(discharge, clerk)], "parcels": plats.typed([PARCEL])}
    with pytest.raises(PermissionDenied):
        billing.send_notice(discharge, clerk, **sent)
    with pytest.raises(Refused, match="no owner of record"):
        billing.send_notice(discharge, director, **sent)
    next_door = discharge.parcels.create(number=plats.lot(1))
    plats.sell(PARCEL, clerk, steps.OWNER)
    plats.sell(next_door.number, clerk, "Ned Neighbor")
    with pytest.raises(Refused, match="send each owner a notice"):
        steps.sign(discharge, director)


def test_the_owner_becomes_the_party_where_nobody_was_named(on, director):
    discharge = opened(director)
    found = {"finding": "discharge", "nature": "Paint in the ditch.", "on": date(2027, 3, 1)}
    classifying.confirm(discharge, director, **found)
    abate_summarily(discharge, director, site="12 Rinse Road")
    discharge.parcels.create(number=PARCEL)
    bill = steps.noticed(discharge, director)
    assert discharge.addressee.name == steps.OWNER
    assert [d.name for d in bill.letter.deliveries.all()] == [steps.OWNER]


def test_the_owner_loses_no_days_to_a_letter_that_sat_unmailed(on, discharge, director):
    steps.costs(discharge, director)
    steps.sign(discharge, director)
    on("2027-05-24")
    assert not levying.ready(discharge)
    article_one.mail(discharge, director)
    deadline = discharge.bills.get().deadline
    assert (deadline.due_on, deadline.status) == (date(2027, 6, 8), "open")


def test_the_time_to_protest_runs_from_receipt_where_that_is_known(on, bill, clerk):
    def receive(day):
        protests.record_receipt(bill.discharge, clerk, bill=bill, received_on=day, how_known="Card")

    on("2027-06-11")
    with pytest.raises(Refused, match="before an earlier step"):
        receive(date(2027, 5, 21))
    receive(date(2027, 5, 27))
    assert (last_day(bill), list(levying.ready(bill.discharge))) == (date(2027, 6, 11), [])
    on("2027-06-12")
    assert list(levying.ready(bill.discharge)) == [bill]
    receive(None)
    assert last_day(bill) == date(2027, 6, 8)

    steps.levy(bill, clerk, date(2027, 6, 11))
    with pytest.raises(Refused, match="Rescind it first"):
        receive(date(2027, 5, 27))


def test_a_return_receipt_holds_the_lien_until_the_time_is_counted_from_it(on, bill, clerk):
    bill.letter.deliveries.update(delivered_on=date(2027, 5, 27))
    on("2027-06-09")
    assert not levying.ready(bill.discharge)
    assert steps.chores(clerk) == [f"Record the day on which {bill.number} was received"]


def test_a_reissued_notice_keeps_the_payments_and_starts_a_new_time(on, bill, director, clerk):
    discharge, work = bill.discharge, bill.works.get()
    steps.pay(discharge, clerk, "200")
    with pytest.raises(Refused, match="withdraw the cost notice"):
        strike_work(discharge, director, work=work, reason="Too high.")
    with pytest.raises(Refused, match="Withdraw a cost notice"):
        reverse_entry(discharge, director, entry=bill.entries.first(), reason="Too high.")
    billing.withdraw(discharge, director, bill=bill, reason="Too high.")
    assert duty(discharge).status == "open"
    assert "Do not pay it" in discharge.notices.last().html

    on("2027-05-27")
    strike_work(discharge, director, work=work, reason="Too high.")
    steps.costs(discharge, director, contractor="900")
    second = steps.noticed(discharge, director)
    assert (second.owed, last_day(second)) == (700, date(2027, 6, 11))
    assert discharge.ledger.balance(Purpose.ABATEMENT) == 700


def test_a_supplemental_notice_has_its_own_time_and_payments(on, bill, director, clerk):
    discharge = bill.discharge
    on("2027-06-09")
    steps.costs(discharge, clerk, of_abatement=False, legal="300")
    assert "Send a cost notice for $300.00 more" in steps.chores(director)
    more = steps.noticed(discharge, director)
    assert more.letter.title == "Supplemental notice of the cost of abatement"
    assert (bool(more.missed), bill.missed, list(levying.ready(discharge))) == (True, None, [bill])
    with pytest.raises(Refused, match="More than one bill"):
        steps.pay(discharge, clerk, "300")
    steps.pay(discharge, clerk, "300", toward=more.number)
    assert (bill.owed, more.owed) == (1200, 0)


def test_expenses_with_no_abatement_are_billed_to_the_violator_and_are_no_lien(on, director):
    discharge = confirmed(director)
    with pytest.raises(Refused, match="interest"):
        steps.costs(discharge, director, of_abatement=False, interest="5")
    work = steps.costs(discharge, director, of_abatement=False, sampling="80")
    assert not billing.can_notify(discharge)
    billing.send_invoice(discharge, director, works=[work], due_on=date(2027, 3, 31))
    article_one.mail(discharge, director)
    on("2027-04-01")
    invoice = discharge.bills.get()
    assert (invoice.name, invoice.owed, list(levying.ready(discharge))) == (LAUNDRY["name"], 80, [])
    steps.pay(discharge, director, "80")
    assert discharge.bills.get().pay_by.status == "met"
    reverse_entry(discharge, director, entry=discharge.ledger.last(), reason="Check returned.")
    assert (invoice.owed, discharge.bills.get().pay_by.status) == (80, "lapsed")
