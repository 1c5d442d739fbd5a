"""What a whole demo must show of Article II, whatever the day."""

import re

from django.urls import reverse
from django.utils import timezone

from casework.deadlines.models import Deadline
from casework.hearings import noticing
from casework.hearings.models import Board
from casework.people.models import Role
from idde.access.models import Suspension, Termination
from idde.assessments.models import Assessment
from idde.discharges.models import Discharge
from idde.facilities.models import Facility
from idde.outfalls.models import Outfall, Screening
from idde.petitions.actions import filing
from idde.petitions.models import Petition
from idde.remedies.models import Compensation, Referral
from idde.reports import nearby
from idde.reports.models import Report
from idde.spills.models import Spill
from stormwater_portal.demo import cast
from tests.pages import text


def column(rows, field):
    return list(rows.order_by("pk").values_list(field, flat=True))


def assert_outfalls_are_at_every_stage():
    due = Outfall.objects.due()
    assert Outfall.objects.count() == 12
    assert [outfall.code for outfall in due if outfall.is_overdue] == ["FC-04", "MR-03"]
    assert {outfall.code for outfall in due} == {"FC-03", "FC-04", "MR-03", "MR-04", "WP-01"}
    assert {"unlikely", "suspect"} <= set(column(Screening.objects, "rating"))
    assert Screening.objects.get(opened_it=True).exceedances


def assert_a_new_report_has_a_likely_duplicate():
    first, second = Report.objects.filter(discharge__state="reported").order_by("pk")
    (likeness,) = nearby.likely_duplicates(second.discharge, cast.REVIEWER.user)
    assert likeness.other == first.discharge
    assert (second.name, second.photos.count()) == ("", 1)
    assert Report.objects.get(discharge__state="merged").channel == "phone"


def assert_a_report_has_ended_in_a_lien():
    lien = Assessment.objects.in_force().get()
    discharge = lien.bill.discharge
    assert (lien.bill.cost, lien.amount, lien.bill.missed) == (4_480, 3_880, None)
    assert (discharge.source, discharge.state) == ("report", "eliminated")
    assert discharge.screenings.get().outfall.code == "FC-01"
    petitions = Petition.objects.filter(decision__case=discharge)
    assert column(petitions, "result") == ["uphold", "modify"]


def assert_one_appeal_is_docketed_and_another_can_be_filed():
    board = Board.of(Role.TOWN_BOARD)
    assert board.members.get(office="chair").user == cast.TOWN_BOARD.user
    items = [meeting.items.get() for meeting in board.meetings.order_by("starts_at")]
    assert [item.meeting.day > timezone.localdate() for item in items] == [False, False, True]
    for item in items:
        assert (noticing.faults(item), list(item.brief.flags)) == ([], [])
    applicant = cast.APPLICANT.user
    (decision,) = filing.open_to(Discharge.objects.of_party(applicant).get(), applicant)
    assert decision.appeal_deadline.status == "open"


def assert_a_facility_was_inspected_under_a_warrant():
    facility = Facility.objects.get()
    assert column(facility.submissions.filter(outcome="accepted"), "kind") == ["proof", "plan"]
    assert column(facility.requirements.unmet(), "kind") == ["monitoring", "practice"]
    assert facility.warrants.get().executed_on == facility.visits.get().inspected_on


def assert_all_of_article_two_is_shown():
    assert set(column(Discharge.objects, "state")) == set(Discharge.State)
    assert {"discharge", "connection", "watercourse"} <= set(column(Discharge.objects, "finding"))
    assert_outfalls_are_at_every_stage()
    assert_a_new_report_has_a_likely_duplicate()
    assert_a_report_has_ended_in_a_lien()
    assert_one_appeal_is_docketed_and_another_can_be_filed()
    assert_a_facility_was_inspected_under_a_warrant()
    assert Spill.objects.get(hazardous=True).state == "closed"
    assert Spill.objects.get(hazardous=True).confirmation_deadline.status == "met"
    assert Spill.objects.get(hazardous=False).notice_deadline.status == "met"
    assert Suspension.objects.in_force().get().discharge == Referral.objects.get().discharge
    reinstated = Termination.objects.get(ending="reinstated")
    assert Compensation.objects.owed().get().discharge == reinstated.discharge
    running = set(column(Deadline.objects.open(), "kind"))
    assert {"discharge_cure", "petition_hearing", "cost_notice", "spill_confirmation"} <= running


def assert_a_visitor_can_follow_each_report(client):
    links = re.findall(r'href="(/report/[^"]+)"', client.get(reverse("demo_outbox")).text)
    shown = " ".join(text(client.get(link)) for link in links)
    for news in ("We have your report", "It has been fixed", "It is allowed", "no violation"):
        assert news in shown
