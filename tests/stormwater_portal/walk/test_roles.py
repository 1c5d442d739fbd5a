"""Every route, as every role, against a table of who may use it."""

from math import ceil

import pytest
from django.contrib.auth.models import Group
from django.http import HttpResponse
from django.urls import path
from django.utils import timezone

from casework.cases.models import Party
from casework.people.models import Role
from stormwater_portal import urls
from tests.filling import filled
from tests.stormwater_portal.who_may import ADMITS, EVERYONE

PARTS = 6


def faults(knock, address, admits, roles=EVERYONE):
    """One way in is enough, but a refusal must hold for a filled-in form too, and write nothing.

    An act's page makes its one check before it looks at the method. So one role of those that it
    admits fetches the form, the others only ask, and all that it refuses post the form.
    """
    url, typed = address.url(), {"step": "draft"}
    for turn, role in enumerate(sorted(admits & roles)):
        only_asks = address.is_an_act and (turn or roles <= admits)
        answer = knock(role, url, method="OPTIONS" if only_asks else "GET")
        for form in [] if turn else answer.forms:
            typed |= filled(form)
        if answer.status == 405:
            answer = knock(role, url, typed)
        if not answer.admitted:
            yield f"{address.name} keeps out the {role}: {answer.status}"
    for turn, role in enumerate(sorted(roles - admits)):
        for data in [typed] if address.is_an_act and turn else [None, typed]:
            if not (answer := knock(role, url, data)).is_refusal:
                yield f"{address.name} lets in the {role}: {answer}"


def test_the_table_names_no_route_that_is_gone(town):
    """One that it lacks has no address, and stops every test here."""
    assert set(ADMITS) <= set(town.addresses)


@pytest.mark.parametrize("part", range(PARTS))
def test_every_url_admits_exactly_the_roles_that_it_should(town, knock, part):
    size = ceil(len(town.addresses) / PARTS)
    some = list(town.addresses.values())[part * size : (part + 1) * size]
    assert not [fault for each in some for fault in faults(knock, each, each.admits)]


def test_a_director_is_only_a_party_on_a_case_of_their_own(town, knock):
    town.people["applicant"].groups.add(Group.objects.get(name=Role.DIRECTOR))
    own = [each for each in town.addresses.values() if each.is_of_a_case or "/items/" in each.route]
    assert not [fault for each in own for fault in faults(knock, each, each.admits, {"applicant"})]


def test_a_former_party_is_a_stranger(town, knock):
    Party.objects.filter(user=town.people["applicant"]).update(until=timezone.localdate())
    once = [
        each for each in town.addresses.values() if each.is_of_a_case or each.name == "api_case"
    ]
    assert not [fault for each in once for fault in faults(knock, each, set(), {"applicant"})]


urlpatterns = [*urls.urlpatterns, path("forgotten/", lambda request: HttpResponse("Secrets"))]


@pytest.mark.urls(__name__)
def test_a_view_that_grants_nothing_admits_nobody(town, as_user):
    assert as_user(town.people["director"]).get("/forgotten/").status_code == 403
