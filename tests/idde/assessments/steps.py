"""Costs, cost notices and liens for tests, through the real acts."""

from datetime import date
from decimal import Decimal

from django.utils import timezone

from casework.cases.chores import Desk
from casework.cases.models import Case
from casework.costs.actions import Cost
from casework.costs.models import CostItem
from casework.land.owners import owner_of
from casework.ledger.actions import record_payment
from casework.ledger.models import Purpose
from idde.assessments import billing, levying, reckoning, steps
from tests.casework.land import plats
from tests.enforcement.recovery.steps import mail
from tests.idde.abatement.steps import abate_summarily

OWNER = "Lena Landlord"


def costs(discharge, user, *, of_abatement=True, **amounts):
    """By kind. With none given, $1,000 for a contractor and $200 for administration."""
    amounts = amounts or {"contractor": "1000", "administration": "200"}
    reckoning.record_costs(
        discharge,
        user,
        reckoning=reckoning.reckonings(discharge).last() if of_abatement else None,
        description="Capping the drain" if of_abatement else "Tracing the source",
        finished_on=timezone.localdate(),
        costs=[Cost(CostItem.Kind(k), f"Bill for {k}", Decimal(a)) for k, a in amounts.items()],
    )
    return discharge.works.last()


def sign(discharge, director):
    """A cost notice of everything unbilled. `OWNER` gets any parcel that has no owner."""
    parcels = discharge.parcels.in_force()
    for parcel in (parcel for parcel in parcels if not owner_of(parcel)):
        plats.sell(parcel.number, director, OWNER, on=date(2020, 1, 2))
    works = list(reckoning.unbilled(discharge.works.all()))
    return billing.send_notice(discharge, director, works=works, parcels=parcels)


def noticed(discharge, director):
    """Signed and mailed today. Its `decision` is what a protest contests."""
    if not reckoning.reckonings(discharge):
        abate_summarily(discharge, director)
    if not reckoning.unbilled(discharge.works.all()):
        costs(discharge, director)
    sign(discharge, director)
    mail(discharge, director)
    return discharge.bills.last()


def pay(discharge, clerk, amount, toward=""):
    paid = {"amount": Decimal(amount), "received_on": timezone.localdate(), "toward": toward}
    return record_payment(discharge, clerk, purpose=Purpose.ABATEMENT, **paid)


def levy(bill, clerk, adopted_on=None):
    on = adopted_on or timezone.localdate()
    return levying.levy(bill.discharge, clerk, bill=bill, resolution="2027-14", adopted_on=on)


def chores(user):
    desk = Desk(user, timezone.localdate(), user.powers(), Case.objects.for_staff(user))
    return [chore.text for chore in steps.chores(desk)]
