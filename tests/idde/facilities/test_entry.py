"""Refusals and warrants, and the step to an investigation."""

from datetime import date

import pytest
from django.core.exceptions import PermissionDenied

from casework.cases.succession import Successor
from casework.records.contents import Version, chapter_of
from casework.refusals import Refused
from idde.facilities.actions import correcting, entering, escalating, registering
from tests import builders
from tests.idde.facilities.steps import FOUNDRY, failed, listed, refused, required
from tests.pages import post_act, text

TODAY = date(2027, 3, 1)
SOUGHT = {"grounds": ["violation"], "showing": "Nora Neighbor saw it.", "court": "Circuit Court"}


@pytest.fixture
def facility(on, reviewer, applicant):
    return listed(reviewer, applicant, entry_arrangements="Gate code 4471")


def all_that_is_shown(case, client):
    record = "".join(part.title + part.html for part in chapter_of(case).parts)
    return text(client.get(case.get_absolute_url())) + record


def test_a_warrant_needs_a_refusal_and_the_director(facility, director, reviewer):
    delay = refused(facility, reviewer, "delayed")
    assert not entering.seek_warrant.when(facility)
    refusal = refused(facility, reviewer)
    with pytest.raises(Refused, match="only after access was refused"):
        entering.seek_warrant(facility, director, refusal=delay, on=TODAY, **SOUGHT)
    with pytest.raises(Refused, match="February 28, 2027 is before"):
        entering.seek_warrant(facility, director, refusal=refusal, on=date(2027, 2, 28), **SOUGHT)
    with pytest.raises(PermissionDenied):
        entering.seek_warrant(facility, reviewer, refusal=refusal, on=TODAY, **SOUGHT)
    entering.seek_warrant(facility, director, refusal=refusal, on=TODAY, **SOUGHT)
    with pytest.raises(Refused, match="Strike the warrant first"):
        correcting.strike(facility, reviewer, entry=refusal.as_entry().key, reason="Wrong.")
    assert escalating.unattended(facility) == [delay]
    entering.record_ruling(
        facility, director, warrant=facility.warrants.get(), issued=False, on=TODAY
    )
    assert not entering.record_execution.when(facility)
    assert refusal in escalating.unattended(facility)


def test_the_operator_learns_of_a_warrant_only_when_it_is_executed(
    facility, director, applicant, as_user
):
    refusal, affidavit = refused(facility, director), builders.upload(director, "affidavit.pdf")
    entering.seek_warrant(
        facility, director, refusal=refusal, on=TODAY, uploads=[affidavit], **SOUGHT
    )
    warrant, operator = facility.warrants.get(), as_user(applicant)
    entering.record_ruling(facility, director, warrant=warrant, issued=True, on=TODAY)
    assert "warrant" not in all_that_is_shown(facility, operator).lower()

    entering.record_execution(facility, director, warrant=warrant, on=TODAY, execution="Served.")
    shown = all_that_is_shown(facility, operator)
    assert "Executed on Mar 1, 2027" in shown
    assert not any(secret in shown for secret in ("Nora", "4471", "affidavit"))
    assert "Nora" in chapter_of(facility, Version.ATTORNEY).parts[1].html


@pytest.mark.parametrize(
    ("step", "words"), [(failed, "Coolant runs"), (refused, "open the yard"), (required, "scrap")]
)
def test_one_step_opens_an_investigation_that_the_operator_cannot_see(
    on, facility, reviewer, applicant, as_user, step, words
):
    ground = step(facility, reviewer)
    on("2027-06-02")
    staff, operator = as_user(reviewer), as_user(applicant)
    done = post_act(staff, facility, "facility-investigate", {"ground": ground.as_entry().key})
    ground.refresh_from_db()
    discharge = ground.discharge
    assert words in text(staff.get(done.url))
    assert (discharge.addressee.name, discharge.account) == (FOUNDRY["name"], applicant)
    assert list(discharge.parcels.all()) == list(facility.parcels.all())
    assert escalating.grounds(facility) == []
    assert operator.get(done.url).status_code == 404
    shown = all_that_is_shown(facility, operator)
    assert discharge.number not in shown
    assert "investigation" not in shown.lower()


def test_a_new_operator_or_address_shuts_the_old_account_out(facility, clerk, applicant, neighbor):
    mended = Successor(**FOUNDRY, email=neighbor.email, takes_email=True)
    registering.correct_operator(facility, clerk, successor=mended, same=True, reason="Typo.")
    assert (bool(facility.roles_of(applicant)), bool(facility.roles_of(neighbor))) == (False, True)
    buyer = Successor(name="Buyer Example", address="1 Sale Street")
    registering.correct_operator(facility, clerk, successor=buyer, same=False, reason="Sold.")
    assert (facility.roles_of(neighbor), facility.by_mail) == (frozenset(), True)
