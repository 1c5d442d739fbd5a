"""The acts on one case's parcels and cost shares."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from casework.acts import Act, official_act
from casework.cases.models import Case
from casework.land import shares
from casework.land.changes import ENDED, KEEPERS, cases_on
from casework.land.fields import on_record
from casework.parcels.models import Parcel
from casework.parcels.numbers import in_words
from casework.refusals import Refused


def bears_on_land(case: Case) -> bool:
    return not case.is_draft and case.state not in ENDED


@official_act(by=KEEPERS, when=bears_on_land)
def change_parcels(case: Case, act: Act, *, parcels: Sequence[Parcel], reason: str) -> None:
    """Say which parcels a case binds or serves, as when a pond drains only some lots of a plat."""
    was, now = set(case.parcels.all()), set(on_record(parcels, "parcels"))
    if not now:
        raise Refused("Name at least one parcel.", "parcels")
    if under := set(case.fixed_parcels) - now:
        raise Refused(f"It sits on parcel {in_words(under)}, which must stay listed.", "parcels")
    if now == was:
        raise Refused("Those are the parcels that it already has.", "parcels")
    case.parcels.set(now)
    if case.shares.exists():
        shares.store(case, shares.kept_on(case))
    case.reindex()

    added, removed = now - was, was - now
    changes = [f"added {in_words(added)}"] * bool(added)
    changes += [f"removed {in_words(removed)}"] * bool(removed)
    act.record(
        "land.parcels_changed",
        f"Changed the parcels: {'; '.join(changes)}. {reason}",
        shares=_written(shares.shares_of(case)),
    )
    _warn_of_shares(act, added, removed)


def _warn_of_shares(act: Act, added: set[Parcel], removed: set[Parcel]) -> None:
    case, keeper = act.case, act.case.shares_kept_on
    if keeper.pk != case.pk:
        if unbound := added - set(keeper.parcels.all()):
            act.warn(
                f"{keeper.number} keeps the cost shares and does not bind {in_words(unbound)}. "
                "Add them there too if they are to pay."
            )
        return
    if added and case.shares.exists():
        act.warn(f"The cost shares become {shares.in_words(shares.shares_of(case))}.")
    for other in (c.reread() for c in cases_on(removed).exclude(state__in=ENDED)):
        if other.shares_kept_on.pk == case.pk:
            served = in_words(removed & set(other.parcels.all()))
            act.warn(
                f"{other.number} still serves {served}, which will have no share of its costs."
            )


def keeps_shares(case: Case) -> bool:
    return bears_on_land(case) and case.shares_kept_on.pk == case.pk and case.parcels.count() > 1


@official_act(by=KEEPERS, when=keeps_shares)
def set_shares(case: Case, act: Act, *, weights: Mapping[Parcel, Fraction], reason: str) -> None:
    """Fix each parcel's part of the Town's costs from now on (§ 266-11B(8))."""
    was = shares.kept_on(case)
    if set(weights) != set(was):
        raise Refused("The parcels have changed since this form was opened. Check each share.")
    if min(weights.values()) < 0 or not any(weights.values()):
        raise Refused("No share can be negative, and at least one parcel must have a share.")
    now = shares.scaled(weights)
    if now == was:
        raise Refused("Those are the shares that it already has.")
    case.parcels.set(now)
    shares.store(case, now)
    summary = f"Cost shares set to {shares.in_words(now)}. {reason}"
    act.record("land.shares_set", summary, former=_written(was), shares=_written(now))


def _written(fractions: shares.Shares) -> dict[str, str]:
    return {parcel.number: str(share) for parcel, share in fractions.items()}
