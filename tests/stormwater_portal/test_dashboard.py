import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from casework.cases.models import Case
from casework.timers.sweep import sweep
from permits.applications.actions import deciding
from tests import builders
from tests.casework.hearings import steps as hearings
from tests.enforcement.appeals import steps as appeals
from tests.pages import text
from tests.permits import building
from tests.permits.guarantees import steps as guarantees


def test_deadlines_come_most_urgent_first_with_business_days_left(
    on, applicant, clerk, director, as_user
):
    slow = builders.filed(applicant, title="Paid late")
    builders.under_review(applicant, clerk, title="Paid at once")
    builders.filed(applicant, title="Never paid")
    on("2027-03-15")
    builders.pay(slow, clerk)
    on("2027-04-09")
    shown = text(as_user(director).get("/staff/"))
    first = shown.index(
        "Paid at once Urgent Answer by Monday, April 12, 2027 (1 business day left)"
    )
    assert first < shown.index("Paid late Answer by Monday, April 26, 2027 (11 business days left)")
    assert "Applicant: permit fee ($700.00) SW-2027-0003: Never paid" in shown


def test_the_dashboard_names_placeholders_and_says_when_the_timers_ran(on, director, as_user):
    shown = text(as_user(director).get("/staff/"))
    assert "The timers have never run" in shown
    assert "Fee schedule" in shown.partition("Placeholders to confirm")[2]
    sweep()
    assert "Not running" not in text(as_user(director).get("/staff/"))
    on("2027-03-02")
    shown = text(as_user(director).get("/staff/"))
    assert "Not running The timers last ran on March 1, 2027, at 10:00 a.m." in shown
    assert shown.index("The timers are not running") < shown.index("Approved by law unless")


@pytest.mark.parametrize(
    ("kind", "state", "label"),
    [("violation", "cited", "Notice issued"), ("practice", "in_service", "In service")],
)
def test_a_list_names_a_status_as_the_cases_own_page_does(kind, state, label):
    assert Case(kind=kind, state=state).state_label == label


@pytest.mark.parametrize(
    ("query", "titles"),
    [
        ({}, ["Café 100%", "Depot", "Depot", "Depot"]),
        ({"q": "CAFÉ"}, ["Café 100%"]),
        ({"q": "cafe 100%"}, ["Café 100%"]),
        ({"q": "sw-2027-0001"}, ["Depot"]),
        ({"q": "59024000777"}, ["Café 100%"]),
        ({"q": "59024-000777"}, ["Café 100%"]),
        ({"q": "depot pat", "kind": "permit"}, ["Depot"]),
        ({"state": "approved"}, ["Depot"]),
        ({"state": "agreement.drafted"}, ["Depot"]),
        ({"state": "undecided"}, ["Café 100%"]),
        ({"filed_from": "3/2/27"}, ["Café 100%"]),
        ({"q": "unsent"}, []),
        ({"q": "%"}, []),
        ({"sort": "due_on", "page": "99"}, ["Café 100%", "Depot", "Depot", "Depot"]),
    ],
)
def test_the_case_list_searches_and_filters(query, titles, on, applicant, clerk, director, as_user):
    deciding.approve(builders.under_review(applicant, clerk, title="Depot"), director)
    on("2027-03-02")
    builders.under_review(applicant, clerk, title="Café 100%", parcel_numbers=["59024000777"])
    builders.draft(applicant, title="Unsent")
    page = as_user(director).get("/staff/cases/", query).context["page"]
    assert [case.title for case in page] == titles


def test_more_open_cases_take_no_more_queries(on, applicant, clerk, director, as_user):
    meeting, counts = hearings.meeting(clerk), []
    pages = [(as_user(director), "/staff/"), (as_user(director), "/staff/cases/")]
    pages.append((as_user(applicant), "/applications/"))
    for section in ("§ 266-8D(1)", "§ 266-8D(2)"):
        builders.under_review(applicant, clerk)
        builders.filed(applicant)
        builders.permit(applicant, clerk, director, guarantee=guarantees.amounts(50_000))
        building.inspect(builders.permit(applicant, clerk, director), director)
        hearings.docketed(appeals.variance(applicant, section=section), clerk, meeting)
        counts.append({})
        for client, page in pages:
            client.get(page)
            with CaptureQueriesContext(connection) as queries:
                client.get(page)
            counts[-1][page] = len(queries)
    assert counts[0] == counts[1]
