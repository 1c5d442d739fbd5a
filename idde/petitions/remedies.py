"""What the Town Board may do with each kind of petition."""

from casework.hearings.figures import Blank, Blanks
from casework.hearings.matters import Remedy
from idde.discharges import recourse
from idde.petitions.models import NAMES, Petition

Result = Petition.Result
NONE = Blanks()


def remedies(petition: Petition) -> list[Remedy]:
    """The first is what stands if no motion carries."""
    code, kept, changed, dismissed = petition.decision.code, NONE, NONE, NONE
    subject = f"the {NAMES[code].against}"
    if code == recourse.NOTICE:
        comply = Blank("New date to comply")
        fine = None if petition.disputed is None else Blank("New fine")
        kept, changed = Blanks(due_on=comply), Blanks(fine, comply)
    elif code == recourse.COSTS:
        # However a protest fails, the board says by when the amount must be paid (§ 266-30C).
        pay = Blank("Date to pay", needed=petition.decision.stands)
        kept = dismissed = Blanks(due_on=pay)
        changed = Blanks(Blank("Amount to pay", needed=True, most=petition.disputed), pay)

    def remedy(result: Result, motion: str, blanks: Blanks, terms: bool = False) -> Remedy:
        return Remedy(result.value, motion, petition.label_of(result), terms, blanks=blanks)

    dismiss = f"Dismiss the {petition.noun}"
    return [
        remedy(Result.UPHELD, f"Uphold {subject}", kept),
        remedy(Result.MODIFIED, f"Modify {subject}", changed, not petition.is_protest),
        remedy(Result.REVERSED, f"Reverse {subject}", NONE),
        remedy(Result.LATE, f"{dismiss} as late", dismissed),
        remedy(Result.NO_STANDING, f"{dismiss} for lack of standing", dismissed),
    ]
