"""A notice's two deadlines: the date to comply, and the wait after a lost appeal."""

from datetime import date

from casework.acts import Act
from casework.deadlines.models import Deadline
from idde.citations.models import CURE, WAIT, Citation, Demand
from idde.discharges import hooks
from idde.discharges.models import Discharge

Status = Deadline.Status


def set_cure(act: Act, citation: Citation, due_on: date, basis: str, on: date) -> None:
    if citation.cure:
        citation.cure.close(Status.SUPERSEDED, act.today)
    citation.cure = act.start_deadline(
        CURE,
        due_on,
        title="Comply with the notice of violation",
        section=act.case.law.discharge.sections.cure,
        basis=basis,
        owed_by=Deadline.OwedBy.PARTY,
        starts_on=on,
    )
    citation.save(update_fields=["cure"])


def start_wait(act: Act, citation: Citation, ruled_on: date) -> None:
    """The time that § 266-30B leaves the party once the board has upheld the notice."""
    rules = act.case.law.discharge
    if citation.wait:
        citation.wait.close(Status.SUPERSEDED, act.today)
    citation.wait = act.start_deadline(
        WAIT,
        rules.entry_after_ruling,
        title="Last day of the wait after the appeal",
        section=rules.sections.abatement,
        basis="The appeal was decided, and the notice stood",
        owed_by=Deadline.OwedBy.PARTY,
        starts_on=ruled_on,
    )
    citation.save(update_fields=["wait"])


def keep(discharge: Discharge, act: Act, *, closing: bool = False) -> None:
    """Make each deadline agree with its notice, its demands and the case, whatever has changed."""
    is_over = closing or not discharge.is_open
    for citation in discharge.citations.in_full():
        # A notice that is dated after the Town's work says that something is left to abate.
        abated_on = hooks.abated_since(discharge, citation.served_on or citation.signed_on)
        for deadline in filter(None, (citation.cure, citation.wait)):
            status, on = _standing(citation, deadline, act.today, abated_on, is_over=is_over)
            if status != deadline.status:
                deadline.status, deadline.closed_on = status, on
                deadline.save(update_fields=["status", "closed_on"])


def _standing(
    citation: Citation, deadline: Deadline, today: date, abated_on: date | None, *, is_over: bool
) -> tuple[Status, date | None]:
    """A date that was missed stays missed, unless the notice itself is undone."""
    if citation.ending:
        return Status.VOID, citation.ended_on
    demands = citation.demands.all()
    owed = [demand for demand in demands if demand.is_owed_on(deadline.due_on)]
    if not owed:
        any_met = any(demand.outcome == Demand.Outcome.MET for demand in demands)
        settled_on = max(demand.settled_on for demand in demands if demand.settled_on)
        return Status.MET if any_met else Status.VOID, settled_on
    only_abatement = deadline.kind == WAIT or all(demand.abates for demand in owed)
    if abated_on and abated_on <= deadline.due_on and only_abatement:
        return Status.VOID, abated_on
    if (until := citation.party.until) and until <= deadline.due_on:
        return Status.VOID, until
    if is_over and (deadline.due_on >= today or deadline.status == Status.VOID):
        return Status.VOID, today
    if deadline.due_on < today:
        return Status.LAPSED, deadline.lapses_on
    return Status.OPEN, None
