"""Each period of Article II is on the dashboard with its date, and then leaves a chore."""

from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from idde.assessments import billing
from tests.idde.abatement.steps import abate
from tests.idde.access.steps import propose
from tests.idde.assessments import steps as assessments
from tests.idde.citations.steps import cite, cited, mail
from tests.idde.facilities.steps import listed, required
from tests.idde.petitions.steps import filed, rule
from tests.idde.spills.steps import recorded, word
from tests.idde.steps import confirmed
from tests.pages import text


@pytest.fixture
def part(on, director, as_user):
    """`part("periods")`, `part("waiting")` or `part("chores")` of the Director's dashboard."""

    def read(name):
        rest, _, waiting = text(as_user(director).get("/staff/")).partition("Waiting on others")
        rest, _, chores = rest.partition("Also to do")
        periods = rest.partition("Illicit discharge deadlines")[2]
        return {"periods": periods, "waiting": waiting, "chores": chores}[name]

    return read


def test_each_period_from_a_notice_to_the_date_to_pay(on, part, director, clerk):
    discharge = confirmed(director)
    notice = cite(discharge, director, cure_by=date(2027, 3, 22))
    shown = part("periods")
    assert "Last day to appeal “Notice of violation”: Monday, March 15, 2027" in shown
    assert (
        "Comply with the notice of violation: Monday, March 22, 2027 (21 days left) Theirs" in shown
    )

    appeal = filed(notice.decision, clerk)
    assert "hear the appeal: Monday, April 12, 2027 (30 business days left) Ours" in part("periods")
    on("2027-04-13")
    assert "Have the appeal heard soon" in part("chores")

    rule(appeal, clerk)
    assert "wait after the appeal: Tuesday, April 27, 2027" in part("periods")
    on("2027-04-28")
    assert "Entry is now allowed" in part("chores")

    abate(discharge, director)  # Memorial Day and July 5 are not counted.
    assert "notice of the cost of abatement: Friday, July 23, 2027" in part("periods")
    on("2027-07-26")
    assert "abatement cost by Friday, July 23, 2027 (passed) Overdue" in part("chores")

    bill = assessments.noticed(discharge.reread(), director)
    assert f"abatement, {bill.number}”: Monday, August 9, 2027" in part("periods")
    rule(filed(bill.decision, clerk), clerk, due_on=date(2027, 8, 20))
    assert f"Last day to pay {bill.number}: Friday, August 20, 2027" in part("periods")
    on("2027-08-23")
    assert "Take the special assessment of $1,200.00" in part("chores")


def test_the_time_to_petition_against_a_termination(on, part, director, applicant):
    propose(confirmed(director, applicant), director)
    assert "against “Proposed termination of access”: Monday, March 15, 2027" in part("periods")
    on("2027-03-16")
    assert "Access may now be terminated" in part("chores")


def test_a_spills_periods_are_listed_once(on, part, director):
    recorded(director)
    spill = recorded(director, word("telephone", "2027-03-01"))
    shown = part("periods")
    assert shown.index("Tuesday, March 2, 2027") < shown.index("Thursday, March 4, 2027")
    assert spill.number not in part("waiting")
    on("2027-03-05")
    shown = part("chores")
    assert "No notice of the spill was given by Tuesday, March 2" in shown
    assert "confirmation, due in the mail by Thursday, March 4" in shown


@pytest.mark.parametrize(("due", "folded"), [("2027-03-31", False), ("2027-04-01", True)])
def test_a_distant_date_that_is_not_the_towns_is_folded(part, director, due, folded):
    facility = listed(director)
    required(facility, director, due="2027-03-15")
    required(facility, director, due=due)
    shown = part("periods")
    assert "March 15, 2027" in shown.partition("Later deadlines")[0]
    assert shown.count(facility.number) == 1 + folded
    assert ("Later deadlines that others must meet, on 1 case" in shown) == folded


def test_an_overdue_invoice_is_the_directors_to_collect(on, part, director):
    discharge = cited(director)
    work = assessments.costs(discharge, director, of_abatement=False)
    billing.send_invoice(discharge, director, works=[work], due_on=date(2027, 4, 1))
    mail(discharge, director)
    on("2027-04-01")
    assert "An invoice is overdue" not in part("chores")
    on("2027-04-02")
    assert "An invoice is overdue" in part("chores")


def test_more_periods_take_no_more_queries(part, director):
    counts = []
    for _ in range(2):
        cited(director)
        recorded(director)
        required(listed(director), director)
        part("periods")
        with CaptureQueriesContext(connection) as queries:
            part("periods")
        counts.append(len(queries))
    assert counts[0] == counts[1]
