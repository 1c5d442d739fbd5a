"""Work, invoices and special charges for tests, through the real acts."""

from decimal import Decimal

from django.utils import timezone

from casework.cases.chores import Desk
from casework.cases.models import Case
from casework.costs.actions import Cost
from casework.costs.models import CostItem
from casework.inspections.actions.corrections import record_town_work
from casework.ledger.actions import record_payment
from casework.ledger.models import Purpose
from casework.notices.actions import record_mailing
from casework.notices.models import Delivery
from enforcement.recovery import steps
from enforcement.recovery.actions import charging, invoicing, paying
from enforcement.recovery.actions.work import record_work
from enforcement.recovery.balance import owed_on
from tests.casework.land import plats
from tests.permits import building

A, B, C = plats.lots(1, 3)


def shared_pond(director):
    return building.older_practice(director, parcels=plats.typed([A, B, C]))


def work(case, director, contractor="1000", legal=None):
    costs = [Cost(CostItem.Kind.CONTRACTOR, "Dredging", Decimal(contractor))]
    costs += [Cost(CostItem.Kind.LEGAL, "Warrant", Decimal(legal))] if legal else []
    done = {"description": "Dredged the pond", "finished_on": timezone.localdate(), "costs": costs}
    if case.kind == "violation":
        record_work(case, director, section="§ 266-14K", **done)
    else:
        record_town_work(case, director, **done)
    return case.works.last()


def mail(case, clerk):
    if letters := list(case.notices.to_mail()):
        today = timezone.localdate()
        record_mailing(case, clerk, notices=letters, method=Delivery.Method.MAIL, sent_on=today)


def invoice(case, director, done=None, **more):
    """Sent and mailed today."""
    done = done or work(case, director)
    invoicing.send_invoice(case, director, work=done, **more)
    mail(case, director)
    return done.invoices.last()


def pay(case, clerk, amount, invoice=None, parcel=None):
    return record_payment(
        case,
        clerk,
        purpose=Purpose.TOWN_WORK,
        amount=Decimal(amount),
        received_on=timezone.localdate(),
        toward=paying.key_of(invoice, parcel) if invoice else "",
    )


def owed(invoice):
    invoice.refresh_from_db()
    balance = owed_on(invoice)
    found = {parcel.number: str(amount) for parcel, amount in balance.parcels.items()}
    return found | ({"legal": str(balance.legal)} if balance.legal else {})


def charged(case):
    return {c.parcel.number: str(c.amount) for c in charging.charges_on(case).standing()}


def chores(user):
    desk = Desk(user, timezone.localdate(), user.powers(), Case.objects.for_staff(user))
    return [chore.text for chore in steps.chores(desk)]
