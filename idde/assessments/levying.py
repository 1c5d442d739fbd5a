"""Turning an unpaid cost notice into a special assessment and a lien (§ 266-30C)."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from fractions import Fraction

from django.utils import timezone

from casework.acts import Act, official_act
from casework.documents.models import Document, Upload
from casework.ledger.actions import reverse
from casework.notices import service
from casework.people.models import Role
from casework.refusals import Refused
from enforcement.recovery.balance import Amounts, spread, under_live_numbers
from idde.assessments import letters, paying
from idde.assessments.doubts import cautions
from idde.assessments.models import Assessment, Bill, Bills
from idde.discharges.models import Discharge
from standards.money import divide
from standards.wording import dollars, long_date

NOTICE_OF_LIEN = "assessment_lien"


def unrecorded_receipt(bill: Bill) -> date | None:
    """The day on a return receipt, if the time to protest is not yet counted from it."""
    to_owner = bill.letter and bill.letter.deliveries.first()
    is_ruled_on = bill.decision and bill.decision.on_appeal
    return to_owner.delivered_on if to_owner and not (bill.received_on or is_ruled_on) else None


def why_not_ready(bill: Bill, today: date) -> str:
    if bill.withdrawn_on or not bill.owed:
        return "Nothing is owed on it."
    if not bill.decision:
        return "An invoice for expenses cannot become a lien."
    if not bill.mailed_on:
        return "It has not been mailed."
    if hold := bill.hold:
        return hold
    if day := unrecorded_receipt(bill):
        return f"It was delivered on {long_date(day)}. Record that as the date of receipt."
    if today < bill.first_day_to_assess:
        return f"The owner has until {long_date(bill.deadline.due_on)}."
    return ""


def ready(discharge: Discharge) -> Bills:
    unpaid, today = discharge.bills.cost_notices().unpaid(), timezone.localdate()
    return discharge.bills.filter(pk__in=[b.pk for b in unpaid if not why_not_ready(b, today)])


def shares(bill: Bill) -> Amounts:
    """What is owed, by today's numbers: equally, but for what a parcel was assessed before."""
    levied: Amounts = defaultdict(Decimal)
    for assessment in bill.assessments.standing():
        levied[assessment.parcel] += assessment.levied
    equally = dict.fromkeys(bill.parcels.all(), Fraction(1))
    whole = under_live_numbers(divide(bill.owed + sum(levied.values()), equally))
    before = under_live_numbers(levied)
    left = {parcel: part - before.get(parcel, 0) for parcel, part in whole.items()}
    return spread(bill.owed, {parcel: part for parcel, part in left.items() if part > 0})


@official_act(by=Role.CLERK, when=lambda case: ready(case).exists())
def levy(
    discharge: Discharge,
    act: Act,
    *,
    bill: Bill,
    resolution: str,
    adopted_on: date,
    uploads: Sequence[Upload] = (),
) -> None:
    """Enter the board's resolution, which makes what is unpaid a lien on the property."""
    bill, rules = discharge.bills.get(pk=bill.pk), discharge.law.discharge
    if why := why_not_ready(bill, act.today):
        raise Refused(why, "bill")
    if adopted_on < (first := bill.first_day_to_assess):
        raise Refused(
            f"The first day on which the {rules.board} could levy this was {long_date(first)}. "
            "Check the date. A resolution adopted sooner must be adopted again.",
            "adopted_on",
        )
    on, owed = act.true_date(adopted_on, "adopted_on"), bill.owed
    for caution in cautions(bill):
        act.warn(caution)
    act.record(
        "assessment.levied",
        f"By resolution {resolution}, the {rules.board} levied {dollars(owed)} as a special "
        f"assessment, which is a lien on the property ({rules.sections.cost}).",
        on=on,
    )
    levied = [
        bill.assessments.create(
            parcel=parcel,
            entry=paying.take_off_bill(act, bill, parcel, amount, on),
            resolution=resolution,
            adopted_on=on,
        )
        for parcel, amount in shares(bill).items()
    ]
    act.file(uploads, Document.Purpose.EVIDENCE, dated=on)
    summary = "The unpaid cost of abatement is now a special assessment and a lien on the property."
    title = "Notice of special assessment and lien"
    letters.tell_owners(act, levied, NOTICE_OF_LIEN, title, summary)


def assessed(discharge: Discharge) -> Bills:
    return discharge.bills.filter(pk__in=Assessment.objects.in_force().values("bill"))


@official_act(by=Role.DIRECTOR, when=lambda case: assessed(case).exists())
def rescind(discharge: Discharge, act: Act, *, bill: Bill, reason: str) -> None:
    """Take back a notice's unpaid assessments, as entered in error or repealed by the board."""
    if bill not in assessed(discharge):
        raise Refused("No lien rests on that notice any longer.", "bill")
    lift(act, bill, reason)


def lift(act: Act, bill: Bill, reason: str) -> None:
    """End the liens. Their amount is owed on the notice again."""
    liens = list(bill.assessments.in_force())
    for lien in liens:
        lien.rescinded_on, lien.rescinded_because = act.today, reason
        lien.save()
        act.record("assessment.rescinded", f"Rescinded the assessment of {lien}. {reason}")
        reverse(act, lien.entry, reason)
        for letter in lien.letters.standing().filter(kind=NOTICE_OF_LIEN):
            service.cancel(letter, act.today)
        warn_of_county(act, lien)
    told = [lien for lien in liens if lien.letters.filter(deliveries__served_on__isnull=False)]
    summary = "The special assessment is rescinded, and is no lien on the property."
    letters.tell_owners(act, told, "assessment_rescinded", "Special assessment rescinded", summary)


def warn_of_county(act: Act, lien: Assessment) -> None:
    if lien.sent_on:
        act.warn(
            f"The county has the assessment of {lien.as_sent}. Ask it to take that off the roll."
        )
