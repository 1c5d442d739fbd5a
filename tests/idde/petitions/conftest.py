from decimal import Decimal

import pytest

from casework.acts import acting_on
from casework.cases.investigation import disclose
from casework.decisions.models import Stay
from idde.discharges import hooks, recourse
from tests.idde import steps

DECISIONS = {
    recourse.NOTICE: ("Notice of violation", "§ 266-29A", recourse.appeal),
    recourse.TERMINATION: ("Proposed termination", "§ 266-24A", recourse.petition),
    recourse.COSTS: ("Notice of cost", "§ 266-30C", recourse.protest),
}


class Listener(hooks.Contest):
    """Stands for the app that owns a decision, and notes what it is told and whether it is held."""

    def __init__(self):
        self.calls, self.billed = [], Decimal("900.00")

    def amount(self, decision):
        return None if decision.code == recourse.TERMINATION else self.billed

    def _note(self, what, decision):
        self.calls.append((what, Stay.objects.in_force().filter(decision=decision).exists()))

    def filed(self, discharge, act, decision):
        self._note("filed", decision)

    def withdrawn(self, discharge, act, decision):
        self._note("withdrawn", decision)

    def ruled(self, discharge, act, decision, ruling):
        self._note(decision.on_appeal, decision)
        self.ruling = ruling


@pytest.fixture
def contest(monkeypatch):
    listener = Listener()
    monkeypatch.setattr(hooks, "CONTESTS", dict.fromkeys(DECISIONS, listener))
    return listener


@pytest.fixture
def decide(on, director, applicant, clerk, contest):
    """Decisions dated Friday, May 21, 2027. With Memorial Day, the tenth working day is June 7."""
    on("2027-05-21")
    discharge = steps.confirmed(director, applicant)

    def decide(code=recourse.NOTICE):
        title, section, where = DECISIONS[code]
        with acting_on(discharge, director) as act:
            disclose(act.case, act)
            return act.decide(code, title, section, recourse=where(discharge.law))

    return decide
