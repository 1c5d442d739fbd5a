"""The three decisions that can be taken to the Town Board, and the time for each."""

from casework.decisions.models import Recourse
from casework.people.models import Role
from standards.profile import Profile

# Codes of decisions.
NOTICE, TERMINATION, COSTS = "discharge.notice", "discharge.termination", "discharge.costs"
# Kinds of deadline.
KINDS = APPEAL, PETITION, PROTEST = "discharge_appeal", "termination_petition", "cost_protest"


def appeal(law: Profile) -> Recourse:
    """From the date of a notice of violation (§ 266-30A)."""
    rules = law.discharge
    return Recourse(
        Role.TOWN_BOARD,
        rules.board,
        rules.appeal,
        rules.sections.appeal,
        APPEAL,
        basis="The notice was dated",
    )


def petition(law: Profile) -> Recourse:
    """§ 266-24A sets no period, so it borrows that of an appeal."""
    rules = law.discharge
    return Recourse(
        Role.TOWN_BOARD,
        rules.board,
        rules.appeal,
        rules.sections.termination,
        PETITION,
        "Last day to petition against",
        "The notice was dated",
    )


def protest(law: Profile) -> Recourse:
    """Against the amount of the cost of abatement (§ 266-30C)."""
    rules = law.discharge
    return Recourse(
        Role.TOWN_BOARD,
        rules.board,
        rules.protest,
        rules.sections.cost,
        PROTEST,
        "Last day to protest",
        "The notice was dated",
    )
