from datetime import date, time
from decimal import Decimal

import pytest

from casework.refusals import Refused
from idde.discharges.exemptions import Claim
from tests.idde import steps
from tests.idde.discharges.steps import close

FEB_25, FEB_26 = date(2027, 2, 25), date(2027, 2, 26)
WRITING = {"written_on": FEB_25, "written_by": "Dana Example"}
SAME_DAY = {"told_on": FEB_26, "tested_on": FEB_26}

UNMET = [
    (Claim("pool"), "chlorine_ppm", "Enter the chlorine"),
    (Claim("pool", chlorine_ppm=Decimal(1)), "chlorine_ppm", "less than 1 ppm"),
    (Claim("dye_test", tested_on=FEB_26), "told_on", "told before it"),
    (Claim("dye_test", told_on=FEB_26, tested_on=FEB_25), "told_on", "told before it"),
    (Claim("dye_test", **SAME_DAY), "told_at", "both times"),
    (Claim("dye_test", **SAME_DAY, told_at=time(9), tested_at=time(9)), "told_on", "9:00 a.m."),
    (Claim("wpdes", complies=True, **WRITING), "permit_number", "number of the permit"),
    (Claim("wpdes", permit_number="WI-1", complies=False, **WRITING), "complies", "full compl"),
    (Claim("wpdes", permit_number="WI-1", complies=True), "written_on", "approval in writing"),
    (Claim("health", written_on=FEB_25), "written_by", "who signed"),
    (Claim("by_town", written_on=date(2062, 1, 1)), "written_on", "in the future"),
    (Claim("state_agency"), "agency", "Name the state agency"),
    (Claim("built_in_1950"), "exemption", "no such exemption"),
    (None, "exemption", "Choose the exemption"),
]
MET = [
    (Claim("firefighting"), ""),
    (Claim("pool", chlorine_ppm=Decimal(0)), "measured 0 ppm"),
    (Claim("pool", chlorine_ppm=Decimal("0.99")), "measured 0.99 ppm"),
    (Claim("dye_test", told_on=FEB_25, tested_on=FEB_26), "told on Thursday, February 25"),
    (Claim("dye_test", **SAME_DAY, told_at=time(12, 59), tested_at=time(13)), "at 1:00 p.m."),
    (Claim("wpdes", permit_number="WI-1", complies=True, **WRITING), "WPDES WI-1. Dana Example"),
    (Claim("state_agency", agency="WisDOT"), "conducted by WisDOT"),
]


def test_an_exemption_whose_condition_is_not_met_is_refused_with_the_reason(on, reviewer):
    discharge = steps.opened()
    for claim, field, why in UNMET:
        with pytest.raises(Refused, match=why) as refusal:
            close(discharge, reviewer, "exempt", claim=claim)
        assert refusal.value.field == field
    assert discharge.is_open


def test_an_exemption_keeps_how_its_condition_was_met(on, reviewer):
    for claim, shown in MET:
        close(discharge := steps.opened(), reviewer, "exempt", claim=claim)
        assert (discharge.state, discharge.exemption_key) == ("exempt", claim.exemption)
        assert shown in discharge.exemption_shown


def test_an_approval_given_after_the_fact_draws_a_warning(on, reviewer):
    discharge = steps.opened(on=date(2027, 2, 24))
    outcome = close(discharge, reviewer, "exempt", claim=Claim("health", **WRITING))
    assert "does not excuse what came before" in outcome.warnings[0]
