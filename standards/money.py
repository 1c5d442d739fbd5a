"""The one place where money is rounded."""

from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction


def to_cents(amount: Decimal | Fraction) -> int:
    if isinstance(amount, Fraction):
        amount = Decimal(amount.numerator) / amount.denominator
    return int((amount * 100).to_integral_value(ROUND_HALF_UP))


def from_cents(cents: int) -> Decimal:
    return Decimal(cents).scaleb(-2)


def rounded(amount: Decimal | Fraction) -> Decimal:
    return from_cents(to_cents(amount))
