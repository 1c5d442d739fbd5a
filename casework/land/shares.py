"""How the Town's costs on a case fall on its parcels (§ 266-11B(8)), in exact fractions."""

from collections.abc import Collection, Iterable, Mapping
from decimal import Decimal
from fractions import Fraction

from casework.cases.models import Case
from casework.land.models import Share
from casework.parcels import numbers
from casework.parcels.models import Parcel
from casework.refusals import Refused
from standards import money, wording

Shares = dict[Parcel, Fraction]


def shares_of(case: Case) -> Shares:
    """The case's live parcels in order of number, with shares that add up to one."""
    keeper = case.shares_kept_on
    kept = kept_on(keeper)
    if keeper.pk == case.pk:
        return kept
    return scaled({parcel: kept.get(parcel, Fraction()) for parcel in case.parcels.in_force()})


def apportion(case: Case, amount: Decimal) -> dict[Parcel, Decimal]:
    """What each live parcel owes of an amount, to the cent. An outlot is there, with $0.00."""
    shares = shares_of(case)
    if not shares:
        raise Refused(f"{case.number} has no parcel to charge. Enter its parcels first.")
    return money.divide(amount, shares)


def kept_on(case: Case) -> Shares:
    """The case's own shares. A parcel that was never given one has the average, or an outlot none.

    A case can still hold a retired number: it had ended before the split, or its applicant typed
    the old one. That share goes where the split would have sent it.
    """
    parcels = list(case.parcels.all())
    stored = {s.parcel_id: s.fraction for s in case.shares.filter(parcel__cases=case)}
    paying = [share for share in stored.values() if share]
    average = sum(paying, Fraction()) / len(paying) if paying else Fraction(1)
    free = _outlots(parcels)
    shares = {p: stored.get(p.pk, Fraction() if p in free else average) for p in parcels}
    while retired := next((parcel for parcel in shares if parcel.retired_on), None):
        successors = list(retired.successors.all())
        shares = passed_on(shares, [retired], successors, _outlots(successors))
    return scaled(shares)


def _outlots(parcels: Iterable[Parcel]) -> set[Parcel]:
    return set(Parcel.objects.filter(pk__in=[p.pk for p in parcels], outlot_in__isnull=False))


def passed_on(
    shares: Shares,
    parents: Collection[Parcel],
    successors: Collection[Parcel],
    outlots: Collection[Parcel],
) -> Shares:
    """The parents' shares, added up and divided equally among the successors but for outlots."""
    moving = sum((shares.get(parent, Fraction()) for parent in parents), Fraction())
    after = {parcel: share for parcel, share in shares.items() if parcel not in parents}
    paying = set(successors) - set(outlots) or set(successors)
    for parcel in successors:
        gained = moving / len(paying) if parcel in paying else Fraction()
        after[parcel] = after.get(parcel, Fraction()) + gained
    return after


def scaled(weights: Mapping[Parcel, Fraction]) -> Shares:
    """In proportion, and adding up to one. Where none has any weight, they share equally."""
    total = sum(weights.values())
    return {
        parcel: weights[parcel] / total if total else Fraction(1, len(weights))
        for parcel in sorted(weights, key=str)
    }


def store(case: Case, shares: Shares) -> None:
    case.shares.all().delete()
    Share.objects.bulk_create(Share(case=case, parcel=p, ratio=str(s)) for p, s in shares.items())


def grouped(shares: Shares) -> list[tuple[Fraction, list[Parcel]]]:
    """The parcels that have each share, the commonest share first."""
    groups: dict[Fraction, list[Parcel]] = {}
    for parcel, share in shares.items():
        groups.setdefault(share, []).append(parcel)
    return sorted(groups.items(), key=lambda group: -len(group[1]))


def share_in_words(share: Fraction) -> str:
    """'1/30 (3.33%)'. A fraction too long to take in is left to its percentage."""
    if share.denominator == 1:
        return "100%" if share else "none"
    percent = f"{wording.number(share * 100, 2 if share >= Fraction(1, 1000) else 6)}%"
    return f"{share} ({percent})" if share.denominator < 1000 else percent


def in_words(shares: Shares) -> str:
    return "; ".join(
        f"{numbers.in_words(parcels)}: {share_in_words(share)}"
        + (" each" if share and len(parcels) > 1 else "")
        for share, parcels in grouped(shares)
    )
