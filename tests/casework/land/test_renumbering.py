from datetime import date
from decimal import Decimal
from fractions import Fraction

import pytest
from django.urls import reverse

from casework import registry
from casework.acts import acting_on
from casework.cases.models import Case
from casework.costs.actions import Cost, account_for
from casework.land import renumbering
from casework.land.actions import change_parcels
from casework.land.models import Renumbering
from casework.land.owners import owner_of
from casework.parcels.models import Parcel
from casework.refusals import Refused
from permits.applications.actions import deciding
from tests import builders
from tests.casework.land.plats import (
    FARM,
    confirm,
    lot,
    lots,
    numbers,
    parcel,
    preview,
    renumber,
    sell,
    shares,
    submit,
    typed,
)
from tests.pages import text
from tests.races import at_once

PLAT = {
    "parents": FARM,
    "successors": "59024351001 to 59024351031",
    "outlots": "59024351031",
    "on": "2/26/2027",
    "instrument": "Plat of Example Acres",
}


def undo(user):
    return renumbering.undo(Renumbering.objects.filter(struck_on=None).last(), user, reason="Slip.")


def test_a_subdivision_passes_to_its_thirty_lots(permit, clerk, as_user):
    sell(FARM, clerk, "Example Homes", on=date(2020, 1, 2))
    client, url = as_user(clerk), reverse("renumber")
    previewed = preview(client, url, PLAT)
    assert "59024351001 to 59024351030: 1/30 (3.33%) each; 59024351031: none" in text(previewed)
    assert Parcel.objects.count() == 1

    for _ in "12":
        confirm(client, url, previewed)
    assert shares(permit) == dict.fromkeys(lots(1, 30), Fraction(1, 30)) | {lot(31): 0}
    assert permit.history.get(code="land.renumbered").legal_date == date(2027, 2, 26)
    assert owner_of(parcel(lot(7))).name == "Example Homes"
    assert owner_of(parcel(FARM)) is None
    assert owner_of(parcel(FARM), date(2027, 2, 25)).name == "Example Homes"
    old = text(client.get(parcel(FARM).get_absolute_url()))
    assert "retired on February 26, 2027" in old
    assert permit.number in old
    for number in (FARM, lot(30)):
        assert Case.objects.matching(number).filter(pk=permit.pk).exists()


def test_what_follows_is_told_once_the_case_has_its_new_parcels(permit, clerk, monkeypatch):
    told = []

    def follow(case, act, retired, successors, on):
        told.append((numbers(case), list(map(str, retired)), list(map(str, successors))))

    monkeypatch.setitem(registry.ON_RENUMBERING, "permit", follow)
    renumber(clerk, [FARM], lots(1, 2))
    undo(clerk)
    assert told == [(lots(1, 2), [FARM], lots(1, 2)), ([FARM], lots(1, 2), [FARM])]


def test_a_remainder_keeps_its_number_and_a_later_merge_takes_only_the_remainder(permit, clerk):
    renumber(clerk, [FARM], [FARM, *lots(1, 2)], outlots=[FARM])
    assert shares(permit) == {FARM: 0, lot(1): Fraction(1, 2), lot(2): Fraction(1, 2)}
    renumber(clerk, [FARM], [lot(9)])
    assert Parcel.objects.filter(number=FARM).in_force() == [parcel(lot(9))]


def test_shares_add_on_a_merge_into_a_number_that_exists(permit, clerk):
    renumber(clerk, [FARM], lots(1, 4))
    renumber(clerk, lots(1, 2), [lot(1)])
    report = renumber(clerk, [lot(3)], [lot(1)])
    assert shares(permit) == {lot(1): Fraction(3, 4), lot(4): Fraction(1, 4)}
    assert report.warnings == ["Already on record: 59024351001. Check that this is the same land."]


def test_no_owner_is_carried_where_the_owners_differ(on, clerk):
    renumber(clerk, [FARM], lots(1, 2))
    sell(lot(1), clerk, "Robin Buyer")
    sell(lot(2), clerk, "Lee Landlord")
    [warning] = renumber(clerk, lots(1, 2), [lot(3)]).warnings
    assert "Record the owner of 59024351003" in warning
    assert owner_of(parcel(lot(3))) is None


def test_a_permit_opened_after_the_plat_gets_the_live_numbers(under_review, clerk, director):
    renumber(clerk, [FARM], lots(1, 3), outlots=[lot(3)])
    under_review.parcels.set([parcel(FARM)])  # As a later submittal with the old number does.
    deciding.approve(under_review, director)
    expected = {lot(1): Fraction(1, 2), lot(2): Fraction(1, 2), lot(3): 0}
    assert numbers(under_review.standing_permit) == lots(1, 3)
    assert shares(under_review.standing_permit) == shares(under_review) == expected


def test_a_case_that_has_ended_stays_on_the_old_number(under_review, clerk):
    Case.objects.update(state="withdrawn")
    renumber(clerk, [FARM], lots(1, 2))
    assert numbers(under_review) == [FARM]


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"successors": FARM}, "was retired on"),
        ({"successors": lot(1)}, "nothing would change"),
        ({"parents": lot(50)}, "Not on record"),
        ({"outlots": lot(50)}, "among the new parcels too"),
        ({"on": "3/2/2027"}, "in the future"),
        ({"on": "2/2/2027"}, "when this land got its number"),
    ],
)
def test_a_split_that_cannot_be_right_is_refused(wrong, cause, on, clerk, as_user):
    renumber(clerk, [FARM], lots(1, 2))
    entry = PLAT | {"parents": lot(1), "successors": lot(3), "outlots": "", "on": "3/1/2027"}
    assert cause in text(preview(as_user(clerk), reverse("renumber"), entry | wrong))
    assert Parcel.objects.count() == 3


def test_undoing_a_split_puts_everything_back_and_leaves_a_trace(permit, clerk, as_user):
    sell(FARM, clerk, "Example Homes")
    renumber(clerk, [FARM], lots(1, 30))
    client, url = as_user(clerk), reverse("undo_renumbering", args=[Renumbering.objects.get().pk])
    submit(client, url, {"reason": "Wrong farm."})
    assert shares(permit) == {FARM: 1}
    assert [(p.number, p.retired_on) for p in Parcel.objects.all()] == [(FARM, None)]
    assert owner_of(parcel(FARM)).name == "Example Homes"
    assert not Case.objects.matching(lot(1)).exists()
    assert "Wrong farm." in permit.history.last().summary
    assert "already been undone" in text(client.get(url, follow=True))


@pytest.mark.parametrize(
    "since", ["later change", "as the owner", "been put on", "changed", "Costs"]
)
def test_a_split_that_has_been_built_on_cannot_be_undone(since, permit, clerk, applicant):
    renumber(clerk, [FARM], lots(1, 3))
    split = Renumbering.objects.get()
    if since == "later change":
        renumber(clerk, [lot(1)], [lot(4)])
    elif since == "as the owner":
        sell(lot(1), clerk, "Robin Buyer")
    elif since == "been put on":
        builders.filed(applicant, parcel_numbers=[lot(1)])
    elif since == "changed":
        change_parcels(permit, clerk, parcels=typed([lot(1)]), reason="Only this lot.")
    else:
        with acting_on(permit, clerk) as act:
            costs = [Cost("labor", "Mowing", Decimal(90))]
            account_for(act, "", description="Mowed", finished_on=act.today, costs=costs)
    with pytest.raises(Refused, match=since):
        renumbering.undo(split, clerk, reason="Slip.")


def test_two_splits_of_one_parcel_at_once_retire_it_once(transactional_db, permit, clerk):
    results = at_once(
        lambda: renumber(clerk, [FARM], lots(1, 2)), lambda: renumber(clerk, [FARM], lots(3, 4))
    )
    assert sum(isinstance(result, Refused) for result in results) == 1
    assert numbers(permit) in (lots(1, 2), lots(3, 4))
    assert Parcel.objects.count() == 3


def test_an_answer_after_a_split_keeps_the_new_lots(under_review, applicant, reviewer, clerk):
    parent = under_review.parcels.get()
    lots = [parent, Parcel(number="59024000002")]
    renumbering.renumber(
        clerk, parents=[parent], successors=lots, on=date(2027, 3, 1), instrument="CSM"
    )
    builders.request_information(under_review, reviewer)
    builders.answer(under_review, applicant)
    assert under_review.parcels.count() == 2
