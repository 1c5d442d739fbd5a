"""Compensatory action in lieu of another remedy (§ 266-30D). It can outlast the case."""

from collections.abc import Sequence
from datetime import date

from casework.acts import Act, official_act
from casework.cases.investigation import disclose
from casework.deadlines.models import Deadline
from casework.documents.models import Document, Upload
from casework.notices import service
from casework.people.models import Role
from casework.refusals import Refused
from casework.remembering import remembered
from idde.citations import fines
from idde.discharges.discretion import mind_the_reporter
from idde.discharges.models import Discharge
from idde.remedies import grounds
from idde.remedies.models import Compensation, Forgone
from standards.wording import dollars, long_date

Outcome = Compensation.Outcome

# The kinds of its deadline, and of the letter that sets it out.
DUE = "compensatory_action"
LETTER = "remedy_imposed"


@remembered
def is_owed(discharge: Discharge) -> bool:
    return discharge.compensations.owed().exists()


@official_act(by=Role.DIRECTOR, when=grounds.has_violator)
def impose(
    discharge: Discharge,
    act: Act,
    *,
    task: str,
    terms: str,
    due_on: date,
    forgone: Sequence[str] = (),
    also_forgone: str = "",
) -> None:
    if not (forgone or also_forgone):
        raise Refused("Say what the action is in lieu of.", "forgone")
    mind_the_reporter(discharge, act, task, terms)
    disclose(discharge, act)
    action = discharge.compensations.create(
        party=discharge.addressee,
        imposed_on=act.today,
        task=task,
        terms=terms,
        forgone=list(forgone),
        also_forgone=also_forgone,
        deadline=start_deadline(act, task, act.future_date(due_on, "due_on"), "It was imposed"),
    )
    _warn_of_remedies_under_way(discharge, act, forgone)
    section = discharge.law.discharge.sections.compensatory_action
    text = f"{task} by {long_date(due_on)}, in lieu of {action.in_lieu_of} ({section})."
    act.record("remedy.imposed", f"Imposed a compensatory action: {text}", terms=terms)
    action.letter = act.notify(LETTER, "Compensatory action", text, action=action)
    action.save()


def _warn_of_remedies_under_way(discharge: Discharge, act: Act, forgone: Sequence[str]) -> None:
    if Forgone.FINE in forgone:
        if (owed := fines.balance(discharge, discharge.addressee)) > 0:
            act.warn(f"A fine of {dollars(owed)} is owed. It is waived once this is done.")
        for citation in discharge.municipal_citations.undecided():
            act.warn(f"{citation} is already issued, and this does not withdraw it.")
    if set(forgone) - {Forgone.FINE} and discharge.attorney_referrals.pending().exists():
        act.warn("The matter is with the attorney, who should be told of this.")


def start_deadline(act: Act, task: str, due_on: date, basis: str) -> Deadline:
    return act.start_deadline(
        DUE,
        due_on,
        title=f"Compensatory action: {task}",
        section=act.case.law.discharge.sections.compensatory_action,
        basis=basis,
        owed_by=Deadline.OwedBy.PARTY,
        starts_on=act.today,
    )


def _still_owed(discharge: Discharge, action: Compensation) -> Compensation:
    if found := discharge.compensations.owed().filter(pk=action.pk).first():
        return found
    raise Refused("That action has been dealt with meanwhile.", "action")


@official_act(by=Role.DIRECTOR, when=is_owed)
def extend(
    discharge: Discharge, act: Act, *, action: Compensation, due_on: date, reason: str
) -> None:
    action = _still_owed(discharge, action)
    if act.future_date(due_on, "due_on") <= action.deadline.due_on:
        raise Refused(f"They already have until {long_date(action.deadline.due_on)}.", "due_on")
    action.deadline.close(Deadline.Status.SUPERSEDED, act.today)
    action.deadline = start_deadline(act, action.task, due_on, "More time was given")
    action.save()
    text = f"{action}, is now due on {long_date(due_on)}. {reason}"
    act.record("remedy.extended", text)
    title = "More time for a compensatory action"
    act.notify(LETTER, title, text, action=action, more_time=reason)


@official_act(by=Role.REVIEWER, when=is_owed)
def accept(
    discharge: Discharge,
    act: Act,
    *,
    action: Compensation,
    on: date,
    remarks: str,
    uploads: Sequence[Upload] = (),
) -> None:
    """Only the Director may accept one that was done late, since that forgoes the other remedy."""
    action = _still_owed(discharge, action)
    if act.true_date(on, "on", not_before=action.imposed_on) > action.deadline.due_on:
        late = f"It was due on {long_date(action.deadline.due_on)}"
        if Role.DIRECTOR not in discharge.roles_of(act.officer):
            director = discharge.law.town.director_title
            raise Refused(f"{late}, so only the {director} can accept it.", "on")
        act.warn(f"{late}. You are accepting it late.")
    action.documents.add(*act.file(uploads, Document.Purpose.EVIDENCE, dated=on))
    end(action, act, Outcome.DONE, on, remarks)
    fines.follow_ledger(act)
    if Forgone.FINE in action.forgone:
        for citation in discharge.municipal_citations.undecided():
            act.warn(f"{citation} is still before the court. Ask to have it dismissed.")


@official_act(
    by=Role.DIRECTOR,
    when=lambda case: (
        case.compensations.owed().filter(deadline__status=Deadline.Status.LAPSED).exists()
    ),
)
def record_failure(discharge: Discharge, act: Act, *, action: Compensation, remarks: str) -> None:
    """What it took the place of is open to the Town again."""
    action = _still_owed(discharge, action)
    due_on = action.deadline.due_on
    if act.today <= due_on:
        raise Refused(f"They have until the end of {long_date(due_on)}.", "action")
    if not _was_served(action, by=due_on):
        raise Refused("Its letter had not been sent by its last day. Give more time.", "action")
    end(action, act, Outcome.FAILED, act.today, remarks)


@official_act(by=Role.DIRECTOR, when=is_owed)
def withdraw(discharge: Discharge, act: Act, *, action: Compensation, remarks: str) -> None:
    end(_still_owed(discharge, action), act, Outcome.WITHDRAWN, act.today, remarks)


def _was_served(action: Compensation, *, by: date) -> bool:
    return bool(action.letter and action.letter.deliveries.filter(served_on__lte=by).exists())


def end(action: Compensation, act: Act, outcome: Outcome, on: date, remarks: str) -> None:
    action.outcome, action.ended_on, action.remarks = outcome, on, remarks
    in_time = outcome == Outcome.DONE and on <= action.deadline.due_on
    action.deadline.close(Deadline.Status.MET if in_time else Deadline.Status.VOID, on)
    title = f"Compensatory action {outcome.label.lower()}"
    text = f"{title}: {action}."
    act.record(f"remedy.{outcome}", f"{text} {remarks}", on=on)
    if outcome == Outcome.WITHDRAWN and action.letter and not _was_served(action, by=act.today):
        service.cancel(action.letter, act.today)
    else:
        action.outcome_letter = act.notify("remedy_ended", title, text, action=action)
    action.save()
