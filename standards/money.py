"""The one place where money is rounded."""

from collections.abc import Mapping
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from typing import TypeVar

Payer = TypeVar("Payer")


def to_cents(amount: Decimal | Fraction) -> int:
    if isinstance(amount, Fraction):
        amount = Decimal(amount.numerator) / amount.denominator
    return int((amount * 100).to_integral_value(ROUND_HALF_UP))


def from_cents(cents: int) -> Decimal:
    return Decimal(cents).scaleb(-2)


def rounded(amount: Decimal | Fraction) -> Decimal:
    return from_cents(to_cents(amount))


def divide(amount: Decimal, weights: Mapping[Payer, Fraction]) -> dict[Payer, Decimal]:
    """Parts in proportion to the weights, which add up to the amount to the cent.

    Each is rounded down, and the cents left over go to the largest remainders, the earlier payer
    first in a tie. A credit is divided as the charge that it reverses was.
    """
    total = sum(weights.values(), Fraction())
    if total <= 0 or min(weights.values()) < 0:
        raise ValueError("An amount is divided among weights that are not negative or all zero.")
    cents, sign = abs(to_cents(amount)), -1 if amount < 0 else 1
    exact = {payer: cents * weight / total for payer, weight in weights.items()}
    parts = {payer: int(part) for payer, part in exact.items()}
    by_remainder = sorted(exact, key=lambda payer: parts[payer] - exact[payer])
    for payer in by_remainder[: cents - sum(parts.values())]:
        parts[payer] += 1
    return {payer: from_cents(sign * part) for payer, part in parts.items()}
