"""From a neglected pond, through the Town's repair and a short guarantee, to the tax roll."""

from datetime import date

import pytest
from openpyxl import load_workbook

from casework.inspections.actions import corrections
from permits.construction.actions import issuing
from permits.guarantees.actions import releasing
from tests import builders
from tests.casework.land import plats
from tests.enforcement.recovery import steps
from tests.enforcement.recovery.steps import A, B, C
from tests.permits import building
from tests.permits.guarantees import steps as guarantees

PHONE = 375


@pytest.mark.drill
def test_a_neglected_pond_is_repaired_and_what_the_guarantee_leaves_goes_on_the_tax_roll(
    visit, faults, on, applicant, director, clerk, settings, tmp_path
):
    settings.SESSION_COOKIE_AGE = 365 * 86_400
    amounts = guarantees.amounts(50_000, 2_400)
    lots = {"parcel_numbers": [A, B, C]}
    permit = builders.permit(applicant, clerk, director, guarantee=amounts, answers=lots)
    guarantees.post(permit, clerk, guarantees.CASH, 50_000, 2_400)
    issuing.issue_permit(permit, director)
    pond = building.close(permit, director)
    releasing.release_on_as_builts(permit, director)
    for lot, owner in zip((A, B, C), ("Avery Acre", "Bea Bystander", "Cy Corner"), strict=True):
        plats.sell(lot, clerk, owner)
    on("2027-05-03")
    building.inspect(pond, director, "Dredge the forebay, and clear the outlet.")
    on("2027-06-07")
    overdue = list(corrections.outstanding(pond))
    corrections.order_town_work(pond, director, corrections=overdue, starts_on=date(2027, 6, 21))
    guarantees.notice(permit, director)

    on("2027-07-12")
    office = visit(director)
    office.open(f"{pond.link}town-work/")
    office.fill({"What was done": "Dredged the forebay", "What it was for": "Example Excavating"})
    office.select("Kind", "Contractor")
    office.fill({"Amount": "9,400"})
    office.press("Preview")
    office.press("Record the work")
    office.sees("The last day to invoice in time for the 2027 tax roll", "October 13, 2027")
    office.follow("Draw $2,400.00 from the guarantee")
    office.press("Preview")
    office.press("Sign and draw")
    office.follow(pond.number)
    office.follow("Send an invoice for $7,000.00")
    office.press("Preview")
    office.sees("Pay $7,000.00 by Wednesday, August 11, 2027", "Avery Acre $2,333.34")
    office.press("Sign the invoice")
    steps.mail(pond, clerk)
    steps.pay(pond, clerk, "2333.33", pond.works.get().invoices.get(), B)

    on("2027-08-12")
    assert steps.chores(clerk) == ["Put $4,666.67 on the tax roll"]
    office.page.set_viewport_size({"width": PHONE, "height": 800})
    office.open(f"{pond.link}recovery-roll/")
    office.press("Preview")
    office.sees("$4,666.67 goes on the 2027 tax roll", "Cy Corner $2,333.33")
    office.press("Put it on the roll")
    office.follow("Export the 2027 tax roll for the county")
    office.press("Export the new charges")
    office.sees("Batch 2027-1: 2 charges, $4,666.67")
    with office.page.expect_download() as download:
        office.main.get_by_role("button", name="Download for Excel").click()
    download.value.save_as(saved := tmp_path / download.value.suggested_filename)
    rows = [row[1:5] for row in load_workbook(saved).active.values]
    assert (saved.name, rows[1:3]) == (
        "tax-roll-2027-1.xlsx",
        [(A, "Avery Acre", "STORM", 2333.34), (C, "Cy Corner", "STORM", 2333.33)],
    )
    assert not faults, "\n".join(faults)
