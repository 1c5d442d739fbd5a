from datetime import date

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from casework import registry
from casework.acts import acting_on
from casework.cases import succession
from casework.land import owners, renumbering
from casework.land.owners import owner_of
from casework.parcels.models import Parcel
from casework.refusals import Refused
from tests import builders
from tests.casework.land.plats import FARM, buyer, confirm, lots, parcel, preview, sell, submit
from tests.pages import carried, text

pytestmark = pytest.mark.usefixtures("duties_follow")

SALE = {"name": "Robin Buyer", "address": "9 Sample Lane", "on": "3/5/2027", "deed": "2100001"}


@pytest.fixture
def owned(permit, clerk, on):
    sell(FARM, clerk, "Pat Example", on=date(1998, 6, 1))
    on("2027-03-10")
    return permit


def test_the_first_owner_is_only_a_record_unless_it_is_a_sale(permit, clerk):
    assert not sell(FARM, clerk, "Lee Landlord").notices
    assert permit.addressee.name == "Pat Example"
    owners.strike_owner(owner_of(parcel(FARM)), clerk, reason="It was a sale.")
    sell(FARM, clerk, "Lee Landlord", sold=True)
    assert permit.addressee.name == "Lee Landlord"


def test_the_record_says_who_owned_a_parcel_on_any_day(owned, clerk):
    sell(FARM, clerk, "Robin Buyer", on=date(2027, 3, 5))
    days = (date(1998, 5, 31), date(2027, 3, 4), date(2027, 3, 5), None)
    found = [owner_of(parcel(FARM), day) for day in days]
    assert [o and o.name for o in found] == [None, "Pat Example", "Robin Buyer", "Robin Buyer"]


def test_a_sale_is_previewed_and_a_double_click_does_not_repeat_it(owned, clerk, as_user):
    client, url = as_user(clerk), reverse("record_owner", args=[parcel(FARM).pk])
    previewed = preview(client, url, SALE)
    assert f"Robin Buyer becomes responsible for permit {owned.number}" in text(previewed)
    assert "Your duties" in text(previewed)
    assert owner_of(parcel(FARM)).name == owned.addressee.name == "Pat Example"
    assert 'value="Robin Buyer"' in client.post(url, carried(previewed) | {"step": "edit"}).text

    assert [confirm(client, url, previewed).status_code for _ in "12"] == [302, 302]
    assert (owned.addressee.name, owned.addressee.since) == ("Robin Buyer", date(2027, 3, 5))
    assert owned.notices.filter(title="Your duties").count() == 1
    page = text(client.get(parcel(FARM).get_absolute_url()))
    assert "From March 5, 2027 · deed 2100001" in page
    assert "From June 1, 1998 to March 5, 2027" in page


def test_a_preview_that_has_gone_stale_is_shown_again(owned, clerk, as_user):
    client, url = as_user(clerk), reverse("record_owner", args=[parcel(FARM).pk])
    previewed = preview(client, url, SALE)
    sell(FARM, clerk, "Quick Buyer", on=date(2027, 3, 2))
    assert "The record changed while you were reading" in text(confirm(client, url, previewed))
    assert owner_of(parcel(FARM)).name == "Quick Buyer"


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"on": "3/11/2027"}, "is in the future"),
        ({"on": "1/1/1990"}, "Pat Example became the owner later than that"),
        ({"on": "1/1/2027"}, "became responsible for"),
        ({"name": "pat  example"}, "already the owner of record"),
        ({"takes_email": "on"}, "Enter the address that they want letters e-mailed to"),
    ],
)
def test_a_refused_sale_changes_nothing(wrong, cause, owned, clerk, as_user):
    url = reverse("record_owner", args=[parcel(FARM).pk])
    assert cause in text(preview(as_user(clerk), url, SALE | wrong))
    assert [(o.name, o.until) for o in parcel(FARM).owners.all()] == [("Pat Example", None)]


def test_a_sale_reaches_every_case_or_none(owned, applicant, clerk, director, monkeypatch):
    second, reached = builders.permit(applicant, clerk, director), []

    def follow(case, act, *details):
        reached.append(case)
        if case == second:
            raise Refused("Not this one.")

    monkeypatch.setitem(registry.ON_NEW_OWNER, "permit", follow)
    with pytest.raises(Refused, match="Not this one"):
        sell(FARM, clerk, "Robin Buyer")
    assert reached == [owned, second]
    assert not owned.history.filter(code="land.sold").exists()


def test_a_correction_follows_the_sale_onto_the_case(owned, clerk, neighbor, as_user):
    sell(FARM, clerk, "Robin Byer", email=neighbor.email, takes_email=True)
    assert owned.roles_of(neighbor)
    url = reverse("correct_owner", args=[owner_of(parcel(FARM)).pk])
    submit(as_user(clerk), url, SALE | {"reason": "Misread the deed."})

    assert not owned.roles_of(neighbor)
    assert owned.reread().by_mail
    assert [(p.name, p.since, p.until) for p in owned.parties.leading()] == [
        ("Pat Example", date(2027, 3, 1), date(2027, 3, 5)),
        ("Robin Buyer", date(2027, 3, 5), None),
    ]
    assert owner_of(parcel(FARM), date(2027, 3, 6)).name == "Robin Buyer"
    page = text(as_user(clerk).get(parcel(FARM).get_absolute_url()))
    assert "Robin Byer" in page
    assert "Corrected: Misread the deed." in page


def test_a_deed_older_than_the_case_leaves_its_parties_in_order(owned, clerk):
    sell(FARM, clerk, "Robin Buyer")
    entry, old = owner_of(parcel(FARM)), date(2026, 3, 10)
    owners.correct_owner(entry, clerk, successor=entry.as_successor, on=old, reason="Wrong year.")
    assert owner_of(parcel(FARM)).since == old
    owners.strike_owner(owner_of(parcel(FARM)), clerk, reason="Wrong parcel.")
    opened = date(2027, 3, 1)
    tenures = [(party.since, party.until) for party in owned.parties.leading()]
    assert tenures == [(opened, None), (opened, opened)]


def test_striking_a_sale_gives_the_case_back_and_cancels_its_letter(
    owned, clerk, applicant, as_user
):
    sell(FARM, clerk, "Robin Buyer")
    assert not owned.roles_of(applicant)
    url = reverse("strike_owner", args=[owner_of(parcel(FARM)).pk])
    submit(as_user(clerk), url, {"reason": "Wrong parcel."})
    assert owner_of(parcel(FARM)).name == owned.addressee.name == "Pat Example"
    assert owned.roles_of(applicant)
    assert not owned.notices.to_mail().exists()
    assert owned.history.last().code == "land.owner_struck"


def test_a_sale_that_others_have_built_on_cannot_be_struck(owned, clerk):
    first = owner_of(parcel(FARM))
    sell(FARM, clerk, "Robin Buyer")
    with pytest.raises(Refused, match="Only the present owner"):
        owners.strike_owner(first, clerk, reason="No.")
    with acting_on(owned, clerk) as act:
        succession.pass_to(act, buyer("Example Builders"), act.today, "")
    with pytest.raises(Refused, match="has since passed"):
        owners.strike_owner(owner_of(parcel(FARM)), clerk, reason="No.")


def test_staff_neither_see_nor_move_their_own_case(on, clerk, director, reviewer, as_user):
    own = builders.permit(clerk, director, director)
    assert own.number not in text(as_user(clerk).get(parcel(FARM).get_absolute_url()))
    assert own.number in text(as_user(reviewer).get(parcel(FARM).get_absolute_url()))
    with pytest.raises(Refused, match="a colleague must enter this"):
        sell(FARM, clerk, "Robin Buyer", sold=True)
    with pytest.raises(PermissionDenied):
        sell(FARM, reviewer, "Robin Buyer")


def test_parcels_are_found_by_number_owner_or_address_a_page_at_a_time(
    owned, clerk, as_user, django_assert_max_num_queries
):
    Parcel.objects.bulk_create(Parcel(number=n, address="Example Court") for n in lots(1, 120))
    client = as_user(clerk)

    def found(**query):
        return [p.number for p in client.get(reverse("parcels"), query).context["page"]]

    assert found(q="59024-000001") == found(q="pat sample lane") == [FARM]
    with django_assert_max_num_queries(20):
        assert found(q="court", page=3) == lots(101, 120)


def test_a_parcel_is_added_once_and_removed_only_while_unused(owned, clerk, as_user):
    client, url = as_user(clerk), reverse("add_parcel")
    assert "check the box below" in text(client.post(url, {"number": "12-34"}))
    for _ in "12":
        client.post(url, {"number": "12-34", "unusual": "on"})
    client.post(reverse("parcel_address", args=[parcel("1234").pk]), {"address": "5 Sample Road"})
    assert parcel("1234").address == "5 Sample Road"
    for number in ("1234", FARM):
        client.post(reverse("remove_parcel", args=[parcel(number).pk]))
    assert [p.number for p in Parcel.objects.all()] == [FARM]


def test_a_plat_is_not_a_sale(on, clerk):
    whole, lot = Parcel(number="59024000500"), Parcel(number="59024000501")
    owners.record_owner(
        whole,
        clerk,
        successor=succession.Successor("Old Owner", "1 Farm Road"),
        on=date(1990, 5, 1),
    )
    renumbering.renumber(
        clerk, parents=[whole], successors=[lot], on=date(2027, 3, 1), instrument="Plat"
    )
    live = Parcel.objects.live()
    assert owners.buyer_of(live, date(2027, 1, 1)) is None
    assert owners.buyer_of(live, date(1990, 1, 1)).name == "Old Owner"
