"""Where a discharge's access to the storm sewer stands."""

from dataclasses import dataclass
from datetime import date

from django.utils import timezone

from casework.decisions.models import Stay
from casework.remembering import remembered
from idde.access.models import Offense, Offenses, Request, Requests, Termination
from idde.discharges.models import Discharge
from standards.wording import long_date


@remembered
def is_suspended(discharge: Discharge) -> bool:
    return discharge.suspensions.in_force().exists()


@remembered
def disobeyed(discharge: Discharge) -> bool:
    """A suspension order in force was not obeyed, so the Town may step in (§ 266-23)."""
    return discharge.suspensions.disobeyed().exists()


def is_proposed(discharge: Discharge) -> bool:
    return discharge.terminations.proposed().exists()


@remembered
def is_terminated(discharge: Discharge) -> bool:
    return discharge.terminations.in_force().exists()


def requests(discharge: Discharge) -> Requests:
    return Request.objects.filter(termination__discharge=discharge)


def offenses(discharge: Discharge) -> Offenses:
    return Offense.objects.filter(termination__discharge=discharge)


@dataclass(frozen=True)
class Earliest:
    """The first day on which a proposal may be carried out, if that is known, and the reason."""

    day: date | None
    because: str

    def allows(self, day: date) -> bool:
        return self.day is not None and day >= self.day

    @property
    def refusal(self) -> str:
        when = f"before {long_date(self.day)}" if self.day else "yet"
        return f"Access cannot be terminated {when}. {self.because}"


def earliest(termination: Termination) -> Earliest:
    """A hearing under § 266-24A borrows the periods of § 266-30, and each must have passed."""
    decision, board = termination.decision, termination.discharge.law.discharge.board
    if not decision:
        return Earliest(None, "The time to petition starts when the notice is mailed.")
    if termination.party.until:
        return Earliest(None, "There is a new responsible party, who has had no notice of it.")
    if Stay.objects.in_force().filter(decision=decision).exists():
        return Earliest(None, f"A petition is before the {board}.")
    petition = decision.appeal_deadline
    bars = [(petition.lapses_on, f"The last day to petition is {long_date(petition.due_on)}.")]
    if wait := termination.wait:
        decided = f"The petition was decided on {long_date(wait.starts_on)}"
        because = f"{decided}, and the wait ends {long_date(wait.due_on)}."
        bars.insert(0, (wait.lapses_on, because))  # In a tie, it is the better reason.
    for stay in decision.stays.all():
        if freed_on := stay.lifted_on or stay.ended_on:
            bars.append((freed_on, f"A petition held it until {long_date(freed_on)}."))
    return Earliest(*max(bars, key=lambda bar: bar[0]))


def may_be_terminated(discharge: Discharge) -> bool:
    proposal = discharge.terminations.proposed().first()
    return bool(
        proposal and discharge.is_enforceable and earliest(proposal).allows(timezone.localdate())
    )
