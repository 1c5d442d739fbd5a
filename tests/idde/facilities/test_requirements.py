from datetime import date

import pytest
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from casework.acts import settle
from casework.deadlines import reminders
from casework.refusals import Refused
from idde.facilities.actions import (
    correcting,
    escalating,
    inspecting,
    registering,
    requiring,
    submitting,
)
from stormwater_portal.dashboard.agenda import Agenda
from tests import builders
from tests.idde.facilities.steps import failed, handed_in, listed, proven, required


@pytest.fixture
def facility(on, reviewer, applicant):
    return listed(reviewer, applicant)


def status(requirement):
    settle(requirement.facility)
    return requirement.facility.requirements.get(pk=requirement.pk).deadline.status


def chores(user):
    return [chore.text for chore in Agenda(user, timezone.localdate()).chores()]


def test_a_requirement_is_met_through_the_last_minute_of_its_day(on, facility, reviewer, applicant):
    answered, ignored = required(facility, reviewer), required(facility, reviewer, "monitoring")
    on("2027-06-01 23:59")
    submitting.submit(facility, applicant, about=answered, remarks="Covered.")
    assert (status(ignored), escalating.grounds(facility)) == ("open", [])
    on("2027-06-02 00:01")
    assert (status(answered), status(ignored)) == ("met", "lapsed")
    assert escalating.grounds(facility) == [ignored]
    assert "A requirement is overdue: give time or investigate" in chores(reviewer)

    submitting.review(facility, reviewer, submission=facility.submissions.get(), accepted=True)
    assert facility.requirements.get(pk=answered.pk).met_on == date(2027, 6, 1)
    requiring.move_date(
        facility, reviewer, requirement=ignored, due_on=date(2027, 6, 9), reason="No rain."
    )
    assert (status(ignored), chores(reviewer)) == ("open", [])


def test_a_proof_that_is_returned_or_struck_leaves_the_requirement_owed(on, facility, reviewer):
    requirement = required(facility, reviewer, "proof")
    with pytest.raises(Refused, match="already required"):
        required(facility, reviewer, "proof")
    proof = handed_in(facility, reviewer)
    with pytest.raises(Refused, match="number of the WPDES"):
        submitting.review(facility, reviewer, submission=proof, accepted=True)
    submitting.review(facility, reviewer, submission=proof, accepted=False, remarks="Unsigned.")
    assert status(requirement) == "open"
    assert "still due by <strong>Tuesday, June 1, 2027" in facility.notices.latest("pk").html

    accepted = proven(facility, reviewer)
    assert (status(requirement), facility.proof) == ("met", accepted)
    correcting.strike(facility, reviewer, entry=accepted.as_entry().key, reason="Another plant's.")
    assert (status(requirement), facility.proof, facility.expiry) == ("open", None, None)


def test_a_permit_gives_deemed_compliance_through_its_last_day(on, facility, reviewer):
    assert not facility.is_deemed_to_comply
    proven(facility, reviewer)
    practice = {"kind": "practice", "text": "Sweep.", "due_on": date(2027, 4, 1)}
    assert "§ 266-27C" in requiring.require.rehearse(facility, reviewer, **practice).warnings[0]
    on("2027-03-31")
    assert reminders.send(facility) == 0
    on("2027-04-01")
    reminders.send(facility)
    assert "Monday, May 31, 2027" in facility.notices.get(kind="facility_expiry").html
    on("2027-05-31 23:59")
    assert (facility.is_deemed_to_comply, chores(reviewer)) == (True, [])
    on("2027-06-01 00:01")
    assert not facility.is_deemed_to_comply
    assert chores(reviewer) == ["The WPDES permit ended on Monday, May 31, 2027: require new proof"]
    proven(facility, reviewer, date(2032, 5, 31))
    assert (facility.is_deemed_to_comply, chores(reviewer)) == (True, [])


def test_deemed_compliance_follows_the_latest_check_of_the_permits_terms(on, facility, reviewer):
    proven(facility, reviewer)
    on("2027-03-10")
    failed(facility, reviewer, wpdes_terms_met=False)
    kept = {"passed": True, "wpdes_terms_met": True}
    inspecting.record_inspection(facility, reviewer, inspected_on=date(2027, 3, 5), **kept)
    assert not facility.is_deemed_to_comply
    assert chores(reviewer) == ["Follow up the problems that an inspection found"]
    on("2027-03-11")
    inspecting.record_inspection(facility, reviewer, inspected_on=date(2027, 3, 11), **kept)
    assert (facility.is_deemed_to_comply, chores(reviewer)) == (True, [])
    assert escalating.unattended(facility) == []


def test_a_failed_inspection_is_followed_up_by_a_later_requirement_only(facility, reviewer):
    required(facility, reviewer)
    visit = failed(facility, reviewer)
    assert escalating.unattended(facility) == [visit]
    required(facility, reviewer, "monitoring")
    assert (escalating.unattended(facility), escalating.grounds(facility)) == ([], [visit])


def test_repeated_monitoring_keeps_its_day_of_the_month(on, facility, reviewer):
    required(facility, reviewer, "monitoring", "2027-08-31", every_months=6)
    today = timezone.localdate()
    for _ in range(2):
        last = facility.requirements.unmet().get()
        requiring.find_met(facility, reviewer, requirement=last, on=today)
    requiring.find_unmet(facility, reviewer, requirement=last, reason="Too soon.")
    requiring.find_met(facility, reviewer, requirement=last, on=today)
    due = [requirement.due_on for requirement in facility.requirements.all()]
    assert due == [date(2027, 8, 31), date(2028, 2, 29), date(2028, 8, 31)]


def test_closing_a_facility_ends_what_was_due(facility, reviewer):
    required(facility, reviewer)
    proven(facility, reviewer)
    inspecting.plan(facility, reviewer, on=date(2027, 3, 15))
    assert chores(reviewer) == ["Inspect the facility"]
    registering.close(facility, reviewer, on=date(2027, 3, 1), reason="Shut down.")
    assert not facility.deadlines.outstanding()
    registering.reopen(facility, reviewer, reason="It was not.")
    assert facility.deadlines.open().count() == 2


def test_a_long_finding_is_printed_whole_and_its_photo_goes_to_the_investigation(
    facility, reviewer
):
    findings, photo = "Oil <b>here</b>. " * 600, builders.upload(reviewer)
    visit = failed(facility, reviewer, findings=findings, uploads=[photo], write=True)
    assert facility.notices.get().html.count("Oil &lt;b&gt;here") == 600
    escalating.open_discharge(facility, reviewer, ground=visit)
    assert facility.visits.get().discharge.documents.get().upload == photo


def test_neither_the_clerk_nor_the_operator_requires_or_accepts(facility, clerk, applicant):
    proof = handed_in(facility, clerk)
    for user in (clerk, applicant):
        with pytest.raises(PermissionDenied):
            required(facility, user)
        with pytest.raises(PermissionDenied):
            submitting.review(facility, user, submission=proof, accepted=True, wpdes_number="1")
    with pytest.raises(PermissionDenied):
        listed(applicant)
