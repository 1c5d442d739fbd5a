"""What the table of roles cannot show: drafts, other kinds of case, and others' rows in a form."""

import gc
from contextlib import suppress

import pytest
from django import forms
from django.core.exceptions import EmptyResultSet, PermissionDenied

from casework import registry
from casework.acts import OfficialAct
from idde.outfalls import actions as screenings
from idde.reports.models import Report
from tests.filling import filled
from tests.stormwater_portal.walk.foreign import foreign_values, is_refused_as_foreign
from tests.stormwater_portal.who_may import DECIDERS, REVIEWERS, SIGNED_IN

WITHOUT_A_PAGE_OF_THEIR_OWN = {screenings.tie: REVIEWERS, screenings.untie: REVIEWERS}
# Choices among other cases, which staff alone make.
SHARED = {
    ("appeal-match", "decision"),
    ("facility-details", "permit"),
    ("spill-record", "establishment"),
    ("spill-correct", "establishment"),
}


@pytest.fixture
def acts(town):
    return [each for each in town.addresses.values() if each.is_an_act]


def someone_who_may(address):
    return "director" if "director" in address.admits else "applicant"


def case_at(town, address):
    return next(case for case in town.cases.values() if case.uuid == address.given["uuid"])


def test_every_act_has_a_route_in_the_walk(acts):
    declared = {each for each in gc.get_objects() if type(each) is OfficialAct}
    ours = {act for act in declared if not act.__module__.startswith("tests.")}
    assert ours - {each.page.act for each in acts} == set(WITHOUT_A_PAGE_OF_THEIR_OWN)


def test_an_act_with_no_page_of_its_own_checks_its_actor(town):
    for act, admits in WITHOUT_A_PAGE_OF_THEIR_OWN.items():
        for role in SIGNED_IN - admits:
            with pytest.raises(PermissionDenied):
                act(town.cases["discharge"].reread(), town.people[role])


def test_a_reviewer_cannot_send_what_they_may_only_draft(town, knock, acts):
    drafted = [each for each in acts if each.page.draftable]
    sent = set()
    for address in drafted:
        assert address.admits == DECIDERS | {"reviewer"}
        with pytest.raises(PermissionDenied):
            address.page.act(case_at(town, address).reread(), town.people["reviewer"])
        for form in knock("reviewer", address.url()).forms:
            answer = knock("reviewer", address.url(), filled(form) | {"step": "confirm"})
            assert not [sql for sql in answer.writes if "documents_upload" not in sql], address.name
            if answer.status == 403:
                sent.add(address.name)
    assert sent >= {"approve", "disapprove"}


def test_no_act_is_done_to_a_case_of_another_kind(town, knock, acts):
    by_kind = {case.kind: case for name, case in town.cases.items() if name != "draft"}
    assert set(by_kind) == set(registry.ACT_PAGES)
    for turn, address in enumerate(acts):
        if wrong := [kind for kind in by_kind if address.page not in registry.ACT_PAGES[kind]]:
            url = address.url(uuid=by_kind[wrong[turn % len(wrong)]].uuid)
            assert knock(someone_who_may(address), url, {}).is_refusal, address.name


def test_a_form_takes_no_row_and_no_file_of_someone_elses(town, knock, acts):
    tried, shared = set(), set()
    for address in acts:
        role, url = someone_who_may(address), address.url()
        if address.name == "report-correct":  # It has a form only on a discharge that was reported.
            url = address.url(uuid=Report.objects.get().discharge.uuid)
        form = knock(role, url, {"step": "edit"}).forms[0]
        if foreign := dict(foreign_values(form, town.people["neighbor"])):
            answer = knock(role, url, dict(foreign.values()) | {"step": "confirm"})
            assert not answer.writes, address.name
            for name in foreign:
                assert is_refused_as_foreign(answer.forms[0], name), (address.name, name)
                tried.add((address.name, name))
        shared |= {(address.name, name) for name in offered_on_every_case(form)}
    assert tried >= {("seal", "document"), ("refund", "payment"), ("message", "uploads")}
    assert shared == SHARED


def offered_on_every_case(form):
    """Read from the query, so that it holds for rows of which the scene has none."""
    for name, field in form.fields.items():
        if isinstance(field, forms.ModelChoiceField):
            with suppress(EmptyResultSet):
                if form.case.pk not in field.queryset.query.sql_with_params()[1]:
                    yield name
