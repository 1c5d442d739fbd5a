import random
from decimal import Decimal
from fractions import Fraction

import pytest
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from casework import registry
from casework.land import renumbering
from casework.land.actions import change_parcels, keeps_shares, set_shares
from casework.land.case_views import SetShares
from casework.land.models import Renumbering
from casework.land.shares import apportion
from casework.parcels.models import Parcel
from casework.refusals import Refused
from standards.money import divide
from tests import builders
from tests.casework.land.plats import (
    FARM,
    lot,
    lots,
    numbers,
    parcel,
    renumber,
    sell,
    shares,
    typed,
)
from tests.pages import post_act, text


@pytest.fixture
def platted(permit, clerk, monkeypatch):
    """Three lots. The permit stands in for an agreement, which belongs to a higher floor."""
    monkeypatch.setitem(registry.ACT_PAGES, "permit", [*registry.ACT_PAGES["permit"], SetShares])
    renumber(clerk, [FARM], lots(1, 3))
    return permit


def weigh(case, user, *weights):
    given = dict(zip(case.parcels.all(), map(Fraction, weights), strict=True))
    set_shares(case, user, weights=given, reason="By the covenants.")


def boxes(measure, *entries, rest=""):
    named = {f"share_{parcel(lot(n)).pk}": entry for n, entry in enumerate(entries, 1)}
    return named | {"measure": measure, "rest": rest, "reason": "By the covenants."}


def test_odd_cents_go_to_the_largest_remainders():
    weights = {"a": Fraction(1), "b": Fraction(2), "c": Fraction(4), "outlot": Fraction(0)}
    # $14.2857, $28.5714 and $57.1429.
    assert list(map(str, divide(Decimal(100), weights).values())) == [
        "14.29",
        "28.57",
        "57.14",
        "0.00",
    ]


@given(
    st.decimals(-(10**7), 10**7, places=2),
    st.lists(st.fractions(0, 100, max_denominator=1000), min_size=1, max_size=12).filter(any),
)
def test_parts_add_up_and_each_is_within_a_cent(amount, weights):
    parts = divide(amount, dict(enumerate(weights)))
    assert sum(parts.values()) == amount
    for payer, weight in enumerate(weights):
        exact = Fraction(amount) * weight / sum(weights)
        assert abs(Fraction(parts[payer]) - exact) < Fraction(1, 100)


@pytest.mark.parametrize("seed", range(4))
def test_no_order_of_splits_and_merges_loses_a_cent_or_charges_a_retired_number(
    seed, permit, clerk
):
    chance, unused = random.Random(seed), iter(lots(1, 999))
    Parcel.objects.bulk_create(
        typed([next(unused), next(unused)])
    )  # Neighbors, outside the permit.
    earlier = []
    for _ in range(14):
        live = [p.number for p in Parcel.objects.live()]
        if earlier and chance.random() < 0.25:
            last = Renumbering.objects.filter(struck_on=None).last()
            renumbering.undo(last, clerk, reason="Slip.")
            assert shares(permit) == earlier.pop()
            continue
        parents = chance.sample(live, min(len(live), chance.choice([1, 1, 2, 3])))
        successors = chance.sample(live, chance.choice([0, 0, 1]))
        successors += [next(unused) for _ in range(chance.randrange(not successors, 5))]
        if set(parents) == set(successors):
            continue
        earlier.append(shares(permit))
        renumber(clerk, parents, successors, [n for n in successors if chance.random() < 0.2])

        now, amount = shares(permit), Decimal(chance.randrange(10**7)) / 100
        owed = apportion(permit, amount)
        assert sum(now.values()) == 1
        assert not permit.shares.exclude(parcel__retired_on=None).exists()
        assert sum(owed.values()) == amount
        assert numbers(permit) == list(now)
        assert not any(p.retired_on for p in owed)
        untouched = set(earlier[-1]) - {*parents, *successors}
        assert all(now[number] == earlier[-1][number] for number in untouched)


@pytest.mark.parametrize(
    ("measure", "entries", "rest", "expected"),
    [
        ("percentages", ["50%", "37.5", "12.5"], "", ["1/2", "3/8", "1/8"]),
        (
            "percentages",
            ["66.67", "16.67", "16.67"],
            "",
            ["6667/10001", "1667/10001", "1667/10001"],
        ),
        ("fractions", ["1/3", "2 / 3", "0"], "", ["1/3", "2/3", "0"]),
        ("weights", ["", "2.5", ""], "1", ["2/9", "5/9", "2/9"]),
    ],
)
def test_shares_are_typed_in_any_measure(measure, entries, rest, expected, platted, clerk, as_user):
    post_act(as_user(clerk), platted, "land-shares", boxes(measure, *entries, rest=rest))
    assert list(map(str, shares(platted).values())) == expected


def test_shares_that_cannot_be_right_are_refused(platted, clerk, as_user):
    client = as_user(clerk)
    for entry, cause in [
        (boxes("percentages", "50", "30", "10"), "add up to 90, not 100"),
        (boxes("fractions", "1/2", "1/3", "1/4"), "add up to 13/12, not 1"),
        (boxes("weights", "1", "", "1"), "Enter a share for 59024351002"),
        (boxes("weights", "0", "0", "0"), "at least one parcel must have a share"),
        (boxes("weights", "50%", "1", "1"), "Choose percentages"),
        (boxes("weights", "1/0", "-1", "1e9"), "Enter a number like"),
        (boxes("weights", "1", "2", "3") | {"share_0": ""}, "The parcels have changed"),
    ]:
        assert cause in text(post_act(client, platted, "land-shares", entry))
    assert set(shares(platted).values()) == {Fraction(1, 3)}


def test_narrowing_spreads_a_share_and_a_new_parcel_gets_the_average(platted, clerk, as_user):
    weigh(platted, clerk, 1, 3, 4)
    entry = {"parcels": "59024351001, 59024351002", "reason": "Lot 3 drains east."}
    post_act(as_user(clerk), platted, "land-parcels", entry)
    assert shares(platted) == {lot(1): Fraction(1, 4), lot(2): Fraction(3, 4)}
    assert "removed 59024351003. Lot 3 drains east." in platted.history.last().summary
    post_act(
        as_user(clerk), platted, "land-parcels", entry | {"parcels": "59024351001 to 59024351003"}
    )
    assert list(map(str, shares(platted).values())) == ["1/6", "1/2", "1/3"]


def test_shares_kept_on_another_case_are_limited_and_scaled(
    platted, applicant, clerk, director, monkeypatch
):
    weigh(platted, clerk, 1, 3, 4)
    pond = builders.permit(applicant, clerk, director, answers={"parcel_numbers": lots(1, 2)})
    monkeypatch.setattr(type(pond), "shares_kept_on", platted)
    assert apportion(pond, Decimal(100)) == {parcel(lot(1)): 25, parcel(lot(2)): 75}
    assert not keeps_shares(pond)
    outcome = change_parcels(platted, clerk, parcels=typed(lots(2, 3)), reason="Released.")
    assert f"{pond.number} still serves 59024351001" in outcome.warnings[0]
    assert shares(pond) == {lot(1): 0, lot(2): 1}


def test_a_case_with_no_parcel_cannot_be_apportioned(permit):
    permit.parcels.clear()
    with pytest.raises(Refused, match="no parcel to charge"):
        apportion(permit, Decimal(1))


def test_a_party_sees_the_shares_but_not_the_owners(permit, applicant, clerk, as_user):
    renumber(clerk, [FARM], lots(1, 200))
    sell(lot(7), clerk, "Robin Buyer")
    own, staff = (as_user(user).get(permit.get_absolute_url()) for user in (applicant, clerk))
    assert "200 parcels with 1/200 (0.5%) each" in text(own)
    assert "Robin Buyer" not in text(own)
    assert reverse("parcels") not in own.text
    assert "Robin Buyer" in text(staff)
    assert parcel(lot(7)).get_absolute_url() in staff.text
