from concurrent.futures import ThreadPoolExecutor
from datetime import date
from threading import Barrier

import pytest
from allauth.account.models import EmailAddress
from django.contrib.auth import get_user
from django.core.exceptions import PermissionDenied
from django.db import connections
from django.urls import reverse

from casework.notices.models import Email
from casework.people import invitations, roles
from casework.people.models import STAFF, Designation, Role, StaffInvitation, User
from casework.refusals import Refused
from casework.town.models import SettingsChange
from tests import builders
from tests.pages import carried, text

NEWCOMER = {"name": "Nia Sample", "password": "four unrelated words"}


@pytest.fixture
def office(on, director, as_user):
    return as_user(director)


def invite(director, email="nia@example.org", offered=(Role.CLERK,)):
    invitations.invite(director, email=email, roles=offered)
    return invitations.link_to(StaffInvitation.objects.latest("pk"))


def designate(director, designee, first=1, last=12):
    dates = {"starts_on": date(2027, 3, first), "ends_on": date(2027, 3, last)}
    roles.name_designee(director, designee=designee, **dates)


def test_invitation_is_mailed_once_and_its_link_shown_to_the_director(office):
    url = reverse("invite_staff")
    typed = carried(office.get(url)) | {"email": "Nia@Example.org", "roles": ["zoning_board"]}
    office.post(url, typed)
    page = text(office.post(url, typed, follow=True))

    link, email = invitations.link_to(StaffInvitation.objects.get()), Email.objects.get()
    assert email.to == "nia@example.org"
    for words in (page, email.body):
        assert link in words
        assert "Board of Zoning Appeals member" in words


@pytest.mark.parametrize(
    ("email", "offered", "why"),
    [
        ("nia@example.org", [], "at least one role"),
        ("nia@example.org", [Role.APPLICANT], "roles in the list"),
        ("Director@example.org", [Role.CLERK], "already has a role"),
    ],
)
def test_invitation_gives_a_role_to_someone_without_one(director, email, offered, why):
    with pytest.raises(Refused, match=why):
        invite(director, email, offered)


def test_newcomer_is_signed_in_with_a_verified_address_and_the_roles(client, director):
    link = invite(director, offered=[Role.CLERK, Role.REVIEWER])
    assert client.post(link, NEWCOMER, follow=True).redirect_chain[-1][0] == "/staff/"
    nia = get_user(client)
    assert (nia.name, nia.roles()) == ("Nia Sample", {Role.CLERK, Role.REVIEWER})
    assert EmailAddress.objects.get(user=nia).verified
    assert client.post(link, NEWCOMER).status_code == 302
    assert SettingsChange.objects.filter(made_by=nia).count() == 1


def test_board_member_lands_on_an_ordinary_page(client, director):
    page = client.post(invite(director, offered=[Role.TOWN_BOARD]), NEWCOMER, follow=True)
    assert "joined as Town Board member" in text(page)
    assert client.get("/staff/").status_code == 403


def test_weak_password_does_not_spend_the_invitation(client, director):
    link = invite(director)
    assert "too common" in text(client.post(link, NEWCOMER | {"password": "password123"}))
    assert client.post(link, NEWCOMER).status_code == 302


@pytest.mark.parametrize("end", ["canceled", "expired", "replaced", "sender removed"])
def test_invitation_that_has_ended_gives_no_role(on, client, office, director, end):
    link = invite(director)
    if end == "canceled":
        office.post(reverse("cancel_staff_invitation", args=[StaffInvitation.objects.get().pk]))
    elif end == "expired":
        on("2027-03-16")
    elif end == "replaced":
        invite(director)
    else:
        roles.set_roles(builders.person("successor", Role.DIRECTOR), director, roles=[])
    assert "no longer open" in text(client.post(link, NEWCOMER))
    assert not User.objects.filter(email="nia@example.org").exists()


def test_existing_account_must_sign_in_to_accept(client, director, applicant, neighbor, as_user):
    link = invite(director, applicant.email)
    assert "Sign in with it to accept" in text(client.post(link, NEWCOMER))
    assert "Sign in with that address" in text(as_user(neighbor).post(link, follow=True))
    applicant.refresh_from_db()
    assert applicant.check_password(builders.PASSWORD)
    assert not applicant.roles() | neighbor.roles()

    as_user(applicant).post(link)
    assert applicant.roles() == {Role.CLERK}


def test_password_of_an_unverified_account_does_not_inherit_the_role(client, director, as_user):
    earlier = {"name": "Stranger", "email": "nia@example.org", "password1": builders.PASSWORD}
    client.post(reverse("account_signup"), earlier)
    stranger = as_user(User.objects.get(name="Stranger"))
    link = invite(director)
    stranger.post(link)
    assert not User.objects.get(name="Stranger").roles()

    client.post(link, NEWCOMER)
    nia = get_user(client)
    assert (nia.name, nia.roles()) == ("Nia Sample", {Role.CLERK})
    assert not nia.check_password(builders.PASSWORD)
    assert stranger.get("/staff/").status_code == 302


def test_roles_are_changed_once_and_can_all_be_removed(office, clerk):
    url = reverse("change_roles", args=[clerk.pk])
    for _ in range(2):
        office.post(url, {"roles": ["reviewer"]})
    assert clerk.roles() == {Role.REVIEWER}
    assert "was Clerk, and is now Reviewer" in SettingsChange.objects.get().summary
    office.post(url, {"roles": ["reviewer"], "remove": ""})
    assert not clerk.roles()


def test_first_role_comes_only_by_invitation(director, applicant):
    with pytest.raises(Refused, match="invitation"):
        roles.set_roles(director, applicant, roles=[Role.CLERK])


def test_last_active_director_cannot_be_removed(office, director, reviewer):
    designate(director, reviewer)
    User.objects.filter(pk=builders.person("retired", Role.DIRECTOR).pk).update(is_active=False)
    page = office.post(reverse("change_roles", args=[director.pk]), {"roles": ["clerk"]})
    assert "is the only Director of Public Works" in text(page)
    assert director.roles() == {Role.DIRECTOR}


def test_director_who_steps_down_is_taken_to_a_page_they_may_see(office, director):
    builders.person("successor", Role.DIRECTOR)
    page = office.post(reverse("change_roles", args=[director.pk]), {"remove": ""}, follow=True)
    assert (page.status_code, director.roles()) == (200, set())


@pytest.mark.parametrize("removes", ["themselves", "each other"])
def test_two_simultaneous_removals_leave_one_director(transactional_db, removes):
    pair = [builders.person(name, Role.DIRECTOR) for name in ("first", "second")]
    together = Barrier(2)

    def remove(actor, person):
        together.wait()
        try:
            roles.set_roles(actor, person, roles=[])
        except (Refused, PermissionDenied):
            return False
        finally:
            connections.close_all()
        return True

    with ThreadPoolExecutor(2) as pool:
        done = list(pool.map(remove, pair, pair if removes == "themselves" else pair[::-1]))
    assert sorted(done) == [False, True]
    assert roles.holders(Role.DIRECTOR).count() == 1


def test_designee_decides_from_the_first_day_through_the_last(on, office, clerk):
    url = reverse("name_designee")
    typed = {"designee": clerk.pk, "starts_on": "3/8/27", "ends_on": "3/12/27"}
    typed |= carried(office.get(url))
    assert [office.post(url, typed).status_code for _ in range(2)] == [302, 302]
    assert Designation.objects.count() == 1
    for day, decides in [(7, False), (8, True), (12, True), (13, False)]:
        on(date(2027, 3, day))
        assert (clerk.powers() == STAFF) is decides


@pytest.mark.parametrize(
    ("first", "last", "why"), [(1, 3, "past"), (20, 19, "before the first"), (12, 15, "already")]
)
def test_designation_needs_dates_that_make_sense(on, director, clerk, first, last, why):
    designate(director, clerk)
    on("2027-03-02")
    with pytest.raises(Refused, match=why):
        designate(director, clerk, first, last)


def test_designee_must_be_on_the_staff(on, director):
    with pytest.raises(Refused, match="reviewer or a clerk"):
        designate(director, builders.person("member", Role.TOWN_BOARD))


def test_revoked_designee_stops_at_once(office, director, clerk):
    designate(director, clerk)
    office.post(reverse("revoke_designation", args=[Designation.objects.get().pk]))
    assert clerk.powers() == {Role.CLERK}


def test_leaving_the_staff_ends_present_and_future_designations(on, director, clerk):
    designate(director, clerk)
    designate(director, clerk, 20, 25)
    roles.set_roles(director, clerk, roles=[Role.REVIEWER])
    assert clerk.powers() == STAFF
    roles.set_roles(director, clerk, roles=[Role.TOWN_BOARD])
    assert not clerk.powers()
    assert not Designation.objects.filter(revoked_at=None).exists()
