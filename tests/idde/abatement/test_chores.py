from datetime import date

from idde.access.actions import suspending
from tests.idde.abatement.steps import abated
from tests.idde.access.steps import suspend
from tests.pages import text

CLOSE = "The abatement is finished: close the case"


def test_closing_is_not_urged_while_a_suspension_bars_it(on, director, applicant, as_user):
    discharge = abated(director, applicant)
    suspend(discharge, director)
    assert CLOSE not in text(as_user(director).get("/staff/"))
    page = discharge.get_absolute_url()
    assert "Next: lift the suspension" in text(as_user(director).get(page))
    on("2027-03-02")
    suspending.record_disobedience(discharge, director, on=date(2027, 3, 2), findings="It runs.")
    shown = text(as_user(director).get(page))
    assert "Next: see that the danger is ended" in shown
    assert "Next: lift the suspension" not in shown
    suspending.lift(discharge, director, reason="The pipe is capped.")
    assert CLOSE in text(as_user(director).get("/staff/"))
    assert "Next: close the case" in text(as_user(director).get(page))
