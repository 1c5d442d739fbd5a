from idde.assessments import billing, levying
from tests.idde.abatement.steps import abate
from tests.idde.assessments import steps
from tests.idde.citations.steps import cited
from tests.idde.petitions import steps as petitions


def test_billing_work_under_a_reversed_notice_draws_a_warning(on, director, clerk, applicant):
    discharge = cited(director, applicant)
    on("2027-03-16")
    abate(discharge, director)
    steps.costs(discharge, director)
    steps.sign(discharge, director)
    bill = discharge.bills.get()
    assert levying.cautions(bill) == []

    billing.withdraw(discharge, director, bill=bill, reason="It should wait for the board.")
    late = petitions.filed(discharge.citations.get().decision, applicant)
    petitions.rule(late, clerk, "reverse")
    costs = {"works": list(discharge.works.all()), "parcels": discharge.parcels.in_force()}
    act = billing.send_notice(discharge, director, **costs)
    (caution,) = levying.cautions(discharge.bills.last())
    assert "of 03/01/2027, which was later reversed on appeal" in caution
    assert any(caution in warning for warning in act.warnings)
