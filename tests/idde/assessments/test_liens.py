from datetime import date, timedelta
from decimal import Decimal

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse
from django.utils import timezone

from casework.hearings import recording
from casework.hearings.figures import Figures
from casework.ledger.actions import reverse_entry
from casework.ledger.models import Purpose
from casework.refusals import Refused
from idde.assessments import billing, levying, liens, roll
from idde.discharges.models import Discharge
from standards.wording import long_date
from tests.casework.hearings import steps as hearings
from tests.casework.land import plats
from tests.enforcement.recovery.steps import mail
from tests.idde.assessments import steps
from tests.idde.petitions import steps as petitions
from tests.idde.steps import PARCEL
from tests.pages import post_act, text


def protest(bill, clerk, **said):
    return petitions.filed(bill.decision, clerk, petitioner=plats.buyer(steps.OWNER), **said)


def lines():
    return [row[1:5] for row in roll.table(timezone.localdate()).rows()][:-1]


def send(lien, clerk):
    told = {"told_on": timezone.localdate(), "how": "By e-mail."}
    liens.record_county_told(lien.bill.discharge, clerk, liens=[lien], **told)


def test_no_assessment_until_the_day_after_the_time_to_protest(on, bill, clerk, reviewer):
    Discharge.objects.update(state=Discharge.State.ELIMINATED)
    steps.pay(bill.discharge, clerk, "150")
    on("2027-06-08 23:59")
    assert steps.chores(clerk) == []
    with pytest.raises(Refused):
        steps.levy(bill, clerk)
    on("2027-06-09 00:01")
    assert "special assessment of $1,050.00 to the Town Board" in steps.chores(clerk)[0]
    with pytest.raises(Refused, match="was Wednesday, June 9, 2027"):
        steps.levy(bill, clerk, date(2027, 6, 8))
    with pytest.raises(PermissionDenied):
        steps.levy(bill, reviewer)
    steps.levy(bill, clerk)
    assert lines() == [(PARCEL, steps.OWNER, "IDDE", Decimal("1050.00"))]
    assert (bill.entries.last().kind, bill.owed) == ("assessment", 0)
    assert not levying.ready(bill.discharge)


def test_a_protest_holds_the_lien_until_it_is_withdrawn(on, bill, clerk):
    petition = protest(bill, clerk)
    on("2027-07-01")
    assert not levying.ready(bill.discharge)
    petitions.withdraw(petition, clerk)
    with pytest.raises(Refused, match="was Thursday, July 1"):
        steps.levy(bill, clerk, date(2027, 6, 30))
    steps.levy(bill, clerk)
    assert bill.assessments.get().amount == 1200


def test_a_ruling_that_names_too_early_a_day_to_pay_gives_the_one_that_holds(bill, clerk):
    petition, ends_on = protest(bill, clerk), bill.decision.appeal_deadline.due_on
    outcome = petitions.rule(petition, clerk, due_on=ends_on - timedelta(days=1))
    said = f"The party already has until {long_date(ends_on)}, so the letter gives that day."
    assert said in outcome.warnings
    letter = petition.notices.get(kind="petition_decided").html
    assert f"by <strong>{long_date(ends_on)}</strong>. The decision names an earlier day" in letter
    assert bill.discharge.bills.get().deadline.due_on == ends_on


def test_the_board_sets_the_amount_and_the_date_to_pay(on, bill, clerk, director):
    petition = protest(bill, clerk)
    on("2027-06-21")
    petitions.rule(petition, clerk, "modify", amount=900, due_on=date(2027, 7, 21))
    assert bill.discharge.ledger.balance(Purpose.ABATEMENT) == 900
    with pytest.raises(Refused):
        billing.withdraw(bill.discharge, director, bill=bill, reason="To ask for more.")
    on("2027-07-21")
    assert not levying.ready(bill.discharge)
    on("2027-07-22")
    steps.levy(bill, clerk)
    assert bill.assessments.get().amount == 900


@pytest.mark.parametrize(
    ("received_on", "remedy", "is_lien", "owed"),
    [
        (date(2027, 6, 15), "uphold", True, 0),
        (date(2027, 6, 15), "reverse", False, 0),
        (date(2027, 6, 8), "uphold", False, 1200),
    ],
)
def test_a_lien_outlasts_only_a_late_protest_that_fails(
    on, lien, clerk, received_on, remedy, is_lien, owed
):
    discharge = lien.bill.discharge
    on("2027-06-15")
    petition = protest(lien.bill, clerk, received_on=received_on)
    assert lines() == []
    due_on = date(2027, 7, 21) if remedy == "uphold" else None
    petitions.rule(petition, clerk, remedy, due_on=due_on)
    assert (bool(lines()), discharge.ledger.balance(Purpose.ABATEMENT)) == (is_lien, owed)
    assert not levying.ready(discharge)
    assert not billing.can_notify(discharge)


def test_the_lien_follows_the_land_through_a_sale_and_a_split(on, bill, clerk):
    on("2027-06-14")
    plats.sell(PARCEL, clerk, "Bea Buyer")
    east, west = plats.lots(1, 2)
    plats.renumber(clerk, [PARCEL], [east, west])
    outcome = steps.levy(bill, clerk)
    assert "Bea Buyer now owns parcel" in outcome.warnings[0]
    assert [n.deliveries.first().name for n in outcome.notices] == ["Bea Buyer"]
    plats.renumber(clerk, [west], plats.lots(3, 4))
    assert [(line[0], line[3]) for line in lines()] == [
        (east, 600),
        (plats.lot(3), 300),
        (plats.lot(4), 300),
    ]


def test_a_lien_paid_with_the_taxes_is_released(lien, clerk):
    discharge = lien.bill.discharge
    paid = {"lien": lien, "at_office": False, "paid_on": timezone.localdate()}
    with pytest.raises(Refused, match="sent to the county"):
        liens.satisfy(discharge, clerk, **paid)
    send(lien, clerk)
    assert lines() == []
    [release] = liens.satisfy(discharge, clerk, **paid).notices
    assert "releases its lien" in release.html
    assert (list(liens.in_force(discharge)), steps.chores(clerk)) == ([], [])


def test_a_lien_paid_at_the_office_is_recalled_and_comes_back_if_the_check_bounces(lien, clerk):
    discharge = lien.bill.discharge
    send(lien, clerk)
    with pytest.raises(Refused, match="Record that a lien is paid"):
        steps.pay(discharge, clerk, "1200")
    liens.satisfy(discharge, clerk, lien=lien, at_office=True, paid_on=timezone.localdate())
    assert steps.chores(clerk) == ["Ask the county to take a special assessment off the tax roll"]
    assert (lien.bill.paid, discharge.ledger.balance(Purpose.ABATEMENT)) == (1200, 0)
    send(lien, clerk)
    mail(discharge, clerk)
    with pytest.raises(Refused, match="Reinstate a lien"):
        reverse_entry(discharge, clerk, entry=discharge.ledger.last(), reason="Check returned.")
    [letter] = liens.reinstate(discharge, clerk, lien=lien, reason="Check returned.").notices
    assert "Check returned." in letter.html
    assert (lien.bill.paid, lien.bill.owed, lines()[0][3]) == (0, 0, 1200)


def test_a_rescinded_assessment_is_owed_on_the_notice_again(lien, clerk, director):
    bill, discharge = lien.bill, lien.bill.discharge
    mail(discharge, clerk)
    send(lien, clerk)
    with pytest.raises(Refused, match="Rescind it first"):
        billing.withdraw(discharge, director, bill=bill, reason="Wrong.")
    outcome = levying.rescind(discharge, director, bill=bill, reason="No quorum.")
    assert "No quorum." in outcome.notices[0].html
    assert (bill.owed, lines(), list(liens.for_the_county(discharge))) == (1200, [], [lien])
    liens.strike_county_told(discharge, clerk, lien=lien, reason="It never went.")
    assert not liens.for_the_county(discharge)


def test_a_boards_date_on_a_closed_day_runs_to_the_next_business_day(on, bill, clerk):
    petition, saturday = protest(bill, clerk), Figures(due_on=date(2027, 7, 3))
    item, words = petitions.heard(petition, clerk), {"reasons": "It is fair.", "figures": saturday}
    motion = hearings.move(item, clerk, "yyyyy", remedy="uphold", **words)
    assert "The office is closed on Saturday, July 3" in motion.figures_in_words
    voted = recording.reword(item, clerk, terms="", facts=(), **words)
    assert "the time runs through Tuesday, July 6, 2027" in voted.warnings[0]
    [letter] = hearings.file(petition, clerk).notices
    assert "by <strong>Tuesday, July 6, 2027" in letter.html
    on("2027-07-06")
    assert not levying.ready(bill.discharge)
    on("2027-07-07")
    assert levying.ready(bill.discharge)


def test_part_payment_lowers_the_lien_until_its_check_bounces(lien, clerk, as_user):
    discharge, paid = lien.bill.discharge, {"lien": lien.pk, "paid_on": "6/14/2027"}
    all_of_it = post_act(as_user(clerk), discharge, "assessment-part", paid | {"amount": "1200"})
    assert "Record that a lien is paid" in text(all_of_it)
    post_act(as_user(clerk), discharge, "assessment-part", paid | {"amount": "100"})
    assert (lines()[0][3], lien.bill.paid, lien.bill.balance) == (1100, 100, 0)

    send(lien, clerk)
    check = discharge.ledger.get(kind="payment")
    reverse_entry(discharge, clerk, entry=check, reason="Check returned.")
    assert (liens.in_force(discharge).get().amount, lien.bill.balance) == (1200, 0)
    assert steps.chores(clerk) == ["Give the county the new amount of a special assessment"]
    send(lien, clerk)
    assert (steps.chores(clerk), liens.in_force(discharge).get().recalled_on) == ([], None)


def test_the_county_is_asked_to_remove_the_amount_that_it_was_given(lien, clerk, as_user):
    discharge, paid = lien.bill.discharge, {"lien": lien, "paid_on": timezone.localdate()}
    send(lien, clerk)
    liens.pay_part(discharge, clerk, amount=Decimal(100), **paid)
    released = liens.satisfy(discharge, clerk, at_office=True, **paid)
    assert "The county has the assessment of $1,200.00" in " ".join(released.warnings)
    page = text(as_user(clerk).get(reverse("assessments")))
    assert "Take off the tax roll: $1,200.00" in page


def test_a_title_search_finds_the_lien_and_nothing_calls_it_paid(lien, clerk, as_user):
    discharge, client = lien.bill.discharge, as_user(clerk)
    east, west = plats.lots(1, 2)
    plats.renumber(clerk, [PARCEL], [east, west])
    page = text(client.get(plats.parcel(east).get_absolute_url()))
    assert "Special assessment: $1,200.00 Lien in force" in page
    assert f"Parcel {east} bears $600.00 of it" in page
    for url in (discharge.get_absolute_url(), reverse("payment", args=[discharge.uuid])):
        assert "$1,200.00 levied as a special assessment" in text(client.get(url))
    assert reverse("assessments") in client.get(reverse("tax_roll")).content.decode()
