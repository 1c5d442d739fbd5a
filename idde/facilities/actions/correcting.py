"""Taking back an entry that was made in error. A requirement is withdrawn by letter instead."""

from functools import partial

from casework.acts import Act, official_act
from casework.cases import striking
from casework.people.models import Role
from casework.refusals import Refused
from idde.facilities import duties
from idde.facilities.models import Facility, Refusal, Submission, Visit


def entries(facility: Facility) -> list[striking.Entry]:
    grounds = [*facility.visits.standing(), *facility.refusals.standing()]
    return [
        *(s.as_entry(partial(_strike_submission, s)) for s in facility.submissions.standing()),
        *(ground.as_entry(partial(_strike_ground, ground)) for ground in grounds),
        *(warrant.as_entry() for warrant in facility.warrants.standing()),
        *(device.as_entry() for device in facility.devices.standing()),
    ]


@official_act(by=Role.REVIEWER, when=lambda facility: bool(entries(facility)))
def strike(facility: Facility, act: Act, *, entry: str, reason: str) -> None:
    striking.strike(act, entries(facility), entry, "facility.struck", reason)
    duties.keep(facility, act)


def _strike_ground(ground: Visit | Refusal, act: Act) -> None:
    if isinstance(ground, Refusal) and ground.warrants.standing().exists():
        raise Refused("A warrant rests on that refusal. Strike the warrant first.", "entry")
    ground.strike(act)
    if ground.discharge:
        act.warn(f"An investigation was opened from it: look at {ground.discharge.number} again.")


def _strike_submission(submission: Submission, act: Act) -> None:
    submission.strike(act)
    requirement = submission.requirement
    was_accepted = submission.outcome == Submission.Outcome.ACCEPTED
    if was_accepted and requirement and not requirement.submissions.accepted().exists():
        requirement.met_on = None
        requirement.save()
        act.warn(f"This is owed again, and the operator had a letter accepting it: {requirement}.")
