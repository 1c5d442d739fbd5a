"""Something that was done late is no longer overdue, though its date stays missed."""

from datetime import date

import pytest

from casework.inspections.actions.corrections import settle_changes
from enforcement.orders.actions import site
from enforcement.recovery.actions.charging import put_on_roll
from enforcement.violations import remedying
from idde.assessments.billing import send_invoice
from idde.citations import complying
from stormwater_portal import duties
from tests import builders
from tests.enforcement.recovery import steps as recovery
from tests.enforcement.violations import steps as violations
from tests.idde.assessments import steps as assessments
from tests.idde.citations import steps as citations
from tests.pages import post_act, text
from tests.permits.building import inspect, older_practice

LATE = date(2027, 7, 1)


def correction(director, client):
    practice = older_practice(director)
    changes = list(inspect(practice, director, "Seed the banks").corrections.all())
    return lambda: settle_changes(practice, director, corrections=changes, made=True, reason="Seen")


def remedial_step(director, client):
    violation = violations.cited(director)
    done = {"steps": list(violation.steps.owed()), "done_on": LATE, "reason": "Seen"}
    return lambda: remedying.verify(violation, director, **done)


def directed_repair(director, client):
    violation = violations.opened(director, older_practice(director))
    repair = {"grounds": "Silt in the ditch.", "terms": "Dig it out.", "due_on": "3/10/2027"}
    post_act(client, violation, "order-repair", repair)
    done = {"order": violation.orders.get(), "done_on": LATE, "findings": "Clear."}
    return lambda: site.accept_repair(violation, director, **done)


def work_invoice(director, client):
    pond = recovery.shared_pond(director)
    invoice = recovery.invoice(pond, director)
    return lambda: put_on_roll(pond, director, invoice=invoice)


def discharge_cure(director, client):
    discharge = citations.cited(director)
    done = {"demands": list(complying.owed(discharge)), "met_on": LATE, "reason": "Seen"}
    return lambda: complying.record_met(discharge, director, **done)


def cost_payment(director, client):
    discharge = citations.cited(director)
    work = assessments.costs(discharge, director, of_abatement=False)
    send_invoice(discharge, director, works=[work], due_on=date(2027, 3, 31))
    recovery.mail(discharge, director)
    return lambda: assessments.pay(discharge, director, "1200")


@pytest.mark.parametrize(
    "duty", [correction, remedial_step, directed_repair, work_invoice, discharge_cure, cost_payment]
)
def test_a_missed_date_is_owed_until_the_thing_is_done(on, director, as_user, duty):
    finish = duty(director, as_user(director))
    on(LATE)
    builders.run_timers()
    assert duties.undone().filter(kind=duty.__name__, status="lapsed").exists()
    finish()
    assert not duties.undone().filter(kind=duty.__name__).exists()


def test_my_cases_drops_a_change_that_was_made_late(on, permit, applicant, director, as_user):
    changes = list(inspect(permit, director, "Seed the banks").corrections.all())
    on(LATE)
    assert "Overdue" in text(as_user(applicant).get("/applications/"))
    settle_changes(permit, director, corrections=changes, made=True, reason="Seen")
    assert "Overdue" not in text(as_user(applicant).get("/applications/"))
