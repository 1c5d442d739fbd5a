"""From an issued permit to an owner's report three years later, in Chromium."""

import re

import pytest

from casework.notices.models import Email
from permits.construction.actions import issuing
from permits.maintenance.models import Practice
from tests import builders
from tests.permits.agreements.examples import recorded
from tests.permits.guarantees import steps

PHONE = 375


@pytest.mark.drill
def test_a_pond_is_built_inspected_released_and_reported_on(
    visit, faults, on, applicant, reviewer, director, clerk, settings
):
    settings.SESSION_COOKIE_AGE = 5 * 365 * 86_400
    permit = builders.permit(applicant, clerk, director, guarantee=steps.amounts(50_000, 2_400))
    steps.post(permit, clerk, steps.CASH, 50_000, 2_400)
    issuing.issue_permit(permit, director)
    recorded(permit, director)
    holder, inspector, office = visit(applicant), visit(reviewer, width=PHONE), visit(director)

    holder.open(permit.link)
    holder.follow("Give notice of starting work")
    holder.fill({"Date that work begins": "3/8/2027"})
    holder.press("Give notice")
    holder.sees("Work begins on Monday, March 8, 2027", "Notice in time")

    on("2027-09-01")
    holder.follow("Give notice of completion")
    holder.fill({"Date the practices were finished": "8/30/2027"})
    holder.press("Give notice")
    holder.follow("File as-built drawings")
    holder.attach("As-built drawings", "record-drawings.pdf")
    holder.fill({"Engineer who": "Sam Sample", "License": "12345-6", "Date of the": "8/31/2027"})
    holder.fill({"Latitude and longitude": "43.7812, -87.7705"})
    holder.check("The drawings bear")
    holder.press("File them")

    inspector.open(permit.link)
    inspector.choose_act("Record an inspection")
    inspector.check("Final inspection")
    inspector.answer("Embankment is sound", "Yes")
    inspector.answer("Outlet structure and trash rack", "No")
    inspector.attach_photo("Photos", "outlet.jpg")
    inspector.check("Changes are required")
    inspector.fill({"What must be done": "Bolt down the trash rack.", "By what date": "9/30/2027"})
    inspector.press("Preview")
    inspector.sees("What you must do", "By Thursday, September 30, 2027")
    inspector.press("Record it")

    on("2027-09-20")
    holder.open(permit.link)
    holder.follow("Report that changes are made")
    holder.press("Send it")
    inspector.follow("Inspect again")
    inspector.check("Final inspection", "Bolt down the trash rack.", "Passed")
    inspector.press("Preview")
    inspector.press("Record it")
    inspector.sees("Ready to close")

    office.menu("Dashboard")
    office.sees("Close the permit: everything is in")
    office.open(permit.link)
    office.choose_act("Close the permit")
    office.press("Sign the notice")
    office.choose_act("Release the construction part")
    office.press("Preview")
    office.press("Sign and release")
    office.sees("Closed on Monday, September 20, 2027", "$2,400.00")

    on("2028-04-03")
    pond = Practice.objects.get()
    office.follow(pond.number)
    office.choose_act("Hand over maintenance")
    office.check("An association", "They have agreed to get letters by e-mail")
    office.fill({"Name": "Example Park Owners' Association", "Mailing address": "2 Sample Road"})
    office.fill({"E-mail": "owners@example.org", "Reason for the handover": "The lots are sold."})
    office.press("Preview")
    office.press("Hand it over")
    office.follow(permit.number)
    office.choose_act("Release the maintenance part")
    office.press("Preview")
    office.press("Sign and release")
    assert steps.held(permit).total == 0

    on("2030-08-21")
    builders.run_timers()
    reminder = Email.objects.filter(to="owners@example.org", notice__kind="maintenance_due").last()
    owner = visit(width=PHONE)
    owner.open(re.search(r"http://\S+/answer/\S+", reminder.body)[0])
    owner.fill({"Name of the person reporting": "Robin Resident"})
    owner.answer("Embankment is sound", "Yes")
    owner.check("Routine maintenance")
    owner.attach_photo("Photos", "pond.jpg")
    owner.press("Send the report")
    owner.sees("Your report is on file", "August 21, 2031")
    owner.menu("Public register")
    owner.follow("Pond A")
    owner.sees("Final inspection Passed")

    office.menu("Practices")
    office.follow("Pond A")
    office.sees("Owner's report No problem reported", "Robin Resident")
    assert not faults, "\n".join(faults)
