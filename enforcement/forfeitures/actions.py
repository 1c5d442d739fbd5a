"""Picking the rate, stating the exposure, and recording what fixes the sum (§ 266-14I)."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal

from casework.acts import Act, official_act
from casework.documents.models import Document, Upload
from casework.ledger.actions import post
from casework.ledger.models import LedgerEntry, Purpose
from casework.notices import service
from casework.people.models import Role
from casework.refusals import Refused
from enforcement.forfeitures.accrual import reconcile
from enforcement.forfeitures.models import Judgment, Rate
from enforcement.forfeitures.statement import Statement
from enforcement.violations import opening
from enforcement.violations.investigating import mind_the_complainant
from enforcement.violations.models import Violation
from standards.forfeiture import Span, range_for
from standards.money import to_cents
from standards.wording import dollars, long_date


def stands(violation: Violation) -> bool:
    """A violation that was corrected or closed can still be prosecuted."""
    return violation.state != Violation.State.DISMISSED


@official_act(by=Role.DIRECTOR, when=stands)
def set_rate(violation: Violation, act: Act, *, daily: Decimal, reason: str) -> None:
    """It applies to every day that no judgment or settlement covers, past days included."""
    allowed, section = range_for(1, violation.law.enforcement), violation.law.sections.forfeiture
    if daily not in allowed:
        limits = f"{dollars(allowed.least)} to {dollars(allowed.most)}"
        raise Refused(f"The rate must be from {limits} a day ({section}).", "daily")
    former = Rate.objects.filter(violation=violation).first()
    if former and former.daily == daily:
        raise Refused(f"The rate is already {former}.", "daily")
    fields = {"reason": reason, "set_on": act.today, "set_by": act.officer}
    rate, _ = Rate.objects.update_or_create(
        violation=violation, defaults={"daily_cents": to_cents(daily), **fields}
    )
    instead = f", in place of {former}" if former else ""
    text = f"Rate of the possible forfeiture set at {rate}{instead} ({section}). {reason}"
    mind_the_complainant(violation, act, reason)
    act.record("forfeiture.rate", text, daily=rate.daily)
    reconcile(violation, act)


@official_act(by=Role.DIRECTOR, when=stands)
def send_statement(violation: Violation, act: Act) -> None:
    reconcile(violation, act)
    statement = Statement(violation, act.today)
    if not statement.exposed:
        raise Refused("A judgment or settlement covers every day, so there is nothing to state.")
    if not violation.cited_on:
        act.warn("No notice of violation has been mailed. This statement does not replace one.")
    opening.make_known(violation, act)
    title = "Statement of possible forfeiture"
    summary = "This is not a bill. It lists each day for which a court could impose a forfeiture."
    act.notify("forfeiture_statement", title, summary, statement=statement)
    act.record("forfeiture.stated", f"{title} sent. Offenses: {len(statement.exposed):,}.")


@official_act(by={Role.DIRECTOR, Role.CLERK}, when=stands)
def record_judgment(
    violation: Violation,
    act: Act,
    *,
    kind: Judgment.Kind,
    entered_on: date,
    first_day: date,
    last_day: date,
    forfeiture: Decimal,
    prosecution: Decimal = Decimal(),
    court: str = "",
    docket: str = "",
    pay_by: date | None = None,
    terms: str = "",
    uploads: Sequence[Upload] = (),
) -> None:
    """Charge the sum that was fixed, and take its days out of the exposure."""
    act.true_date(entered_on, "entered_on", not_before=violation.began_on)
    if kind == Judgment.Kind.JUDGMENT and not court:
        raise Refused("Name the court that gave the judgment.", "court")
    if min(forfeiture, prosecution) < 0:
        raise Refused("An amount cannot be negative.", "forfeiture")
    if pay_by and pay_by < entered_on:
        raise Refused(f"That is before the {kind} itself. Check the year.", "pay_by")
    days = Span(first_day, last_day)
    _check_days(Statement(violation, act.today), days, entered_on)
    allowed = range_for(len(days), violation.law.enforcement)
    if forfeiture not in allowed:
        act.warn(
            f"For those days the ordinance gives {dollars(allowed.least)} to "
            f"{dollars(allowed.most)}. Check {dollars(forfeiture)} against the {kind}."
        )

    judgment = violation.judgments.create(
        kind=kind,
        court=court,
        docket=docket,
        entered_on=entered_on,
        first_day=first_day,
        last_day=last_day,
        forfeiture_cents=to_cents(forfeiture),
        prosecution_cents=to_cents(prosecution),
        pay_by=pay_by,
        terms=terms,
    )
    opening.make_known(violation, act)
    judgment.documents.set(filed := act.file(uploads, Document.Purpose.EVIDENCE, dated=entered_on))
    act.record(
        f"forfeiture.{kind}",
        f"{judgment}, covering {long_date(first_day)} to {long_date(last_day)}.",
        on=entered_on,
        court=court,
        docket=docket,
        terms=terms,
        documents=[document.fingerprint() for document in filed],
    )
    for purpose, amount in ((Purpose.FORFEITURE, forfeiture), (Purpose.PROSECUTION, prosecution)):
        if amount:
            charge = post(act, LedgerEntry.Kind.CHARGE, purpose, amount, entered_on, memo=str(kind))
            judgment.charges.add(charge)
    reconcile(violation, act)
    if judgment.total:
        judgment.letter = act.notify(
            "forfeiture_due",
            f"Amount due under the {kind}",
            f"The {kind} fixes the sum at {dollars(judgment.total)}. The letter says how to pay.",
            officer=None,
            judgment=judgment,
        )
        judgment.save()


def _check_days(statement: Statement, days: Span, entered_on: date) -> None:
    existed = statement.days
    if not days:
        raise Refused("The last day comes before the first.", "last_day")
    for name, day in (("first_day", days.first), ("last_day", days.last)):
        if day not in existed:
            raise Refused(
                f"The record has the violation from {long_date(existed.first)} to "
                f"{long_date(existed.last)}. If that is wrong, correct its dates first.",
                name,
            )
    if days.last > entered_on:
        raise Refused(f"It cannot cover days after its own, {long_date(entered_on)}.", "last_day")
    for earlier in statement.judgments:
        if days.overlaps(earlier.days):
            raise Refused(
                f"“{earlier}” already covers {long_date(earlier.first_day)} to "
                f"{long_date(earlier.last_day)}.",
                "first_day",
            )


@official_act(by=Role.DIRECTOR, when=lambda violation: violation.judgments.standing().exists())
def strike_judgment(violation: Violation, act: Act, *, judgment: Judgment, reason: str) -> None:
    """It was entered wrongly, or a court set it aside. Its days are exposure again."""
    struck = violation.judgments.standing().filter(pk=judgment.pk).first()
    if not struck:
        raise Refused("That has already been struck.", "judgment")
    struck.struck_on, struck.struck_because = act.today, reason
    struck.save()
    text = f"Struck: {struck}. {reason}"
    act.record("forfeiture.struck", text)
    for charge in violation.ledger.standing().filter(pk__in=struck.charges.all()):
        purpose, kind = Purpose(charge.purpose), LedgerEntry.Kind.REVERSAL
        post(act, kind, purpose, -charge.amount, act.today, memo=reason, reverses=charge)
    if struck.letter:
        service.cancel(struck.letter, act.today)
    reconcile(violation, act)
    if (owed := Statement(violation, act.today).owed) < 0:
        act.warn(f"{dollars(-owed)} has been paid. It counts toward a new entry, or is refunded.")
    act.email_parties(f"A {struck.kind} was struck from the record", text)
