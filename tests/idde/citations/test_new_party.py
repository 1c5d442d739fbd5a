"""Nothing that was asked of one responsible party passes to the next."""

from datetime import date
from decimal import Decimal

import pytest
from django.utils import timezone

from casework.cases.succession import Successor
from casework.ledger.actions import record_payment, reverse_entry
from casework.ledger.models import Purpose
from casework.refusals import Refused
from idde.assessments import billing
from idde.citations import ending
from idde.discharges import naming
from idde.remedies.actions import compensating, corrections
from tests.idde.access.steps import propose, suspend
from tests.idde.assessments import steps as bills
from tests.idde.citations.steps import cite, cited, mail
from tests.idde.remedies.steps import impose
from tests.idde.steps import confirmed
from tests.pages import text


def replace_party(discharge, user, account=None):
    online = {"email": account.email, "takes_email": True} if account else {}
    other = Successor(name="Olive Example", address="4 Sample Lane", **online)
    return naming.correct_party(discharge, user, successor=other, same=False, reason="Next door.")


def pay(discharge, clerk, amount):
    paid = {"amount": Decimal(amount), "received_on": timezone.localdate()}
    record_payment(discharge, clerk, purpose=Purpose.FINE, **paid)


def test_a_former_partys_fine_and_payment_stay_theirs(on, director, clerk, applicant, as_user):
    discharge = cited(director, fine=Decimal(500))
    pay(discharge, clerk, 100)
    outcome = replace_party(discharge, director, applicant)
    assert "waives the unpaid $400.00" in " ".join(outcome.warnings)
    assert outcome.notices[0].deliveries.get().name == "Suds Example Laundry"
    assert not discharge.deadlines.open().filter(owed_by="party").exists()
    prompt, page = "a notice of their own", discharge.get_absolute_url()
    assert prompt in text(as_user(director).get(page))

    second = cite(discharge, director, fine=Decimal(300))
    assert prompt not in text(as_user(director).get(page))
    assert discharge.ledger.balance(Purpose.FINE) == 300
    outcome = ending.withdraw(discharge, director, citation=discharge.citations.first(), reason="X")
    assert (
        "$100.00 was paid toward the fine, and is now to be refunded to Suds" in outcome.warnings[0]
    )
    shown = text(as_user(applicant).get(discharge.get_absolute_url()))
    assert "$300.00 is owed as a fine" in shown
    assert shown.count("If you disagree with") == 1

    pay(discharge, clerk, 200)
    assert not second.demands.get(key="fine").outcome
    reverse_entry(discharge, clerk, entry=discharge.ledger.get(amount_cents=-10_000), reason="X")
    assert discharge.ledger.balance(Purpose.FINE) == 100


def test_only_the_director_can_release_a_party_from_an_action_or_proposal(on, director, reviewer):
    discharge = confirmed(director)
    impose(discharge, director)
    propose(discharge, director)
    mail(discharge, director)
    with pytest.raises(Refused, match="would end what was required of Suds"):
        replace_party(discharge, reviewer)
    assert discharge.compensations.owed().exists()

    replace_party(discharge, director)
    assert discharge.compensations.get().outcome == "withdrawn"
    assert discharge.terminations.get().ending == "withdrawn"
    assert not any(corrections.entries(discharge))


def test_a_suspension_order_must_be_lifted_first(on, director):
    discharge = confirmed(director)
    suspend(discharge, director)
    with pytest.raises(Refused, match="must first lift it"):
        replace_party(discharge, director)


def test_an_action_done_in_lieu_waives_only_what_is_unpaid_of_an_earlier_fine(on, director, clerk):
    discharge = cited(director, fine=Decimal(500))
    pay(discharge, clerk, 200)
    action = impose(discharge, director)
    cite(discharge, director, fine=Decimal(50))
    assert discharge.ledger.balance(Purpose.FINE) == 350

    compensating.accept(discharge, director, action=action, on=timezone.localdate(), remarks="Saw.")
    assert discharge.ledger.balance(Purpose.FINE) == 50
    corrections.strike(discharge, director, entry=f"outcome-{action.pk}", reason="Not yet.")
    assert discharge.ledger.balance(Purpose.FINE) == 350


def test_an_invoice_is_withdrawn_and_its_payment_is_not_the_new_partys(on, director, clerk):
    discharge = confirmed(director)
    bills.costs(discharge, director, of_abatement=False, sampling="400")
    invoice = {"works": list(discharge.works.all()), "due_on": date(2027, 4, 1)}
    billing.send_invoice(discharge, director, **invoice)
    mail(discharge, clerk)
    bills.pay(discharge, clerk, "100")
    replace_party(discharge, director)
    billing.send_invoice(discharge, director, **invoice)
    assert [(b.name, b.owed) for b in discharge.bills.standing()] == [("Olive Example", 400)]
