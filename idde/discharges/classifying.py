"""What staff conclude that they have found."""

from datetime import date

from casework.acts import Act, can, official_act
from casework.people.models import Role
from casework.refusals import Refused
from idde.discharges import hooks, removal
from idde.discharges.discretion import mind_the_reporter
from idde.discharges.models import Discharge
from idde.discharges.opening import UNCLASSIFIED
from standards.profile import Profile
from standards.wording import long_date


def sections_broken(law: Profile) -> dict[str, str]:
    """By finding. For any other requirement, staff name the section."""
    sections = law.discharge.sections
    return {
        Discharge.Finding.DISCHARGE: sections.illegal_discharge,
        Discharge.Finding.CONNECTION: sections.illicit_connection,
        Discharge.Finding.WATERCOURSE: sections.watercourse,
    }


@official_act(by=Role.REVIEWER, when=can(Discharge.confirm))
def confirm(
    discharge: Discharge,
    act: Act,
    *,
    finding: str,
    nature: str,
    on: date,
    section: str = "",
    connected_in: int | None = None,
) -> None:
    """Find a violation, or correct the finding. A connection's age is no excuse (§ 266-22B)."""
    section = sections_broken(discharge.law).get(finding, section)
    if not section:
        raise Refused("Name the section whose requirement is not met.", "section")
    _check_date(discharge, act, on)
    if finding != Discharge.Finding.CONNECTION:
        connected_in = None
    if connected_in and connected_in > on.year:
        raise Refused(f"It was found in {on.year}, before {connected_in}.", "connected_in")
    if discharge.cited_on:
        act.warn("A notice keeps the words that it was signed with. Issue another if need be.")
    lead = "Corrected the finding" if discharge.confirmed_on else "Found"
    discharge.finding, discharge.section = finding, section
    discharge.nature, discharge.connected_in = nature, connected_in
    discharge.title = discharge.get_finding_display()
    discharge.confirm(on)
    discharge.reindex()
    mind_the_reporter(discharge, act, nature)
    # The words stay out of the summary, which a correction could not take back from the party.
    summary = f"{lead}: {discharge.title.lower()} ({section})."
    act.record("discharge.confirmed", summary, on=on, nature=nature)
    removal.keep(discharge, act)


def _check_date(discharge: Discharge, act: Act, on: date) -> None:
    act.true_date(on, "on", not_before=discharge.filed_on)
    later = {"the first notice": discharge.cited_on, "the state was told": discharge.state_told_on}
    for step, day in later.items():
        if day and on > day:
            raise Refused(f"{long_date(on)} is after {step}, on {long_date(day)}.", "on")


def is_unused(discharge: Discharge) -> bool:
    """A finding that the Town has acted on is corrected instead, or its case is closed."""
    confirmed = discharge.state == Discharge.State.CONFIRMED
    return confirmed and not (
        discharge.known_on or hooks.abatements(discharge) or discharge.works.exists()
    )


@official_act(by=Role.REVIEWER, when=is_unused)
def withdraw_finding(discharge: Discharge, act: Act, *, reason: str) -> None:
    discharge.unconfirm()
    discharge.title = UNCLASSIFIED
    discharge.reindex()
    mind_the_reporter(discharge, act, reason)
    act.record("discharge.finding_withdrawn", f"Withdrew the finding. {reason}")
    removal.keep(discharge, act)
