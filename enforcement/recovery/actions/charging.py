"""Putting what is delinquent on the tax roll as special charges (Wis. Stat. 66.0627)."""

from collections.abc import Sequence
from datetime import date

from casework.acts import Act, official_act
from casework.cases.models import Case
from casework.costs.stays import refuse_if_held
from casework.decisions.models import Decision
from casework.land.owners import owner_of
from casework.ledger.actions import post, reverse
from casework.ledger.models import LedgerEntry, Purpose
from casework.notices.actions import STALE
from casework.notices.models import Delivery
from casework.parcels.models import Parcel
from casework.parcels.numbers import in_words
from casework.people.models import Role
from casework.refusals import Refused
from casework.town.law import current_law
from enforcement.recovery import letters, timing
from enforcement.recovery.actions.paying import follow, unpaid
from enforcement.recovery.balance import Amounts, owed_on, under_live_numbers
from enforcement.recovery.models import Invoice, SpecialCharge, SpecialCharges
from standards.guarantee import NOTHING
from standards.wording import dollars, long_date, short_date


def charges_on(case: Case) -> SpecialCharges:
    return SpecialCharge.objects.filter(invoice__work__case=case).in_full()


def parcels_billed(invoice: Invoice) -> list[Parcel]:
    billed = invoice.work.portions.filter(entry=invoice.entry).values("parcel")
    return Parcel.objects.filter(pk__in=billed).in_force()


def delinquent(case: Case) -> list[Invoice]:
    overdue = (i for i, owed in unpaid(case).items() if owed.chargeable and i.is_past_due)
    return [invoice for invoice in overdue if invoice.work.is_recoverable]


def is_unmailed(invoice: Invoice) -> bool:
    return Delivery.objects.filter(notice=invoice.letter_id, served_on=None).exists()


@official_act(by=Role.CLERK, when=lambda case: bool(delinquent(case)))
def put_on_roll(case: Case, act: Act, *, invoice: Invoice, year: int | None = None) -> None:
    """Charge each parcel what it still owes. Legal costs stay owed on the invoice."""
    if invoice not in delinquent(case):
        raise Refused("That invoice has nothing delinquent to put on the tax roll.", "invoice")
    invoice = Invoice.objects.get(pk=invoice.pk)
    refuse_if_held(invoice.work, invoice.decision)
    if is_unmailed(invoice):
        raise Refused(
            "The invoice is the owners' warning, and its mailing is not recorded. Record it, or "
            "cancel the invoice and send a new one.",
            "invoice",
        )
    year = year or timing.open_roll(act.today)
    if year not in (act.today.year, act.today.year + 1):
        raise Refused("A special charge goes on this year's roll or the next.", "year")
    owed = owed_on(invoice)
    _warn_of_doubts(act, invoice, owed.parcels, year)
    _charge(act, invoice, owed.parcels, year)


def _charge(act: Act, invoice: Invoice, amounts: Amounts, year: int, replaced: str = "") -> None:
    code, kind = current_law().enforcement.roll_code, LedgerEntry.Kind.TAX_ROLL
    for parcel, amount in amounts.items():
        memo = f"parcel {parcel}, {year} roll"
        entry = post(act, kind, Purpose.TOWN_WORK, -amount, act.today, memo=memo)
        invoice.work.recoveries.add(entry)
        invoice.charges.create(entry=entry, parcel=parcel, year=year, code=code)
    total = sum(amounts.values(), NOTHING)
    letters.write(
        act,
        "special_charge",
        "Special charge on the tax roll",
        f"{dollars(total)} of invoice {invoice.number} goes on the {year} tax roll.",
        amounts,
        officer=None,
        invoice=invoice,
        year=year,
        total=total,
        rows=letters.with_owners(amounts),
        legal=owed_on(invoice).legal,
        replaced=replaced,
    )


def _warn_of_doubts(act: Act, invoice: Invoice, amounts: Amounts, year: int) -> None:
    law, finished = act.case.law, invoice.work.finished_on.year
    if act.today > timing.roll_closes(year):
        closed = long_date(timing.roll_closes(year))
        act.warn(f"The {year} roll closed on {closed}. Go on only if the county will take more.")
    if year != finished:
        section = law.sections.cost_recovery
        act.warn(f"{section} names the roll of {finished}, the year in which the work ended.")
    served = Delivery.objects.filter(notice=invoice.letter_id)
    late = served.filter(served_on__gt=invoice.entry.date + STALE).first()
    if late and late.served_on:
        act.warn(f"The invoice went to {late.name} only on {short_date(late.served_on)}.")
    warned = {delivery.name for delivery in served} | {act.case.addressee.name}
    if strangers := [p for p in amounts if (owner := owner_of(p)) and owner.name not in warned]:
        act.warn(
            f"The owner of {in_words(strangers)} was not sent the invoice or its warning. To warn "
            "them first, cancel the invoice and send a new one."
        )
    if (appeal := invoice.decision.appeal_deadline).due_on >= act.today:
        act.warn(f"The invoice can be appealed until {long_date(appeal.due_on)}.")
    warn_of_reversals(act)


def warn_of_reversals(act: Act) -> None:
    for decision in act.case.decisions.filter(on_appeal=Decision.OnAppeal.REVERSED):
        act.warn(f"“{decision.title}” was reversed on appeal. Check that this cost is still owed.")


@official_act(by=Role.CLERK, when=lambda case: charges_on(case).misnumbered().exists())
def move_charges(case: Case, act: Act) -> None:
    """Pass each unexported charge on a retired number to the parcels that replaced it."""
    groups: dict[tuple[Invoice, int], list[SpecialCharge]] = {}
    for charge in charges_on(case).misnumbered():
        groups.setdefault((charge.invoice, charge.year), []).append(charge)
    for (invoice, year), charges in groups.items():
        refuse_if_held(invoice.work, invoice.decision)
        retired: Amounts = {}
        for charge in charges:
            retired[charge.parcel] = retired.get(charge.parcel, NOTHING) + charge.amount
        take_off(act, charges, "The parcel number was retired.")
        moved = {parcel: part for parcel, part in under_live_numbers(retired).items() if part}
        _charge(act, invoice, moved, year, replaced=in_words(retired))


@official_act(by=Role.CLERK, when=lambda case: charges_on(case).standing().exists())
def cancel_charges(case: Case, act: Act, *, charges: Sequence[SpecialCharge], reason: str) -> None:
    """Take charges off the roll. Their amounts are owed on the invoice again."""
    found = list(charges_on(case).standing().filter(pk__in=[charge.pk for charge in charges]))
    if not found or len(found) < len(charges):
        raise Refused("One of those charges has already been canceled.", "charges")
    take_off(act, found, reason)
    follow(act)
    letters.write(
        act,
        "special_charge_canceled",
        "Special charge canceled",
        "A special charge is taken off the tax roll. The letter says why.",
        [charge.parcel for charge in found],
        officer=None,
        charges=found,
        reason=reason,
    )


def take_off(act: Act, charges: Sequence[SpecialCharge], reason: str) -> None:
    for charge in charges:
        reverse(act, charge.entry, reason)
        charge.canceled_on, charge.canceled_because = act.today, reason
        charge.save(update_fields=["canceled_on", "canceled_because"])
        act.record("roll.canceled", f"Canceled the special charge of {charge}. {reason}")
    if sent := [charge.parcel for charge in charges if charge.batch_id]:
        text = f"The county already has the charge on {in_words(sent)}, and must be told."
        act.warn(text)
        act.email_staff("A correction to the tax roll", text, Role.CLERK)


@official_act(by=Role.CLERK, when=lambda case: charges_on(case).to_correct().exists())
def record_county_told(
    case: Case, act: Act, *, charges: Sequence[SpecialCharge], told_on: date, how: str
) -> None:
    found = list(charges_on(case).to_correct().filter(pk__in=[charge.pk for charge in charges]))
    if len(found) < len(charges):
        raise Refused("The county has already been told of one of those.", "charges")
    for charge in found:
        charge.county_told_on = act.true_date(told_on, "told_on", not_before=charge.canceled_on)
        charge.save(update_fields=["county_told_on"])
        act.record("roll.corrected", f"Told the county to remove {charge}. {how}", on=told_on)
