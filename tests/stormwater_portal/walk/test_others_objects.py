"""Addresses put together from the parts of two that are each good."""

from itertools import cycle

import pytest

from casework.people.models import Role
from idde.outfalls.models import Screening
from tests.idde.outfalls import steps as outfalls
from tests.stormwater_portal.who_may import STAFF

# Routes that name something inside a case, and which of the neighbor's cases to look for it in.
INSIDE_A_CASE = {
    "reviewed": "document letter letter_pdf remove_party cancel_case_invitation edit_comment",
    "draft": "practice remove_practice attachment remove_attachment",
    "discharge": "referral_letter referral_packet assessment_resolution",
}
REMOVALS = {"remove_practice", "remove_attachment"}
INSIDE_SOMETHING_ELSE = {"screening_photo", "board_member"}
# Their second part counts within the first, or is a word, and so can name nothing of another's.
RELATIVE = {
    *("submittal", "submittal_zip", "submittal_plan", "submittal_compliance", "compliance_pdf"),
    *("judge", "tax_roll_batch", "import_template", "annual_report_line"),
}
BY_SECRET = {"join_case", "join_staff", "answer_by_link", "follow_report", "calendar_feed"}
PUBLIC_RECORD = {
    "register_practice",
    "board_docket",
    "meeting",
    "meeting_agenda",
    "appeal_decision",
}


def test_every_route_that_takes_an_object_is_accounted_for(town):
    """The walk of roles shows that the rest refuse the neighbor, whose objects they are not."""
    every = town.addresses.values()
    in_a_case = set(" ".join(INSIDE_A_CASE.values()).split())
    nested = {each.name for each in every if len(each.given) > 1}
    assert nested == in_a_case | INSIDE_SOMETHING_ELSE | RELATIVE
    open_to_strangers = {each.name for each in every if each.given and "neighbor" in each.admits}
    assert open_to_strangers == BY_SECRET | PUBLIC_RECORD


@pytest.mark.parametrize("case", INSIDE_A_CASE)
def test_a_part_of_one_case_is_not_found_under_another(town, knock, case):
    for name in INSIDE_A_CASE[case].split():
        address = town.addresses[name]
        crossed = address.url(uuid=town.neighbors[case].uuid)
        for role in sorted(address.admits):
            asking = "neighbor" if role == "applicant" else role
            # What was removed by an earlier click is no fault, and gets the same answer.
            gone = {302} if name in REMOVALS else {404}
            answers = [knock(asking, crossed), knock(asking, crossed, {})]
            assert {answer.status for answer in answers} - {405} == gone, (name, role)
            writes = [sql for answer in answers for sql in answer.writes]
            assert not writes or name in REMOVALS, (name, role)


def test_removing_a_part_under_another_case_leaves_it_where_it_is(town, as_user):
    for name in REMOVALS:
        crossed = town.addresses[name].url(uuid=town.neighbors["draft"].uuid)
        as_user(town.people["neighbor"]).post(crossed)
    for draft in (town.cases["draft"], town.neighbors["draft"]):
        copy = draft.submittals.get()
        assert (copy.practices.count(), copy.attachments.count()) == (1, 1)


def test_a_photo_is_not_found_under_another_screening(town, knock):
    reviewer = town.people["reviewer"]
    outfalls.screened(outfalls.outfall(reviewer, "PR-015"), reviewer)
    crossed = town.addresses["screening_photo"].url(pk=Screening.objects.latest("pk").pk)
    assert {knock(role, crossed).status for role in STAFF} == {404}


def test_a_member_is_not_found_on_another_board(town, knock):
    crossed = town.addresses["board_member"].url(role=Role.TOWN_BOARD)
    assert knock("clerk", crossed).status == knock("clerk", crossed, {}).status == 404


def test_a_secret_that_is_wrong_or_for_something_else_opens_nothing(town, knock):
    secrets = {name: town.addresses[name].given["token"] for name in BY_SECRET}
    for name, own in secrets.items():
        others = [other for other in secrets.values() if other != own and "." not in other]
        for token in (own[:-1], own.swapcase(), *others):
            url = town.addresses[name].url(token=token)
            for answer in (knock("visitor", url), knock("neighbor", url, {})):
                assert answer.is_refusal, (name, answer)


def test_the_register_shows_no_case_but_a_practice(town, knock):
    for case in town.cases.values():
        if case.number and case.kind != "practice":
            url = town.addresses["register_practice"].url(number=case.number)
            assert knock("visitor", url).status == 404


def test_a_stranger_can_appeal_no_decision_on_a_discharge(town, knock):
    url = town.addresses["appeal_decision"].url(pk=town.cases["discharge"].decisions.first().pk)
    assert knock("neighbor", url).status == knock("neighbor", url, {}).status == 404


def test_a_page_of_one_kind_of_case_answers_for_another_without_a_crash(town, knock):
    by_kind = {case.kind: case for name, case in town.cases.items() if name != "draft"}
    pages = [each for each in town.addresses.values() if each.is_of_a_case and not each.is_an_act]
    for address, case in zip(pages, cycle(by_kind.values())):
        role = "applicant" if "applicant" in address.admits else "director"
        assert knock(role, address.url(uuid=case.uuid)).status in {200, 302, 403, 404, 405}
    permit = town.cases["permit"].uuid
    assert knock("applicant", town.addresses["tasks"].url(uuid=permit)).status == 404
