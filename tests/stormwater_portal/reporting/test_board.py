from datetime import date
from decimal import Decimal
from io import BytesIO

import pytest
from django.urls import reverse
from openpyxl import load_workbook
from pypdf import PdfReader

from casework.ledger.actions import reverse_entry
from casework.people.models import Role
from casework.timers.sweep import sweep
from enforcement.violations import ending
from permits.applications.actions import deciding
from standards.profile import Provision
from stormwater_portal.reporting.board.charts import Chart, Series, abridged
from stormwater_portal.reporting.board.permitting import review_times
from stormwater_portal.reporting.spans import Span, presets, steps
from tests import builders, pages
from tests.enforcement.violations import steps as violations
from tests.idde import steps as discharges
from tests.idde.citations import steps as notices
from tests.permits import building
from tests.permits.guarantees import steps as guarantees

PERIOD = {"first": "3/1/2027", "last": "4/30/2027"}


def test_the_board_gets_the_totals_of_a_period(on, director, clerk, applicant, as_user):
    on("2027-02-26")
    early = builders.under_review(applicant, clerk)
    on("2027-03-01")
    quick, questioned, _forgotten = (builders.under_review(applicant, clerk) for _ in range(3))
    old = building.older_practice(director, inspected_before=date(2015, 6, 1))
    grading = violations.cited(director)
    ending.dismiss(violations.cited(director), director, reason="Not theirs.")
    suspected = violations.opened(director)
    notices.cited(director)
    discharges.confirmed(director)
    on("2027-03-08")
    deciding.approve(quick, director, guarantee=guarantees.amounts(50_000))
    guarantees.post(quick.standing_permit, clerk, guarantees.CASH, 20_000)
    deciding.disapprove(early, director, reasons=[Provision(section="§ 1", text="No pond.")])
    builders.request_information(questioned, director)
    on("2027-03-15")
    builders.answer(questioned, applicant)
    on("2027-04-05")
    deciding.approve(questioned, director)
    reverse_entry(early, clerk, entry=early.ledger.get(kind="payment"), reason="It bounced.")
    on("2027-05-01")  # Nothing of this day belongs to the period.
    builders.run_timers()
    builders.under_review(applicant, clerk)
    guarantees.post(quick.standing_permit, clerk, guarantees.BOND, 30_000)
    building.inspect(old, director)
    ending.dismiss(grading, director, reason="Not theirs.")

    member, url = as_user(builders.person("member", Role.TOWN_BOARD)), reverse("board_report")
    page = member.get(url, PERIOD)
    rows = {s.key: [list(cells) for _, cells in s.figures.rows] for s in page.context["sections"]}
    assert rows["applications"] == [[3, 1, 0, 1, 0, 0], [0, 1, 1, 0, 0, 0], [3, 2, 1, 1, 0, 0]]
    # 5 and 6 days of 30. Then 25, of the 10 before the information and the 30 allowed after it.
    assert rows["review-times"] == [
        [2, Decimal("5.5"), 6, 30, 2],
        [1, 25, 25, 40, 1],
        [3, 6, 25, 30, 3],
    ]
    assert rows["deemed-approvals"] == [[3, 1], [0, 0], [3, 1]]
    assert rows["fees"] == [[2100, 0, 2100], [0, 700, -700], [2100, 700, 1400]]
    assert rows["guarantees"] == [[1, 20_000], [0, 0], [0, 0], [1, 20_000]]
    assert rows["inspections"] == [[0, 0], [0, 0], [1, 0], [1, 0]]
    assert rows["violations"] == [[1, 1], [0, 0], [0, 0], [1, 1]]
    assert "Time ran out on 1 other application" in pages.text(page)
    assert page.content.count(b"<svg") == 7
    assert suspected.number not in pages.text(page)
    assert "no inspection of a practice was overdue" in pages.text(member.get(url))

    book = load_workbook(BytesIO(member.get(url, PERIOD | {"format": "xlsx"}).getvalue()))
    assert list(book["Fees"].values)[3] == ("Total", 2100, 700, 1400)
    printed = PdfReader(BytesIO(member.get(url, PERIOD | {"format": "pdf"}).getvalue()))
    assert "/StructTreeRoot" in printed.trailer["/Root"]
    assert "Stormwater report to the Town Board" in printed.pages[0].extract_text()

    assert url in member.get(reverse("board_docket", args=["town_board"])).content.decode()
    assert "cannot end before" in pages.text(member.get(url, PERIOD | {"last": "1/1/2027"}))
    assert member.get(reverse("reports")).status_code == 403
    assert "Worksheet for 2026" in pages.text(as_user(clerk).get(reverse("reports")))
    for outsider in (applicant, builders.person("zoner", Role.ZONING_BOARD)):
        assert as_user(outsider).get(url).status_code == 403


def test_a_limit_in_weeks_is_reported_in_calendar_days(village, on, applicant, clerk, director):
    on("2027-03-01")
    case = builders.under_review(applicant, clerk)
    on("2027-03-15")
    deciding.approve(case, director)
    section = review_times(Span.year(2027))
    assert section.figures.rows[-1] == ("Whole period", [1, 14, 14, 35, 1])
    assert section.summary == "The Village finished 1 review, in time. It took 14 calendar days."
    assert section.caption == "Median calendar days to answer"


def test_a_review_that_ran_out_on_a_request_for_information_is_counted(under_review, on, director):
    builders.request_information(under_review, director)
    on("2027-04-20")
    sweep()
    march, april = (Span(date(2027, month, 1), date(2027, month, 30)) for month in (3, 4))
    assert "Time ran out" not in review_times(march).summary
    said = "Time ran out on 1 application, with no answer. On 1, approval is not deemed"
    assert said in review_times(april).summary


def test_presets_reach_back_across_the_new_year():
    assert {key: span.days for key, (_, span) in presets(date(2028, 1, 15)).items()} == {
        "last-month": (date(2027, 12, 1), date(2027, 12, 31)),
        "last-quarter": (date(2027, 10, 1), date(2027, 12, 31)),
        "this-year": (date(2028, 1, 1), date(2028, 1, 15)),
        "last-year": (date(2027, 1, 1), date(2027, 12, 31)),
    }


@pytest.mark.parametrize(
    ("days", "unit", "count"),
    [(0, "Week", 1), (30, "Week", 5), (364, "Month", 13), (700, "Quarter", 9), (2000, "Year", 6)],
)
def test_steps_cover_each_day_of_a_period_once(days, unit, count):
    first = date(2027, 3, 10).toordinal()
    found, parts = steps(Span(date.fromordinal(first), date.fromordinal(first + days)))
    assert (found, len(parts)) == (unit, count)
    for day in map(date.fromordinal, range(first - 1, first + days + 2)):
        inside = first <= day.toordinal() <= first + days
        assert sum(day in part.span for part in parts) == inside


def test_a_month_of_refunds_hangs_below_the_axis():
    chart = Chart("Fees", "Month", "Dollars", ["Mar", "Apr"], [Series("Net", [2100, -700])], "$")
    assert [line.text for line in chart.grid] == ["-$1k", "$0", "$1k", "$2k", "$3k"]
    up, down = chart.bars
    assert up.y + up.height == pytest.approx(down.y)
    assert up.height == pytest.approx(3 * down.height)
    assert [abridged(n, "$") for n in (999, 12_540, 999_999)] == ["$999", "$12.5k", "$1M"]
    halves = map(Decimal, ("2.50", "1185", "2085"))
    assert [abridged(n, "$") for n in halves] == ["$3", "$1.19k", "$2.09k"]
