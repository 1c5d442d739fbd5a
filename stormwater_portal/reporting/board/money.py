"""Fees collected, and guarantees held."""

from collections import Counter
from decimal import Decimal

from django.db.models import Sum

from casework.ledger.models import LedgerEntry, Purpose
from casework.town.law import current_law
from permits.guarantees.models import Instrument
from permits.guarantees.register import held_on
from standards.money import from_cents
from standards.wording import dollars, in_a_row, written_date
from stormwater_portal.reporting.board.charts import Chart, Series
from stormwater_portal.reporting.board.sections import Figures, Section, counted, totaled
from stormwater_portal.reporting.spans import Span, steps

FEES = {
    Purpose.PERMIT_FEE: "permit fees",
    Purpose.REVIEW_COST: "review costs",
    Purpose.FEE_IN_LIEU: "fees in lieu",
}
PAYMENT = LedgerEntry.Kind.PAYMENT


def fees(span: Span) -> Section:
    unit, parts = steps(span)
    entries = LedgerEntry.objects.cash().filter(purpose__in=FEES, date__range=span.days)
    sums = entries.order_by().values_list("date", "kind", "purpose").annotate(Sum("amount_cents"))
    rows, by_purpose = [], Counter[str]()
    for part in parts:
        paid = back = 0
        for day, kind, purpose, cents in sums:
            if day in part.span:
                by_purpose[purpose] -= cents
                paid, back = (paid - cents, back) if kind == PAYMENT else (paid, back + cents)
        rows.append((part.label, [*map(from_cents, (paid, back, paid - back))]))
    figures = Figures([unit, "Received", "Reversed or refunded", "Net"], totaled(rows), 0)
    net = from_cents(by_purpose.total())
    shares = [
        f"{dollars(from_cents(by_purpose[purpose]))} in {words}"
        for purpose, words in FEES.items()
        if by_purpose[purpose]
    ]
    body = current_law().town.body
    return Section(
        key="fees",
        title="Fees",
        headline=dollars(net),
        caption="Fees collected, net",
        summary=(
            f"Net of reversals and refunds, the {body} collected {in_a_row(shares) or 'no fees'}."
        ),
        chart=Chart(
            f"Net fees by {unit.lower()}",
            unit,
            "Dollars",
            [part.tick for part in parts],
            [Series("Net", figures.column(2))],
            prefix="$",
        ),
        figures=figures,
        rule=(
            "A payment counts on the day that it was received, and a reversal or a refund on its "
            "own day. Guarantees, forfeitures, fines and recovered costs of work are not fees."
        ),
    )


def guarantees(span: Span) -> Section:
    held = held_on(span.last)
    rows: list[tuple[str, list[int | Decimal]]] = []
    for kind in Instrument.Kind:
        amounts = [holding.held.total for holding in held if holding.instrument.kind == kind]
        rows.append((str(kind.label), [len(amounts), sum(amounts, from_cents(0))]))
    figures = Figures(["Form", "Instruments", "Held"], totaled(rows), 1)
    total = sum((holding.held.total for holding in held), from_cents(0))
    what = f"{dollars(total)} in {counted(len(held), 'instrument')}" if held else "no guarantee"
    summary = f"At the end of {written_date(span.last)}, the {current_law().town.body} held {what}."
    if expired := sum(holding.held.total for holding in held if holding.is_expired):
        summary += f" Of that, {dollars(expired)} had expired."
    return Section(
        key="guarantees",
        title="Guarantees held",
        headline=dollars(total),
        caption="Guarantees held",
        summary=summary,
        chart=Chart(
            "Guarantees by form",
            "Form of guarantee",
            "Dollars",
            [label for label, _ in rows],
            [Series("Held", figures.column(1))],
            prefix="$",
        ),
        figures=figures,
        rule=(
            "What was posted to secure construction and maintenance, less releases and draws. "
            "It is held as security, and is not revenue."
        ),
    )
