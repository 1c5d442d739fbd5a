"""Asking for the Town's costs: a cost notice to the owner, or an invoice to the violator."""

from collections.abc import Sequence
from datetime import date

from django.db.models import Q

from casework.acts import Act, official_act
from casework.cases.investigation import name_in_confidence
from casework.cases.models import ContactDetails
from casework.costs.models import Work, Works
from casework.deadlines.models import Deadline
from casework.land.fields import on_record
from casework.land.models import Ownership
from casework.land.owners import owner_of
from casework.ledger.actions import post, reverse
from casework.ledger.models import LedgerEntry, Purpose
from casework.notices import service
from casework.notices.models import Notice
from casework.parcels.models import Parcel
from casework.people.models import Role
from casework.refusals import Refused
from casework.town.calendar import office_calendar
from enforcement.recovery.letters import identity
from idde.assessments import doubts, letters, paying, readers
from idde.assessments.models import Basis, Bill, Bills, Reckoning
from idde.assessments.reckoning import is_violation, keep, reckonings, unbilled, unnoticed
from idde.discharges import recourse
from idde.discharges.models import Discharge
from standards.wording import dollars, long_date

# Kinds of letter. Each waits for its mailing.
COST_NOTICE, INVOICE = "assessment_cost_notice", "assessment_invoice"


def expenses(discharge: Discharge) -> Works:
    """The unbilled costs that belong to no abatement."""
    return unbilled(discharge.works.all()).filter(reckonings=None)


def can_notify(discharge: Discharge) -> bool:
    """Expenses reach the land only with the cost of an abatement, or after it."""
    works = unbilled(discharge.works.all())
    if not discharge.bills.standing().cost_notices().exists():
        works = works.exclude(reckonings=None)
    return works.exists()


def can_invoice(discharge: Discharge) -> bool:
    return is_violation(discharge) and expenses(discharge).exists() and discharge.has_addressee


@official_act(by=Role.DIRECTOR, when=can_notify)
def send_notice(
    discharge: Discharge, act: Act, *, works: Sequence[Work], parcels: Sequence[Parcel]
) -> None:
    """Tell the owner of the property what the abatement cost, item by item (§ 266-30C)."""
    law, land = discharge.law, on_record(parcels, "parcels")
    _check_among(unbilled(discharge.works.all()), works)
    owner, earlier = _sole_owner(land), discharge.bills.standing().cost_notices()
    supplements = [bill for bill in earlier if set(bill.parcels.in_force()) & set(land)]
    covered = reckonings(discharge).filter(works__in=works)
    if not (covered or supplements):
        raise Refused(
            "Expenses alone cannot be charged to the land. Include the cost of an abatement, or "
            "send the violator an invoice.",
            "works",
        )
    Reckoning.objects.filter(pk__in=covered.values("pk")).update(waived_because="")
    if not discharge.has_addressee:
        name_in_confidence(discharge, act, owner.as_successor, owner.as_successor.account)
        act.record("assessment.owner_named", f"Named {owner}, the owner, as the responsible party.")
        act.warn(f"Nobody was named on this case, so {owner} becomes its responsible party.")
    discharge.parcels.add(*land)
    discharge.reindex()

    bill = _open(discharge, act, owner, works)
    bill.parcels.set(land)
    abatements = [reckoning.abatement for reckoning in covered.distinct()]
    added_to = (basis.abatement for basis in Basis.objects.filter(bill__in=supplements))
    for abatement in abatements or dict.fromkeys(added_to):
        bill.bases.create(abatement=abatement)
    title = f"{'Supplemental notice' if supplements else 'Notice'} of the cost of abatement"
    bill.decision = act.decide(
        recourse.COSTS,
        f"{title}, {bill.number}",
        law.discharge.sections.cost,
        recourse=recourse.protest(law),
    )
    _charge(act, bill)
    bill.letter = letters.write(
        act,
        bill,
        COST_NOTICE,
        title,
        f"{owner} is asked to pay {dollars(bill.owed)}. The letter says how to pay or to protest.",
        to=owner,
        hold=Notice.Hold.MAILING,
        appeal=bill.decision.appeal_deadline,
        abatements=abatements,
        online=owner.as_successor.account,
        supplements=supplements,
    )
    bill.save()
    bill.decision.appeal_deadline.close(Deadline.Status.VOID, act.today)  # Until it is mailed.
    keep(discharge, act)
    warn_if_late(act, bill)
    warn_of_doubts(act, bill)


def warn_of_doubts(act: Act, bill: Bill) -> None:
    for doubt in doubts.of_the_work(bill):
        act.warn(f"{doubt} Ask the {act.case.law.enforcement.attorney_title} about this cost.")


def warn_if_late(act: Act, bill: Bill) -> None:
    if missed := bill.missed:
        attorney = act.case.law.enforcement.attorney_title
        act.warn(
            f"This notice is late: {missed.section} called for it by {long_date(missed.due_on)}. "
            f"It is flagged as late. Ask the {attorney} before it becomes a lien."
        )


@official_act(by=Role.DIRECTOR, when=can_invoice)
def send_invoice(discharge: Discharge, act: Act, *, works: Sequence[Work], due_on: date) -> None:
    """Ask the violator for the expenses of enforcement (§ 266-34A), which are no lien."""
    _check_among(expenses(discharge), works)
    section, day = discharge.law.discharge.sections.expenses, act.future_date(due_on, "due_on")
    day = office_calendar().next_business_day(day)
    bill = _open(discharge, act, discharge.addressee, works)
    paying.set_date(act, bill, day, section, basis="The invoice was dated", starts_on=act.today)
    _charge(act, bill)
    summary = f"{dollars(bill.owed)} is due by {long_date(day)}. The invoice says how to pay."
    title = "Invoice for the expenses of enforcement"
    bill.letter = letters.write(act, bill, INVOICE, title, summary, hold=Notice.Hold.MAILING)
    bill.save()
    bill.deadline.close(Deadline.Status.VOID, act.today)  # Until it is mailed.


def _check_among(open_to_it: Works, works: Sequence[Work]) -> None:
    if not works:
        raise Refused("Choose the costs to include.", "works")
    if not set(works) <= set(open_to_it):
        raise Refused("Some of those costs are struck, billed, or not for this letter.", "works")


def _sole_owner(parcels: Sequence[Parcel]) -> Ownership:
    owners = []
    for parcel in parcels:
        if not (owner := owner_of(parcel)):
            raise Refused(
                f"Parcel {parcel} has no owner of record. Enter one under Parcels first.", "parcels"
            )
        owners.append(owner)
    if not owners:
        raise Refused("Name the parcel on which the violation was abated.", "parcels")
    if other := next((owner for owner in owners if not owner.is_named(owners[0])), None):
        raise Refused(
            f"{owners[0]} owns parcel {owners[0].parcel}, and {other} owns {other.parcel}. Record "
            "each property's costs separately, and send each owner a notice.",
            "parcels",
        )
    return owners[0]


def _open(discharge: Discharge, act: Act, to: ContactDetails, works: Sequence[Work]) -> Bill:
    if not to.address.strip():
        raise Refused(f"{to.full_name} has no mailing address on file. Enter one first.")
    number = f"{discharge.number}-{discharge.bills.count() + 1}"
    bill = discharge.bills.create(number=number, dated=act.today, **to.details())
    bill.works.set(works)
    return bill


def _charge(act: Act, bill: Bill) -> None:
    """What was paid on a withdrawn bill counts on the one that takes its place.

    What was paid on an invoice counts only for the one who paid it.
    """
    bill.save()
    kind, works = LedgerEntry.Kind, set(bill.works.all())
    charge = post(act, kind.CHARGE, Purpose.ABATEMENT, bill.cost, act.today, memo=bill.title)
    bill.entries.add(charge)
    charge.works.add(*works)
    for former in bill.discharge.bills.exclude(withdrawn_on=None):
        same_cost = former.decision_id and works & set(former.works.all())
        replaced = identity(former) == identity(bill) or same_cost
        if replaced and former.paid:
            act.warn(f"{dollars(former.paid)} was paid on {former.number}, and counts on this.")
            payments = list(former.entries.standing().filter(kind__in=[kind.PAYMENT, kind.REFUND]))
            former.entries.remove(*payments)
            bill.entries.add(*payments)
    paying.follow(act)


def release_party(discharge: Discharge, act: Act) -> bool:
    """An invoice is the violator's own debt. A cost notice is the owner's, and stays."""
    invoices = list(discharge.bills.unpaid().filter(decision=None))
    for bill in invoices:
        act.warn(f"This also withdraws invoice {bill.number}.")
        reason = f"{bill.full_name} is no longer the responsible party."
        withdraw.procedure(discharge, act, bill=bill, reason=reason)
    return bool(invoices)


def withdrawable(discharge: Discharge) -> Bills:
    """The board's decision on a protest is final, unless the notice of violation has fallen."""
    fallen = Q(pk__in=Basis.objects.fallen().values("bill"))
    return discharge.bills.standing().filter(Q(decision=None) | Q(decision__on_appeal="") | fallen)


@official_act(by=Role.DIRECTOR, when=lambda case: withdrawable(case).exists())
def withdraw(discharge: Discharge, act: Act, *, bill: Bill, reason: str) -> None:
    """Take back a notice or an invoice. Its costs can then be corrected, and billed again."""
    bill = discharge.bills.get(pk=bill.pk)
    if bill not in withdrawable(discharge):
        board = discharge.law.discharge.board
        raise Refused(f"That is already withdrawn, or the {board} has ruled on it.", "bill")
    if bill.assessments.standing().exists():
        raise Refused("A special assessment rests on that notice. Rescind it first.", "bill")
    if protest := bill.protest:
        act.warn(f"Protest {protest.appeal.number} is pending, and is left with nothing to decide.")
    fallen = list(bill.bases.fallen().values_list("abatement", flat=True))
    if bill.decision:
        bill.decision.void(act.today)
    bill.withdrawn_on, bill.withdrawn_because = act.today, reason
    bill.save()
    act.record("assessment.bill_withdrawn", f"{bill.title} is withdrawn. {reason}")
    kinds = (LedgerEntry.Kind.CHARGE, LedgerEntry.Kind.CREDIT)
    for entry in bill.entries.filter(kind__in=kinds, reversal=None):
        reverse(act, entry, reason)
    if bill.pay_by:
        bill.pay_by.close(Deadline.Status.VOID, act.today)
    if bill.letter:
        service.cancel(bill.letter, act.today)
    if bill.paid:
        act.warn(f"{dollars(bill.paid)} was paid on it. Refund that, unless it is billed again.")
    if bill.mailed_on:
        summary = "Nothing is to be paid under it. The letter says why."
        letters.write(act, bill, "assessment_withdrawn", f"{bill.title} is withdrawn", summary)
    readers.dismiss(act, bill)
    unnoticed(discharge).filter(abatement__in=fallen).update(waived_because=reason)
    keep(discharge, act)


@official_act(by=Role.DIRECTOR, when=lambda case: case.bills.undecided().exists())
def keep_in_force(discharge: Discharge, act: Act, *, bill: Bill, reason: str) -> None:
    """Go on asking for the cost of work whose notice of violation was withdrawn or reversed."""
    if not reason.strip():
        raise Refused("Say why the cost is still owed.", "reason")
    if not (found := discharge.bills.undecided().filter(pk=bill.pk).first()):
        raise Refused("That notice has been dealt with meanwhile.", "bill")
    found.bases.undecided().update(kept_on=act.today, kept_because=reason)
    summary = f"{found.title} is kept, although the notice of violation no longer stands."
    act.record("assessment.bill_kept", f"{summary} {reason}")
    if found.mailed_on:
        title = f"{found.title} still stands"
        letters.write(act, found, "assessment_kept", title, summary, reason=reason)
