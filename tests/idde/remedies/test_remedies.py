from datetime import date
from io import BytesIO

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse
from pypdf import PdfReader

from casework.notices import pdf
from casework.records.contents import Version, chapter_of
from casework.refusals import Refused
from idde.remedies.actions import compensating, corrections, referring
from idde.remedies.models import MunicipalCitation
from tests.idde import steps
from tests.idde.access.steps import close
from tests.idde.remedies.steps import cite, impose, refer
from tests.packets import bound
from tests.pages import post_act, text

DUE = date(2027, 3, 31)


@pytest.fixture
def discharge(on, director, applicant):
    return steps.confirmed(director, applicant)


def test_a_compensatory_action_says_what_it_is_in_lieu_of(discharge, director, reviewer):
    with pytest.raises(Refused, match="in lieu of"):
        impose(discharge, director, forgone=[])
    with pytest.raises(PermissionDenied):
        impose(discharge, reviewer)
    assert "In lieu of a money penalty or prosecution" in impose(discharge, director).letter.html


def test_a_compensatory_action_fails_only_after_its_last_day(discharge, on, director):
    action = impose(discharge, director, due_on=DUE)
    on("2027-03-31 23:59")
    with pytest.raises(Refused):
        compensating.record_failure(discharge, director, action=action, remarks="None done.")
    assert "in lieu of prosecution" in refer(discharge, director, "prosecution").warnings[0]

    on("2027-04-01 00:01")
    compensating.record_failure(discharge, director, action=action, remarks="None done.")
    assert not cite(discharge, director).warnings


def test_only_the_director_accepts_an_action_done_late(discharge, on, director, reviewer):
    action = impose(discharge, director, due_on=DUE)
    on("2027-04-01")
    done = {"action": action, "remarks": "All 20."}
    with pytest.raises(Refused, match="only the Director"):
        compensating.accept(discharge, reviewer, on=date(2027, 4, 1), **done)
    compensating.accept(discharge, reviewer, on=DUE, **done)
    assert discharge.compensations.get().deadline.status == "met"

    corrections.strike(discharge, director, entry=f"outcome-{action.pk}", reason="Wrong case.")
    assert discharge.compensations.owed().get().deadline.status == "lapsed"


def test_nobody_fails_an_action_whose_letter_was_never_mailed(on, director):
    discharge = steps.confirmed(director)
    action = impose(discharge, director, due_on=DUE)
    on("2027-04-01")
    with pytest.raises(Refused, match="had not been sent"):
        compensating.record_failure(discharge, director, action=action, remarks="None done.")


@pytest.mark.parametrize(("outcome", "is_owed"), [("eliminated", True), ("unfounded", False)])
def test_an_action_outlasts_a_case_only_if_there_was_a_violation(
    discharge, director, outcome, is_owed
):
    impose(discharge, director)
    close(discharge, director, outcome)
    assert compensating.is_owed(discharge) == is_owed
    assert referring.refer.when(discharge) == is_owed


def test_a_referral_is_for_staff_alone(discharge, director, applicant, as_user):
    impose(discharge, director, forgone=["fine"])
    refer(discharge, director, "injunction", "nuisance")
    referral = discharge.attorney_referrals.get()
    assert (
        "an injunction (§ 266-31) and a civil action to abate a nuisance (§ 266-32)"
        in referral.html
    )

    party = as_user(applicant)
    assert "referral" not in text(party.get(discharge.get_absolute_url())).lower()
    for name in ("referral_letter", "referral_packet"):
        assert party.get(reverse(name, args=[discharge.uuid, referral.pk])).status_code == 404
    for version, holds_it in ((Version.PUBLIC, False), (Version.ATTORNEY, True)):
        html = " ".join(part.html for part in chapter_of(discharge, version).parts)
        assert ("under the court" in html) == holds_it


@pytest.mark.skipif(not pdf.available(), reason="Pango is not installed")
def test_the_packet_puts_the_whole_record_behind_the_letter(discharge, director, as_user):
    refer(discharge, director)
    url = reverse("referral_packet", args=[discharge.uuid, discharge.attorney_referrals.get().pk])
    pages = PdfReader(BytesIO(bound(as_user(director), url))).pages
    assert "I ask you to seek" in pages[1].extract_text()
    assert "Summary and history" in pages[0].extract_text()


def test_a_citation_is_counted_once_and_not_when_struck(discharge, director, clerk):
    cite(discharge, clerk)
    with pytest.raises(Refused, match="already recorded"):
        cite(discharge, clerk, "ex-1001")
    citation = discharge.municipal_citations.get()
    corrections.strike(discharge, director, entry=f"citation-{citation.pk}", reason="Wrong date.")
    cite(discharge, clerk)
    assert MunicipalCitation.objects.standing().count() == 1


def test_each_remedy_runs_its_course_through_its_pages(discharge, on, director, as_user):
    staff = as_user(director)

    def do(slug, **answers):
        assert post_act(staff, discharge, slug, answers).status_code == 302, slug

    imposed = {"task": "another", "terms": "Two rows.", "due_on": "3/2/2027", "forgone": "fine"}
    assert "Say what they must do" in text(post_act(staff, discharge, "remedy-impose", imposed))
    do("remedy-impose", **imposed, other_task="Plant a buffer")
    action = discharge.compensations.get().pk
    do("remedy-time", action=action, due_on="4/30/2027", reason="The ground is frozen.")
    do("remedy-done", action=action, on="3/1/2027", remarks="Planted.")
    do("remedy-refer", proceedings="injunction", referred_on="3/1/2027", terms="Cap it.")
    step = {
        "referral": discharge.attorney_referrals.get().pk,
        "dated": "3/1/2027",
        "remarks": "So.",
    }
    do("remedy-outcome", **step, kind="preliminary")
    assert discharge.attorney_referrals.pending().exists()
    do("remedy-outcome", **step, kind="settled")
    assert not discharge.attorney_referrals.pending().exists()
    do("remedy-citation", number="7", issued_on="3/1/2027", issued_by="Al", section="§ 266-22")
    citation = discharge.municipal_citations.get().pk
    do("remedy-disposition", citation=citation, on="3/1/2027", disposition="Paid.")
    do("remedy-strike", entry=f"disposition-{citation}", reason="It was not.")

    page = text(staff.get(discharge.get_absolute_url()))
    assert "Plant a buffer Done" in page
    assert "Referral to the Municipal Attorney Settled" in page
    assert "Record how it was disposed of" in page
