"""Keeps one standing ledger entry for each day of exposure, at the present rate (§ 266-14I).

It compares what the ledger holds with what it should hold, under the case's lock. So it does not
matter how often it runs, how late, or in how many workers. It counts dates and never hours, so a
day of 23 or 25 hours is one day.
"""

from datetime import date
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from casework.acts import Act, acting_on
from casework.ledger.models import ACCOUNTS, LedgerEntry, Purpose
from enforcement.forfeitures.models import Rate
from enforcement.forfeitures.statement import Statement
from enforcement.violations.models import Violation
from standards.wording import dollars


def accruing() -> QuerySet[Violation]:
    return Violation.objects.filter(state__in=Violation.CONTINUING, forfeiture_rate__isnull=False)


def behind() -> QuerySet[Violation]:
    """A date that is ahead of today counts too, so a clock that was wrong is put right."""
    return accruing().exclude(forfeiture_rate__accrued_on=timezone.localdate())


def accrue(case: Any) -> int:
    """The sweep's step."""
    with acting_on(case) as act:
        assert isinstance(act.case, Violation)
        return reconcile(act.case, act)


def follow_change(violation: Violation, act: Act) -> None:
    """The violation's days have changed, or it was dismissed."""
    reconcile(violation, act)
    statement = Statement(violation, act.today)
    for judgment in statement.judgments:
        within = judgment.first_day in statement.days and judgment.last_day in statement.days
        if statement.is_dismissed or not within:
            act.warn(f"“{judgment}” covers days that are no longer offenses. It still stands.")


def reconcile(violation: Violation, act: Act) -> int:
    """Add whatever entries set the ledger right, and return how many. The case is locked."""
    statement = Statement(violation, act.today)
    if not (rate := statement.rate):
        return 0
    missing = {offense.day for offense in statement.exposed}
    taken_out = []
    for held in violation.ledger.standing().filter(purpose=Purpose.EXPOSURE):
        if held.date in missing and held.amount_cents == rate.daily_cents:
            missing.remove(held.date)
        else:
            why = _why_not(statement, held.date)
            kind = LedgerEntry.Kind.REVERSAL
            taken_out.append(
                _entry(act, kind, held.date, -held.amount_cents, memo=why, reverses=held)
            )
    added = [
        _entry(act, LedgerEntry.Kind.ACCRUAL, day, rate.daily_cents) for day in sorted(missing)
    ]
    LedgerEntry.objects.bulk_create(taken_out + added)
    Rate.objects.filter(pk=rate.pk).update(accrued_on=act.today)

    # The passing of a day is in the ledger alone, or it would bury the rest of the history.
    if taken_out or (added and act.actor):
        exposure = violation.ledger.balance(Purpose.EXPOSURE)
        act.record(
            "forfeiture.accrued",
            f"Possible forfeiture now {dollars(exposure)}. Daily entries added: {len(added):,}; "
            f"reversed: {len(taken_out):,}.",
            exposure=exposure,
        )
    return len(taken_out) + len(added)


def _why_not(statement: Statement, day: date) -> str:
    if statement.is_dismissed:
        return "The violation was dismissed"
    if day not in statement.days:
        return "The violation did not exist on this day"
    if any(day in judgment.days for judgment in statement.judgments):
        return "A judgment or settlement fixed the sum"
    return "The rate was changed"


def _entry(act: Act, kind: LedgerEntry.Kind, day: date, cents: int, **fields: Any) -> LedgerEntry:
    return LedgerEntry(
        case=act.case,
        account=ACCOUNTS[Purpose.EXPOSURE],
        purpose=Purpose.EXPOSURE,
        kind=kind,
        date=day,
        amount_cents=cents,
        recorded_by=act.actor,
        **fields,
    )
