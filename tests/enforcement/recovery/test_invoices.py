from datetime import date

import pytest
from django.core.exceptions import PermissionDenied

from casework import registry
from casework.acts import acting_on
from casework.costs.actions import strike_work
from casework.decisions.models import Decision, Verdict
from casework.ledger.actions import reverse_entry
from casework.ledger.models import Purpose
from casework.refusals import Refused
from enforcement.recovery import roll, timing
from enforcement.recovery.actions import charging, invoicing
from permits.guarantees.account import can_cover, secured_work
from permits.guarantees.actions import correcting, drawing
from standards.guarantee import Part
from tests import builders
from tests.casework.land import plats
from tests.enforcement.recovery import steps
from tests.enforcement.recovery.steps import A, B, C
from tests.enforcement.violations import steps as violations
from tests.pages import post_act, text
from tests.permits import building
from tests.permits.guarantees import steps as guarantees


def test_the_guarantee_comes_first_and_nothing_is_both_drawn_and_invoiced(
    on, applicant, clerk, director, as_user
):
    permit = builders.permit(applicant, clerk, director, guarantee=guarantees.amounts(800))
    guarantees.post(permit, clerk, guarantees.CASH, 800)
    violation = violations.opened(director, permit)
    work = steps.work(violation, director, "1000", legal="200")
    assert (can_cover(work), list(secured_work(permit))) == (800, [work])
    assert drawing.usual_part(permit, work) == Part.CONSTRUCTION
    assert steps.chores(director) == ["Give notice of intent to draw $800.00 from the guarantee"]
    with pytest.raises(Refused, match=r"can still pay \$800.00"):
        steps.invoice(violation, director, work)
    with pytest.raises(PermissionDenied):
        invoicing.send_invoice(violation, clerk, work=work)

    first = steps.invoice(violation, director, work, passed_by_because="The bank has failed.")
    guarantees.notice(permit, director)
    with pytest.raises(Refused):
        guarantees.draw(permit, director, work)
    with pytest.raises(Refused, match="Cancel the invoice first"):
        strike_work(violation, director, work=work, reason="Wrong.")
    with pytest.raises(Refused, match="Cancel an invoice"):
        reverse_entry(violation, director, entry=first.entry, reason="Wrong.")

    why = {"invoice": first.pk, "reason": "The bank will pay."}
    post_act(as_user(director), violation, "recovery-cancel-invoice", why)
    assert steps.chores(director) == ["Draw $800.00 from the guarantee"]
    guarantees.draw(permit, director, work)
    second = steps.invoice(violation, director, work)
    assert steps.owed(second) == {plats.FARM: "200.00", "legal": "200.00"}
    assert "financial guarantee -$800.00" in guarantees.last_letter(violation)
    assert violation.ledger.balance(Purpose.TOWN_WORK) == 400
    theirs = text(as_user(applicant).get(violation.get_absolute_url()))
    assert f"$400.00 to pay on invoice {second.number}" in theirs
    with pytest.raises(Refused):
        steps.invoice(violation, director, work)

    correcting.strike(permit, director, movement=permit.movements.last(), reason="Wrong permit.")
    assert "$800.00 is on no invoice" in steps.chores(director)[0]


def test_each_parcel_is_charged_what_it_has_not_paid_and_legal_costs_stay_off_the_roll(
    on, clerk, director, as_user
):
    pond = steps.shared_pond(director)
    plats.sell(B, clerk, "Bea Bystander", email="bea@example.org")
    work = steps.work(pond, director, "1000", legal="150")
    page = text(as_user(director).get(pond.get_absolute_url()))
    assert "How an invoice would be divided today" in page
    assert "$333.34" in page
    invoice = steps.invoice(pond, director, work)
    assert invoice.deadline.due_on == date(2027, 3, 31)
    assert steps.owed(invoice) == {A: "333.34", B: "333.33", C: "333.33", "legal": "150.00"}
    assert "special charge" in invoice.letter.html
    copies = invoice.letter.deliveries.filter(name="Bea Bystander")
    assert {delivery.method for delivery in copies} == {"email", "mail"}

    steps.pay(pond, clerk, "100")
    assert steps.owed(invoice) == {A: "300.00", B: "300.00", C: "300.00", "legal": "150.00"}
    paid = {"purpose": "town_work", "amount": "300", "received_on": "3/1/2027"}
    post_act(as_user(clerk), pond, "payment", paid | {"toward": f"{invoice.number} {B}"})
    assert steps.owed(invoice) == {A: "300.00", C: "300.00", "legal": "150.00"}

    on("2027-03-31")
    with pytest.raises(Refused):
        charging.put_on_roll(pond, clerk, invoice=invoice)
    on("2027-04-01")
    assert steps.chores(clerk) == ["Put $600.00 on the tax roll"]
    post_act(as_user(clerk), pond, "recovery-roll", {"invoice": invoice.pk, "year": "2027"})
    assert steps.charged(pond) == {A: "300.00", C: "300.00"}
    assert steps.owed(invoice) == {"legal": "150.00"}
    assert pond.ledger.balance(Purpose.TOWN_WORK) == work.unrecovered == 150
    assert pond.history.filter(code="work.delinquent").count() == 1
    with pytest.raises(Refused):
        charging.put_on_roll(pond, clerk, invoice=invoice)
    with pytest.raises(Refused, match="Cancel the special charge"):
        steps.pay(pond, clerk, "300")
    steps.pay(pond, clerk, "150")
    assert (steps.owed(invoice), work.unrecovered) == ({}, 0)


def test_payments_outlive_a_canceled_invoice_and_a_bounced_check_reopens_one(
    on, clerk, director, as_user
):
    pond = steps.shared_pond(director)
    first = steps.invoice(pond, director, steps.work(pond, director, "900"))
    steps.pay(pond, clerk, "300", first, A)
    steps.pay(pond, clerk, "60")
    invoicing.cancel_invoice(pond, director, invoice=first, reason="Sent to the wrong address.")
    first.refresh_from_db()
    assert first.decision.voided_on == first.letter.canceled_on == date(2027, 3, 1)

    second = steps.invoice(pond, director, first.work)
    assert steps.owed(second) == {B: "270.00", C: "270.00"}
    less = {"invoice": second.pk, "amount": "40", "reason": "Agreed."}
    post_act(as_user(director), pond, "recovery-reduce-invoice", less)
    other = steps.invoice(pond, director, steps.work(pond, director, "30"))
    with pytest.raises(Refused, match="More than one invoice"):
        steps.pay(pond, clerk, "500")
    with pytest.raises(Refused, match="one payment for each"):
        steps.pay(pond, clerk, "530", second)
    steps.pay(pond, clerk, "500", second)
    assert (steps.owed(second), second.deadline.status) == ({}, "met")
    assert (len(steps.owed(other)), pond.ledger.balance(Purpose.TOWN_WORK)) == (3, 30)

    on("2027-04-05")
    reverse_entry(pond, clerk, entry=pond.ledger.last(), reason="Check returned.")
    assert (steps.owed(second), second.deadline.status) == ({B: "250.00", C: "250.00"}, "lapsed")


def test_a_stay_holds_each_step_and_a_reversal_cancels_the_invoice(on, clerk, director):
    violation, appeal = violations.cited(director), building.older_practice(director)
    work = steps.work(violation, director)

    def stay(decision):
        return decision.stays.create(appeal=appeal, since=decision.decided_on)

    held = stay(violation.decisions.get())
    assert steps.chores(director) == []
    with pytest.raises(Refused, match="holds this back"):
        steps.invoice(violation, director, work)
    held.delete()

    invoicing.send_invoice(violation, director, work=work)
    invoice = work.invoices.get()
    on("2027-04-01")
    with pytest.raises(Refused, match="mailing is not recorded"):
        charging.put_on_roll(violation, clerk, invoice=invoice)
    steps.mail(violation, clerk)
    held = stay(invoice.decision)
    with pytest.raises(Refused, match="holds this back"):
        charging.put_on_roll(violation, clerk, invoice=invoice)
    held.delete()
    charging.put_on_roll(violation, clerk, invoice=invoice)
    stay(invoice.decision)
    with pytest.raises(Refused, match="No new charge"):
        roll.export(2027, clerk)

    def decide(outcome):
        Decision.objects.filter(pk=invoice.decision_id).update(on_appeal=outcome)
        with acting_on(violation, clerk) as act:
            verdict = Verdict(outcome, "", act.today, appeal)
            return registry.ON_VERDICT["work.invoiced"](act.case, act, invoice.decision, verdict)

    assert not decide(Decision.OnAppeal.MODIFIED)
    assert steps.charged(violation) == {"59024000900": "1000.00"}
    assert decide(Decision.OnAppeal.REVERSED)
    assert (steps.charged(violation), violation.ledger.balance(Purpose.TOWN_WORK)) == ({}, 0)
    invoice.decision.stays.all().delete()
    assert steps.chores(director) == []


def test_the_last_day_to_invoice_leaves_time_to_be_delinquent_before_the_roll_closes(
    on, director, as_user
):
    """November 15, 2027, is a Monday. Thirty days from October 14 or 15 would be carried to it."""
    on("2027-10-01")
    violation = violations.opened(director)
    typed = {"section": "§ 266-14D", "description": "<b>Sandbags</b>", "finished_on": "10/1/2027"}
    typed |= {"item_0": "Crew", "kind_0": "labor", "amount_0": "$1,200"}
    post_act(as_user(director), violation, "recovery-work", typed)
    work = violation.works.get()
    assert (work.section, timing.last_day_to_invoice(work)) == ("§ 266-14D", date(2027, 10, 13))
    assert steps.chores(director) == [
        "Send an invoice for $1,200.00, by Wednesday, October 13, 2027"
    ]

    on("2027-10-14")
    steps.work(violation, director)
    page = text(as_user(director).get(violation.get_absolute_url()))
    assert "Cost to recover: <b>Sandbags</b>" in page
    assert "An invoice comes too late for the 2027 tax roll" in page
    assert "The work ended too late for the 2027 tax roll" in page
    assert [timing.open_roll(date(2027, 11, day)) for day in (15, 16)] == [2027, 2028]
