"""One year, 2027, built through the real acts, with events just outside both of its ends."""

from datetime import date
from decimal import Decimal
from io import BytesIO

from django.urls import reverse
from django.utils import timezone
from openpyxl import load_workbook
from pypdf import PdfReader

from casework.notices import warnings
from casework.people.models import Role
from enforcement.recovery.actions import invoicing
from enforcement.violations import ending
from enforcement.violations import warning as site_warning
from idde.citations import ending as notice_ending
from idde.citations import warning as discharge_warning
from idde.discharges import classifying, closing
from idde.outfalls import actions as screenings
from idde.outfalls import inventory
from idde.remedies.actions import corrections
from idde.reports import merging
from permits.construction.actions import issuing
from permits.maintenance.actions import responsibility
from permits.maintenance.models import Keeper
from stormwater_portal.reporting.annual.worksheet import Worksheet
from tests import builders, pages
from tests.enforcement.recovery import steps as recovery
from tests.enforcement.violations import steps as violations
from tests.idde import steps as discharges
from tests.idde.citations import steps as notices
from tests.idde.discharges.steps import close
from tests.idde.outfalls.steps import SUDSY, outfall, screened
from tests.idde.remedies import steps as remedies
from tests.idde.reports.steps import SECRETS, reported
from tests.permits import building
from tests.permits.guarantees import steps as guarantees

WHY = {"reason": "A mistake."}
EXPECTED = {
    "outfalls": 3,
    "screened": 2,
    "confirmed-by-screening": 1,
    "complaints": 4,
    "confirmed-from-complaints": 1,
    "eliminated": 1,
    "discharge-verbal": 2,
    "discharge-written": 1,
    "discharge-notices": 1,
    "discharge-citations": 1,
    "sites": 1,
    "private-inspected": 2,
    "municipal-inspected": 1,
    "verbal": 1,
    "written": 1,
    "notices": 1,
    "citations": None,
    "guarantees-drawn": 1,
    "work": 3,
    "billed": 1,
}


def confirm(discharge, user, finding="discharge"):
    classifying.confirm(discharge, user, finding=finding, nature="Suds.", on=timezone.localdate())


def warn(module, case, user, given_on=None):
    on = given_on or timezone.localdate()
    module.record_verbal(case, user, given_on=on, given_to="=Foreman", text="Stop.")
    return case.warnings.latest("pk")


def build_the_year(on, director, clerk, applicant, insider):
    on("2026-12-31 23:30")  # Already 2027 in UTC.
    first, wet, gone, late = (outfall(director, code) for code in "ABCD")
    screened(wet, director)
    reported()
    laundry = discharges.confirmed(director, insider)
    warn(discharge_warning, laundry, director)
    builders.permit(applicant, clerk, director)
    grading = violations.cited(director)
    warn(site_warning, grading, director)
    pond, given, unseen = (building.older_practice(director, name=name) for name in "PQR")
    towns = building.older_practice(director, maintained_by=Keeper.TOWN)
    building.inspect(unseen, director)

    on("2027-01-01 00:10")
    screened(first, director)
    screened(wet, director, dry_hours=5)
    screenings.strike(screened(gone, director), director, **WHY)
    inventory.retire(gone, director, **WHY)
    confirm(screenings.open_investigation(screened(first, director, **SUDSY), director), director)
    kept, duplicate, harmless = (reported().discharge for _ in range(3))
    merging.merge(duplicate, director, into=kept)
    confirm(kept, director)
    confirm(harmless, director)
    close(harmless, director, "unfounded")
    confirm(discharges.opened(director), director, "watercourse")
    warn(discharge_warning, laundry, director)
    warnings.strike(laundry, director, warning=warn(discharge_warning, laundry, director), **WHY)
    warn(discharge_warning, kept, director)
    discharge_warning.send_written(laundry, director, text="Cap it.")
    notice_ending.withdraw(laundry, director, citation=notices.cite(laundry, director), **WHY)
    served = notices.cite(laundry, director)
    remedies.cite(laundry, director, "EX-1")
    remedies.cite(laundry, director, "EX-2")
    wrong = f"citation-{laundry.municipal_citations.last().pk}"
    corrections.strike(laundry, director, entry=wrong, **WHY)

    permit = builders.permit(applicant, clerk, director, guarantee=guarantees.amounts(50_000))
    guarantees.post(permit, clerk, guarantees.CASH, 50_000)
    issuing.issue_permit(permit, director)
    guarantees.notice(permit, director)
    repair = guarantees.work(permit, director)
    for _ in range(2):
        guarantees.draw(permit, director, repair, amount=Decimal(100))
    for practice in (pond, pond, given, towns):
        building.inspect(practice, director)
    warn(site_warning, grading, director)
    site_warning.send_written(grading, director, text="Seed it.")
    later_dismissed = violations.cited(director)
    ending.dismiss(violations.cited(director), director, **WHY)
    recovery.invoice(pond, director)
    canceled = recovery.invoice(grading, director)
    invoicing.cancel_invoice(grading, director, invoice=canceled, **WHY)

    on("2027-12-31 23:30")  # Already 2028 in UTC.
    screened(late, director)
    reported()
    close(kept, director)

    on("2028-01-01 00:10")
    screened(wet, director)
    outfall(director, "E")
    reported()
    inventory.retire(first, director, **WHY)
    closing.reopen(kept, director, reason="It came back.")
    notice_ending.withdraw(laundry, director, citation=served, **WHY)
    remedies.cite(laundry, director, "EX-3")
    close(laundry, director)
    ending.dismiss(later_dismissed, director, **WHY)
    warn(site_warning, grading, director)
    today = timezone.localdate()
    responsibility.hand_over(given, director, maintained_by=Keeper.TOWN, on=today, **WHY)
    return laundry, grading


def test_the_year_is_counted_listed_printed_and_filed(on, director, clerk, applicant, as_user):
    insider = builders.person("insider", Role.REVIEWER)
    laundry, grading = build_the_year(on, director, clerk, applicant, insider)
    assert Worksheet(2027, director).figures == EXPECTED
    before = {"outfalls": 4, "screened": 1, "complaints": 1, "sites": 1, "eliminated": 0}
    assert Worksheet(2026, director).figures.items() >= before.items()

    client, url = as_user(director), reverse("annual_report", args=[2027])
    page = client.get(url)
    assert "Form 3400-224" in pages.text(page)
    assert "Due by Friday, March 31, 2028" in pages.text(page)
    for key, count in EXPECTED.items():
        link = reverse("annual_report_line", args=[2027, key])
        if count is None:
            assert client.get(link).status_code == 404
            continue
        assert f'href="{link}">{count}<' in page.content.decode()
        listing = client.get(link)
        assert listing.content.count(b'<th scope="row">') == count, key
        assert not any(secret in pages.text(listing) for secret in SECRETS)

    def sheets(user):
        content = as_user(user).get(url, {"format": "xlsx"}).getvalue()
        return [list(sheet.values) for sheet in load_workbook(BytesIO(content))]

    summary, records = sheets(director)
    counts = {row[:2]: row[2] for row in summary if len(row) > 2 and isinstance(row[2], int)}
    assert len(counts) == 20  # With the outfall that was entered since.
    assert counts == {line: sum(row[:2] == line for row in records) for line in counts}
    assert any(laundry.number in row for row in records)

    # A party to a case gets the true counts, and none of that case's rows.
    own_summary, own_records = sheets(insider)
    assert own_summary == summary
    assert not any(laundry.number in row for row in own_records)
    verbal = reverse("annual_report_line", args=[2027, "discharge-verbal"])
    words = pages.text(as_user(insider).get(verbal))
    assert "Verbal warnings: 2" in words
    assert "1 of these is counted but not listed" in words
    assert laundry.number not in words
    assert as_user(insider).get(verbal, {"format": "csv"}).getvalue().count(b"IDD-") == 1

    printed = PdfReader(BytesIO(client.get(url, {"format": "pdf"}).getvalue()))
    assert "/StructTreeRoot" in printed.trailer["/Root"]
    assert "Not recorded" in printed.pages[1].extract_text()

    def is_asked_for():
        return "File the annual report" in pages.text(as_user(director).get(reverse("dashboard")))

    assert not is_asked_for()
    on("2028-03-01")
    assert is_asked_for()
    client, filing = as_user(director), reverse("annual_report_filed", args=[2027])
    assert as_user(clerk).get(filing).status_code == 403
    form = pages.carried(client.get(filing)) | {"filed_on": "3/1/2028", "citations": "2"}
    assert "filed after that" in pages.text(client.post(filing, form | {"filed_on": "12/31/27"}))
    assert client.post(filing, form).status_code == 302
    assert "has changed since you opened it" in pages.text(client.post(filing, form))
    assert not is_asked_for()

    warn(site_warning, grading, director, given_on=date(2027, 6, 1))
    worksheet = Worksheet(2027, director)
    assert worksheet.filing.figures == EXPECTED | {"citations": 2}
    assert [(line.item.key, line.change) for line in worksheet.changed] == [("verbal", 1)]
    assert "1 count has changed since" in pages.text(client.get(url))
    client.post(reverse("strike_filing", args=[worksheet.filing.pk]))
    assert is_asked_for()


def test_no_count_or_note_betrays_an_investigation_to_its_subject(on, director, as_user):
    suspect = builders.person("suspect", Role.REVIEWER)

    def as_read_by(user):
        client, year = as_user(user), reverse("annual_report", args=[2027])
        line = reverse("annual_report_line", args=[2027, "confirmed-otherwise"])
        book = load_workbook(BytesIO(client.get(year, {"format": "xlsx"}).getvalue()))
        rows = [row for sheet in book for row in sheet.values]
        return pages.text(client.get(year)), pages.text(client.get(line)), rows

    before = as_read_by(suspect)
    secret = discharges.confirmed(director, suspect)
    assert as_read_by(suspect) == before
    assert secret.number in as_read_by(director)[1]
