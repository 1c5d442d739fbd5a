from collections.abc import Iterable

from casework.cases.models import Case
from casework.decisions.models import Stay
from casework.refusals import Refused


def refuse_if_stayed(cases: Case | Iterable[Case], *codes: str) -> None:
    """Call before acting further on a decision with one of these codes, or with any code."""
    held = Stay.objects.in_force().filter(
        decision__case__in=[cases] if isinstance(cases, Case) else cases
    )
    if stay := (held.filter(decision__code__in=codes) if codes else held).first():
        law = stay.appeal.law
        raise Refused(
            f"{stay} holds this back ({law.sections.board_procedure}). It can go ahead once the "
            f"appeal ends, or if the {law.town.director_title} certifies imminent peril."
        )
