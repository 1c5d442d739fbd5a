"""Which appeals hold back the recovery of the Town's costs."""

from django.db.models import Q

from casework.costs.models import Work
from casework.decisions.models import Decision, Stay
from casework.decisions.stays import refuse_if_stayed

# The code of the decision that an invoice for the Town's work is.
INVOICED = "work.invoiced"
# The decisions on a permit or a practice that lead to work. On a violation, every one does.
GROUNDS = ("inspection.failed", "work.ordered")


def stay_on(work: Work, invoiced: Decision | None = None) -> Stay | None:
    """An appeal of what led to the work, or of its own invoice and no other."""
    grounds = Q(decision__code__in=GROUNDS)
    if work.case.kind == "violation":
        grounds = ~Q(decision__code=INVOICED)
    return Stay.objects.on(work.case).in_force().filter(grounds | Q(decision=invoiced)).first()


def refuse_if_held(work: Work, invoiced: Decision | None = None) -> None:
    if stay := stay_on(work, invoiced):
        refuse_if_stayed(work.case, stay.decision.code)
