"""What the Town Board's decision on a petition does to a termination."""

from casework.acts import Act
from casework.deadlines.models import Deadline
from casework.decisions.models import Decision
from idde.access import letters
from idde.access.actions import terminating
from idde.access.models import Termination
from idde.discharges.hooks import Contest, Ruling
from idde.discharges.models import Discharge

# The kind of deadline that follows a decision to uphold it.
WAIT = "termination_wait"
FALLS = {
    Decision.OnAppeal.REVERSED: Termination.Ending.REVERSED,
    Decision.OnAppeal.REMANDED: Termination.Ending.REMANDED,
}


class TerminationContest(Contest):
    def filed(self, discharge: Discharge, act: Act, decision: Decision) -> None:
        if discharge.terminations.in_force().filter(decision=decision).exists():
            act.warn("Access is already terminated, and stays so while the petition is pending.")

    def ruled(self, discharge: Discharge, act: Act, decision: Decision, ruling: Ruling) -> None:
        termination = discharge.terminations.standing().filter(decision=decision).first()
        if not termination:
            return
        if ruling.outcome in FALLS:
            _fall(termination, act, ruling)
            return
        if ruling.outcome == Decision.OnAppeal.MODIFIED:
            termination.board_terms = ruling.terms
        if not termination.terminated_on:
            terminating.close_wait(termination, act, Deadline.Status.SUPERSEDED)
            termination.wait = _start_wait(act, ruling, termination.wait)
        termination.save()


def _start_wait(act: Act, ruling: Ruling, earlier: Deadline | None) -> Deadline:
    """Neither a date that the board sets nor a second petition can shorten it."""
    rules = act.case.law.discharge
    promised = (ruling.due_on, earlier.due_on if earlier else None)
    return act.start_deadline(
        WAIT,
        rules.entry_after_ruling,
        title="Last day before access may be terminated",
        section=rules.sections.abatement,
        basis="The petition was decided, and the termination stood",
        owed_by=Deadline.OwedBy.PARTY,
        starts_on=ruling.filed_on,
        extended_to=max(filter(None, promised), default=None),
    )


def _fall(termination: Termination, act: Act, ruling: Ruling) -> None:
    """One that is sent back falls too: it can go ahead only on a fresh notice."""
    reason = f"Petition {ruling.appeal.number}. {ruling.terms}".strip()
    terminating.end(termination, act, FALLS[ruling.outcome], reason, ruling.filed_on)
    text = f"{termination.get_ending_display()}: {termination}."
    act.record("access.fell", text, on=ruling.filed_on)
    if termination.terminated_on:
        title, summary = "Termination of access ended", "The termination no longer stands."
        context = {"termination": termination, "officer": None}
        letters.write(termination.discharge, act, letters.ENDING, title, summary, **context)
        act.email_staff(
            "Restore access to the storm sewer", f"{text} Undo what was done.", urgent=True
        )
