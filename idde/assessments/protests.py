"""The owner's time to protest a cost notice, and what a protest does to it (§ 266-30C)."""

from datetime import date
from decimal import Decimal

from casework.acts import Act, official_act
from casework.cases.models import Party
from casework.decisions.models import Decision, Stay
from casework.ledger.actions import post
from casework.ledger.models import LedgerEntry, Purpose
from casework.notices.models import Delivery, Notice
from casework.people.models import Role
from casework.refusals import Refused
from casework.town.calendar import office_calendar
from idde.assessments import billing, doubts, letters, levying, paying, readers
from idde.assessments.models import Bill, Bills
from idde.assessments.reckoning import keep, reopen
from idde.discharges.hooks import Contest, Ruling
from idde.discharges.models import Discharge
from standards.wording import dollars, long_date


def mailed(discharge: Discharge, act: Act, letter: Notice, on: date) -> None:
    """The days that a letter waited in the office are not taken from the owner."""
    bill = discharge.bills.get(letter=letter)
    is_news, bill.mailed_on = bill.mailed_on is None, on
    if not is_news:
        _check_not_after_its_answers(bill, on)
    bill.save()
    if not bill.decision:
        if bill.deadline.due_on < on:
            act.warn("The invoice's date to pay has passed. Withdraw it, and send a new one.")
        paying.follow(act)
        if is_news:
            letters.send_emails(act, letter, bill)
        return
    if is_news:
        reopen(bill.decision.appeal_deadline)
    _count(act, bill, bill.decision, by_email=not is_news)
    keep(discharge, act)
    billing.warn_if_late(act, bill)
    if missed := bill.missed:
        text = f"{bill.title} was mailed after its last day, {long_date(missed.due_on)}."
        act.record("assessment.notice_late", text, on=on)
    if is_news:
        billing.warn_of_doubts(act, bill)
        for sale in doubts.sales(bill):
            act.warn(f"{sale} Withdraw it and send a new one, or the buyer cannot protest in time.")
        _send_online(act, bill, letter)


def _check_not_after_its_answers(bill: Bill, on: date) -> None:
    if bill.received_on and bill.received_on < on:
        raise Refused(
            f"{bill.title} is on record as received on {long_date(bill.received_on)}, before that. "
            "Correct the date of receipt first."
        )
    if stay := Stay.objects.filter(decision=bill.decision, since__lt=on).first():
        received = f"{stay.appeal.number} was received on {long_date(stay.since)}"
        raise Refused(f"{received}, so the notice had gone out by then.")


def _send_online(act: Act, bill: Bill, letter: Notice) -> None:
    if owner := readers.owner_billed(bill):
        readers.admit(act, bill, owner)
    letter.summary += f" The last day for either is {long_date(bill.deadline.due_on)}."
    letter.save(update_fields=["summary"])
    letters.send_emails(act, letter, owner)


def mailing_corrected(discharge: Discharge, act: Act, delivery: Delivery) -> None:
    if delivery.served_on and delivery == delivery.notice.deliveries.first():
        mailed(discharge, act, delivery.notice, delivery.served_on)


def _count(act: Act, bill: Bill, decision: Decision, *, by_email: bool = True) -> None:
    deadline, was = decision.appeal_deadline, decision.appeal_deadline.due_on
    deadline.basis = f"The notice was {'received' if bill.received_on else 'mailed'}"
    latest = max(filter(None, (bill.dated, bill.mailed_on, bill.received_on)))
    act.restart_deadline(deadline, latest)
    if deadline.due_on == was:
        return
    if bill.assessments.standing().filter(adopted_on__lte=deadline.due_on).exists():
        raise Refused(
            f"The time to protest would then run to {long_date(deadline.due_on)}, so the special "
            "assessment was adopted too soon. Rescind it first."
        )
    text = f"The last day to protest {bill.number} is now {long_date(deadline.due_on)}."
    act.record("assessment.protest_time_moved", text, was_due_on=was, due_on=deadline.due_on)
    if by_email:
        act.email_parties("The last day to protest has moved", text)


def mailed_notices(discharge: Discharge) -> Bills:
    return discharge.bills.standing().filter(decision__on_appeal="", mailed_on__isnull=False)


@official_act(by=Role.CLERK, when=lambda case: mailed_notices(case).exists())
def record_receipt(
    discharge: Discharge, act: Act, *, bill: Bill, received_on: date | None, how_known: str
) -> None:
    """Count the time to protest from the day the owner got the notice. None strikes that day."""
    found = mailed_notices(discharge).filter(pk=bill.pk).first()
    if not (found and found.decision):
        raise Refused("That notice is withdrawn, ruled on, or not yet mailed.", "bill")
    if received_on == found.received_on:
        raise Refused("Enter a date that differs from the one on record.", "received_on")
    if received_on:
        act.true_date(received_on, "received_on", not_before=found.mailed_on)
    found.received_on = received_on
    found.save()
    when = f"on {long_date(received_on)}" if received_on else "on a day that is not known"
    text = f"{found.title} reached {found.full_name} {when}. {how_known}"
    act.record("assessment.notice_received", text, on=received_on)
    _count(act, found, found.decision)


def _levied_in_spite_of_a_protest(bill: Bill) -> bool:
    """A protest on paper may be entered only after the board has acted."""
    liens = bill.assessments.in_force()
    return any(
        liens.filter(adopted_on__gte=stay.since, adopted_on__lt=stay.ended_on or date.max).exists()
        for stay in Stay.objects.filter(decision=bill.decision)
    )


class Protest(Contest):
    """While one is pending its `Stay` holds the lien, so a withdrawal leaves nothing to undo."""

    def amount(self, decision: Decision) -> Decimal | None:
        return decision.bill.cost if decision.voided_on else decision.bill.amount

    def is_offered_to(self, decision: Decision, who: Party) -> bool:
        return readers.may_protest(decision.bill, who)

    def cautions(self, decision: Decision) -> list[str]:
        bill = decision.bill
        paid = [f"{dollars(bill.paid)} of it has been paid."] if bill.paid else []
        levied = ["It has been levied as a lien."] if bill.assessments.in_force().exists() else []
        return paid + levied + doubts.cautions(bill)

    def last_day(self, decision: Decision, ruled: date) -> date:
        return max(ruled, decision.bill.deadline.due_on)

    def filed(self, discharge: Discharge, act: Act, decision: Decision) -> None:
        bill = decision.bill
        if _levied_in_spite_of_a_protest(bill):
            act.warn("The special assessment was adopted after this arrived. Have it rescinded.")
        if bill.assessments.in_force().exists():
            text = f"{bill.title} is protested, and its special assessment is already a lien."
            act.email_staff("A special assessment is protested", text, Role.CLERK)

    def ruled(self, discharge: Discharge, act: Act, decision: Decision, ruling: Ruling) -> None:
        """A lien outlasts only a late protest that changes nothing."""
        bill, board = discharge.bills.get(decision=decision), discharge.law.discharge.board
        why = f"Decided by the {board} on protest {ruling.appeal.number}."
        amount = bill.amount if ruling.amount is None else ruling.amount
        change = amount - bill.amount
        if change or _levied_in_spite_of_a_protest(bill):
            levying.lift(act, bill, why)
        if change:
            kind = LedgerEntry.Kind.CHARGE if change > 0 else LedgerEntry.Kind.CREDIT
            bill.entries.add(post(act, kind, Purpose.ABATEMENT, change, ruling.filed_on, memo=why))
        if bill.balance < 0:
            act.warn(f"{dollars(-bill.balance)} more than this was paid, and is to be refunded.")
        if amount and not bill.assessments.in_force().exists():
            _set_date(act, bill, ruling)
        paying.follow(act)


def _set_date(act: Act, bill: Bill, ruling: Ruling) -> None:
    """With no date, there is as long to pay as to protest. No second ruling shortens the time."""
    rules = act.case.law.discharge
    day = ruling.due_on or office_calendar().count(ruling.filed_on, rules.protest).due_on
    if not bill.pay_by or bill.pay_by.due_on < day:
        basis = f"The {rules.board}'s decision was filed"
        paying.set_date(act, bill, day, rules.sections.cost, basis=basis, starts_on=ruling.filed_on)
