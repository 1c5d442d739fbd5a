"""Accounting for what the Town did about a violation."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal

from casework.acts import Act, official_act
from casework.costs.actions import Cost, account_for
from casework.costs.stays import stay_on
from casework.documents.models import Upload
from casework.people.models import Role
from casework.refusals import Refused
from enforcement.recovery import letters, timing
from enforcement.violations.models import Violation
from standards.wording import dollars


def authorities(violation: Violation) -> dict[str, str]:
    """Each section under which the Town can work at another's expense, and what it allows."""
    sections = violation.law.sections
    found = {
        sections.emergency_entry: "Emergency action to prevent damage",
        sections.cost_recovery: "Bringing the land into line with the approved plan",
        sections.town_work: "Work that the permit's conditions authorize",
        sections.repair_of_facilities: "Repair of public facilities that runoff damaged",
    }
    if violation.against and violation.against.kind == "practice":
        found[sections.town_repairs] = "Corrections that the maintenance agreement authorizes"
    return found


@official_act(by=Role.DIRECTOR, when=lambda case: case.state != Violation.State.DISMISSED)
def record_work(
    violation: Violation,
    act: Act,
    *,
    section: str,
    description: str,
    finished_on: date,
    costs: Sequence[Cost],
    uploads: Sequence[Upload] = (),
) -> None:
    """Keep the detailed accounting of § 266-14K, and send it to the responsible party."""
    law = violation.law
    if section not in authorities(violation):
        raise Refused("Choose the section that authorized the work.", "section")
    work = account_for(
        act,
        section,
        description=description,
        finished_on=finished_on,
        costs=costs,
        uploads=uploads,
        not_before=violation.began_on,
    )
    warned = violation.cited_on and violation.cited_on <= finished_on
    if not warned and section != law.sections.emergency_entry:
        act.warn("The file shows no notice of violation that was mailed before this work was done.")
    if not violation.against:
        act.warn(
            f"{section} speaks of a permit, and this land has none. Ask the "
            f"{law.enforcement.attorney_title} whether the cost can be recovered under it."
        )
    if stay := stay_on(work):
        act.warn(f"{stay} is pending. If this work was done under it, it may not be recoverable.")
    if late := timing.lateness(work, act.today):
        act.warn(late)
    title = f"Work done by the {law.town.body}"
    letters.write(act, "work_done", title, "The letter itemizes what the work cost.", work=work)


def warn_of_costs(violation: Violation, act: Act) -> None:
    unrecovered = sum((work.unrecovered for work in violation.works.standing()), Decimal())
    if violation.state == Violation.State.DISMISSED and unrecovered:
        act.warn(
            f"With the violation dismissed, {dollars(unrecovered)} of work cannot be recovered."
        )
