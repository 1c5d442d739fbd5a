"""Which deadlines someone has yet to meet.

A date that was missed stays missed, even once the thing is done. So for these kinds, only the
record that set the deadline knows whether anything is still owed.
"""

from django.db.models import Q

from casework.deadlines.models import Deadline, Deadlines
from casework.inspections.models import CORRECTION, Correction
from enforcement.orders.models import REPAIR_DUE, Kind, Order
from enforcement.recovery import models as recovery
from enforcement.violations.models import STEP, Step
from idde.access.contest import WAIT as TERMINATION_WAIT
from idde.assessments import models as assessments
from idde.citations.models import CURE, WAIT, Citation, Demand
from idde.discharges.models import Discharge


def undone() -> Deadlines:
    """What was reported as done is left out, because the next move is to check it."""
    unmet = Citation.objects.in_force().filter(
        discharge__state__in=Discharge.OPEN, pk__in=Demand.objects.owed().values("citation")
    )
    # The county collects these, but legal costs stay on the invoice.
    charged = recovery.SpecialCharge.objects.standing().filter(invoice__legal_cents=0)
    owing = {
        CORRECTION: Correction.objects.outstanding().filter(reported_on=None).values("deadline"),
        STEP: Step.objects.undone().values("deadline"),
        REPAIR_DUE: Order.objects.standing(Kind.REPAIR).values("deadline"),
        recovery.TO_PAY: recovery.Invoice.objects.exclude(charges__in=charged).values("deadline"),
        CURE: unmet.values("cure"),
        assessments.TO_PAY: assessments.Bill.objects.unpaid().values("pay_by"),
    }
    owed = Q(~Q(kind__in=owing), *(Q(pk__in=keys) for keys in owing.values()), _connector=Q.OR)
    waited_out = Q(kind__in=[WAIT, TERMINATION_WAIT], status=Deadline.Status.LAPSED)
    return Deadline.objects.outstanding().filter(owed).exclude(waited_out)
