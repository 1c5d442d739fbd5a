"""A lien from its levy to its release: the county's tax roll, and payment."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal

from django.db.models import Q

from casework.acts import Act, official_act
from casework.ledger.actions import post, reverse
from casework.ledger.models import LedgerEntry, Purpose
from casework.notices import service
from casework.people.models import Role
from casework.refusals import Refused
from idde.assessments import letters, levying, paying
from idde.assessments.models import Assessment, Assessments
from idde.discharges.models import Discharge
from standards.wording import dollars

RELEASE = "assessment_release"


def in_force(discharge: Discharge) -> Assessments:
    return Assessment.objects.on(discharge).in_force()


def satisfied(discharge: Discharge) -> Assessments:
    return Assessment.objects.on(discharge).exclude(satisfied_on=None)


def for_the_county(discharge: Discharge) -> Assessments:
    return Assessment.objects.on(discharge).for_the_county()


def with_the_county(discharge: Discharge) -> Assessments:
    collected = Q(satisfied_on__isnull=False, payment=None)
    return Assessment.objects.on(discharge).exclude(sent_on=None).exclude(collected)


def _still(among: Assessments, lien: Assessment, field: str = "lien") -> Assessment:
    if found := among.filter(pk=lien.pk).first():
        return found
    raise Refused("That assessment has been dealt with meanwhile.", field)


@official_act(by=Role.CLERK, when=lambda case: for_the_county(case).exists())
def record_county_told(
    discharge: Discharge, act: Act, *, liens: Sequence[Assessment], told_on: date, how: str
) -> None:
    """The county was given an assessment for the tax roll, or asked to change or remove one."""
    for lien in [_still(for_the_county(discharge), lien, "liens") for lien in liens]:
        on = act.true_date(told_on, "told_on", not_before=lien.sent_on or lien.adopted_on)
        if not lien.sent_on:
            lien.sent_on, what = on, "Sent to the county for the tax roll"
        elif lien in in_force(discharge):
            what = "Gave the county the new amount"
        else:
            lien.recalled_on, what = on, "Asked the county to remove"
        if not lien.recalled_on:
            lien.sent_cents = -lien.entry.amount_cents
        lien.save()
        act.record("assessment.county_told", f"{what}: {lien.as_sent}. {how}", on=on)


@official_act(by=Role.CLERK, when=lambda case: with_the_county(case).exists())
def strike_county_told(discharge: Discharge, act: Act, *, lien: Assessment, reason: str) -> None:
    """Take back the last thing that the county is recorded as having been told."""
    lien = _still(with_the_county(discharge), lien)
    if lien.recalled_on:
        lien.recalled_on, what = None, "was asked to remove"
    else:
        lien.sent_on, what = None, "was sent"
    lien.save()
    text = f"Struck as entered in error: that the county {what} {lien.as_sent}. {reason}"
    act.record("assessment.county_struck", text)


@official_act(by=Role.CLERK, when=lambda case: in_force(case).exists())
def satisfy(
    discharge: Discharge,
    act: Act,
    *,
    lien: Assessment,
    at_office: bool,
    paid_on: date,
    memo: str = "",
) -> None:
    """Release a lien that was paid in full, at the office or with the property taxes."""
    lien = _still(in_force(discharge), lien)
    lien.satisfied_on = on = act.true_date(paid_on, "paid_on", not_before=lien.adopted_on)
    if at_office:
        reverse(act, lien.entry, "The lien was paid at the office.")
        kind = LedgerEntry.Kind.PAYMENT
        lien.payment = post(act, kind, Purpose.ABATEMENT, -lien.amount, on, memo=memo)
        lien.bill.entries.add(lien.payment)
        levying.warn_of_county(act, lien)
    elif not lien.sent_on:
        raise Refused("First record that it was sent to the county for the tax roll.", "at_office")
    lien.save()
    where = "at the office" if at_office else "with the property taxes"
    text = f"Released the lien of {lien}, which was paid {where}. {memo}".strip()
    act.record("assessment.satisfied", text, on=on)
    summary = "The special assessment is paid in full, and its lien is released."
    letters.tell_owners(act, [lien], RELEASE, "Satisfaction and release of lien", summary)
    paying.follow(act)


@official_act(by=Role.CLERK, when=lambda case: in_force(case).exists())
def pay_part(
    discharge: Discharge,
    act: Act,
    *,
    lien: Assessment,
    amount: Decimal,
    paid_on: date,
    memo: str = "",
) -> None:
    """Take money at the office. The lien stays, for the rest."""
    lien = _still(in_force(discharge), lien)
    on = act.true_date(paid_on, "paid_on", not_before=lien.adopted_on)
    if amount <= 0:
        raise Refused("A payment must be more than $0.00.", "amount")
    if amount >= lien.amount:
        owed = dollars(lien.amount)
        raise Refused(f"That covers all {owed}. Use “Record that a lien is paid.”", "amount")
    payment = post(act, LedgerEntry.Kind.PAYMENT, Purpose.ABATEMENT, -amount, on, memo=memo)
    lien.bill.entries.add(payment)
    lien.part_payments.add(payment)
    paying.restate(act, lien, lien.amount - amount, "Part of the lien was paid.")
    act.email_parties("Payment received", f"We received {dollars(amount)}. The lien is now {lien}.")


@official_act(by=Role.CLERK, when=lambda case: satisfied(case).exists())
def reinstate(discharge: Discharge, act: Act, *, lien: Assessment, reason: str) -> None:
    """Undo a release, as when the check was returned."""
    lien = _still(satisfied(discharge), lien)
    bill = lien.bill
    if bill.balance < 0:
        raise Refused("The amount has since been reduced or overpaid. Settle that first.")
    if lien.payment:
        reverse(act, lien.payment, reason)
        lien.entry = paying.take_off_bill(act, bill, lien.parcel, lien.amount, act.today)
    if lien.recalled_on:
        lien.sent_on = lien.recalled_on = None
    lien.satisfied_on = lien.payment = None
    lien.save()
    act.record("assessment.reinstated", f"Reinstated the lien of {lien}. {reason}")
    releases = lien.letters.standing().filter(kind=RELEASE)
    was_told = releases.filter(deliveries__served_on__isnull=False).exists()
    for release in releases:
        service.cancel(release, act.today)
    if was_told:
        summary = "The release was made in error, and the special assessment is still a lien."
        kind = levying.NOTICE_OF_LIEN
        letters.tell_owners(act, [lien], kind, "Lien reinstated", summary, reinstated=reason)
    paying.follow(act)
