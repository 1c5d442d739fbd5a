"""What the Town spent, and its time to say so (§§ 266-30C and 266-34A)."""

from collections.abc import Sequence
from datetime import date

from django.db.models import QuerySet

from casework.acts import Act, official_act
from casework.costs.actions import Cost, account_for
from casework.costs.models import CostItem, Works
from casework.deadlines.models import Deadline
from casework.documents.models import Upload
from casework.people.models import Role
from casework.refusals import Refused
from idde.assessments.models import TO_NOTIFY, Bill, Reckoning
from idde.discharges.discretion import mind_the_reporter
from idde.discharges.models import Discharge
from standards.wording import long_date

# Nothing in Article II lets the Town charge interest.
KINDS: list[CostItem.Kind] = [kind for kind in CostItem.Kind if kind != CostItem.Kind.INTEREST]
# A discharge that ended in one of these ways has no violator.
BLAMELESS = (Discharge.State.EXEMPT, Discharge.State.UNFOUNDED, Discharge.State.MERGED)


def reckonings(discharge: Discharge) -> QuerySet[Reckoning]:
    """One for each abatement that is finished."""
    found = Reckoning.objects.filter(abatement__discharge=discharge, abatement__struck_on=None)
    return found.exclude(abatement__finished_on=None).select_related("abatement", "deadline")


def unbilled(works: Works) -> Works:
    """What the board has ruled on is never billed afresh."""
    closed = Bill.objects.standing() | Bill.objects.filter(decision__on_appeal__gt="")
    return works.standing().exclude(bills__in=closed)


def is_violation(discharge: Discharge) -> bool:
    return discharge.confirmed_on is not None and discharge.state not in BLAMELESS


def reopen(deadline: Deadline) -> None:
    if deadline.status in (Deadline.Status.MET, Deadline.Status.VOID):
        deadline.reopen()


def keep(discharge: Discharge, act: Act) -> None:
    """Make the deadlines agree with the abatements and with the notices that were mailed."""
    rules = discharge.law.discharge
    for abatement in discharge.abatements.filter(reckoning=None, struck_on=None):
        if abatement.finished_on:
            deadline = act.start_deadline(
                TO_NOTIFY,
                rules.cost_notice,
                title="Mail the owner notice of the cost of abatement",
                section=rules.sections.cost,
                basis="The abatement was finished",
                owed_by=Deadline.OwedBy.TOWN,
                starts_on=abatement.finished_on,
            )
            Reckoning.objects.create(abatement=abatement, deadline=deadline)
    for reckoning in Reckoning.objects.filter(abatement__discharge=discharge):
        _keep(act, reckoning)


def _keep(act: Act, reckoning: Reckoning) -> None:
    deadline, finished_on = reckoning.deadline, reckoning.abatement.finished_on
    if not reckoning.applies and reckoning.works.standing().exists():
        raise Refused(
            "Costs are recorded for that abatement. Withdraw any cost notice and strike the costs "
            "first."
        )
    if finished_on and finished_on != deadline.starts_on:
        act.restart_deadline(deadline, finished_on)
    if mailed := [bill.mailed_on for bill in reckoning.notices if bill.mailed_on]:
        deadline.close(Deadline.Status.MET, min(mailed))
    elif reckoning.applies and not reckoning.waived_because:
        reopen(deadline)
    elif deadline.status != Deadline.Status.VOID:
        deadline.close(Deadline.Status.VOID, act.today)


def at_stake(discharge: Discharge) -> str:
    rules = discharge.law.discharge
    return (
        f"{rules.sections.cost} requires the notice within {rules.cost_notice} after the "
        "abatement. An owner may contest an assessment that rests on a later one."
    )


def lapsed(discharge: Discharge, act: Act, deadline: Deadline) -> None:
    text = f"No notice of the cost of abatement was mailed by {long_date(deadline.due_on)}."
    act.record("assessment.notice_overdue", text, on=deadline.lapses_on, staff_only=True)
    act.email_staff("The cost notice is overdue", f"{text}\n\n{at_stake(discharge)}", Role.CLERK)


@official_act(
    by={Role.REVIEWER, Role.CLERK},
    when=lambda case: is_violation(case) or reckonings(case).exists(),
)
def record_costs(
    discharge: Discharge,
    act: Act,
    *,
    reckoning: Reckoning | None,
    description: str,
    finished_on: date,
    costs: Sequence[Cost],
    uploads: Sequence[Upload] = (),
) -> None:
    """Itemize what an abatement cost or, with no `reckoning`, other expenses of enforcement."""
    sections = discharge.law.discharge.sections
    if reckoning and not reckonings(discharge).filter(pk=reckoning.pk).exists():
        raise Refused("That abatement is no longer on record as finished.", "reckoning")
    if any(cost.kind not in KINDS for cost in costs):
        raise Refused(f"Neither {sections.cost} nor {sections.expenses} provides for interest.")
    mind_the_reporter(discharge, act, " ".join([description, *(c.description for c in costs)]))
    work = account_for(
        act,
        sections.cost if reckoning else sections.expenses,
        description=description,
        finished_on=finished_on,
        costs=costs,
        uploads=uploads,
    )
    if reckoning:
        reckoning.works.add(work)


def unnoticed(discharge: Discharge) -> QuerySet[Reckoning]:
    """The abatements that still call for a cost notice to be signed."""
    owed = reckonings(discharge).filter(waived_because="")
    return owed.exclude(works__bills__in=Bill.objects.standing())


@official_act(by=Role.DIRECTOR, when=lambda case: unnoticed(case).exists())
def waive(discharge: Discharge, act: Act, *, reckoning: Reckoning, reason: str) -> None:
    """Charge nothing for an abatement. Sending a cost notice after all undoes this."""
    if not reason.strip():
        raise Refused("Say why nothing will be charged.", "reason")
    if not unnoticed(discharge).filter(pk=reckoning.pk).exists():
        raise Refused("That abatement has been dealt with meanwhile.", "reckoning")
    Reckoning.objects.filter(pk=reckoning.pk).update(waived_because=reason)
    act.record("assessment.waived", f"{reckoning}: no cost notice will be sent. {reason}")
    keep(discharge, act)
