"""Three applications, each taken to its end in Chromium, with every page checked on the way."""

import pytest

from casework.timers.models import Timers
from tests import builders
from tests.browser.typist import Typist
from tests.browser.visitor import Visitor

PHONE = 375
PLAN_SET = (
    "Predevelopment site maps",
    "Predevelopment hydrology",
    "How natural topography",
    "Wellhead protection",
    "Post-development site maps",
    "Post-development hydrology",
    "Soil and groundwater",
    "Detail drawings",
    "Engineer's signed and sealed page",
    "Grading and drainage plan",
)


def screen(visitor):
    visitor.follow("Find out if you need one")
    visitor.check("Commercial, industrial")
    visitor.fill(
        {
            "Whole site": "5",
            "Land to be disturbed": "4 acres",
            "Impervious surface when finished": "130,680 sq ft",
            "Connected part": "2",
        }
    )
    visitor.press("See the answer")
    visitor.sees("You need a permit", "Maintenance agreement", "$700.00")


def describe_site(owner):
    owner.fill({"Project name": "Maple warehouse"})
    owner.press("Save and continue")
    owner.follow("Site and parcels")
    owner.fill({"Address or location": "100 Sample Road", "Tax parcel numbers": "59024-000001"})
    owner.press("Save and continue")
    owner.fill({"Mailing address": "1 Sample Road", "Telephone": "920-555-0100"})
    owner.press("Save and continue")


def type_plan(owner):
    for role in ("Landowner", "Developer", "Installer", "Maintainer"):
        owner.select("Who is it?", "The same as the applicant", within=role)
    engineer = {"Name": "Sam Sample", "Mailing address": "2 Plan Way", "Telephone": "920-555-0101"}
    owner.fill(engineer, within="Project engineer")
    owner.press("Save and continue")
    owner.fill({"Legal description": "Lot 1, Block 2, Example Acres"})
    owner.press("Save and continue")

    owner.follow("Add a practice")
    owner.select("Kind of practice", "Wet detention pond")
    owner.fill(
        {
            "Name on the plan": "Pond A",
            "Description": "Half an acre",
            "Installation schedule": "Before paving",
            "Maintenance plan": "Mow twice a year",
            "Estimated cost to build": "$50,000.00",
            "Estimated cost to operate": "0",
            "Estimated cost to maintain": "1,200",
        }
    )
    owner.press("Save and continue")
    owner.follow("task list")
    owner.follow("Engineer's certification")
    owner.fill({"License number": "12345-6", "Date of the engineer's seal": "2/26/27"})
    owner.check("This engineer has certified")
    owner.press("Save and continue")


def attach_documents(owner):
    files = [
        {"name": "plans.pdf", "mimeType": "application/pdf", "buffer": builders.pdf_bytes()},
        {"name": "broken.pdf", "mimeType": "application/pdf", "buffer": b"Not a PDF"},
    ]
    owner.give_files("File", files)
    owner.check(*PLAN_SET)
    owner.press("Attach")
    owner.sees("There is a problem", "broken.pdf is not really a PDF", "Attached: plans.pdf")
    owner.press("Attach")
    owner.attach("File", "agreement.pdf")
    owner.check("Maintenance agreement")
    owner.press("Attach")
    owner.sees("Every required document is attached")
    owner.follow("task list")


def submit(owner, button, *choices):
    owner.follow("Check and submit")
    owner.check(*choices, "These answers are true")
    owner.press(button)


def open_case(staff, title):
    staff.menu("Cases")
    staff.follow(title)


@pytest.mark.parametrize("manner", [Visitor, pytest.param(Typist, marks=pytest.mark.drill)])
def test_a_new_applicant_goes_from_screening_to_a_permit(on, visit, faults, clerk, director):
    owner = visit()
    screen(owner)
    owner.follow("Apply with these answers")
    owner.register("Pat Example", "pat@example.org")
    describe_site(owner)
    type_plan(owner)
    attach_documents(owner)

    task_list = owner.page.url
    owner.follow("Invite an engineer or owner")
    owner.fill({"Their e-mail": "sam@example.org"})
    owner.check("Project engineer")
    owner.press("Send the invitation")
    engineer = visit()
    engineer.open_emailed_link("sam@example.org")
    engineer.register("Sam Sample", "sam@example.org")
    engineer.press("Accept the invitation")
    engineer.sees("Maple warehouse")

    owner.open(task_list)
    submit(owner, "Submit the application", "I agree to get them through this portal")
    owner.sees("SW-2027-0001", "You owe $700.00")

    office = visit(clerk)
    open_case(office, "SW-2027-0001")
    office.choose_act("Record a payment")
    office.check("Permit fee")
    office.fill({"Amount": "$700", "Date it arrived": "3/1/27"})
    office.attach("Copy of the check", "check.pdf")
    office.press("Record the payment")
    office.sees("Monday, April 12, 2027 (30 business days left)")

    town = visit(director)
    town.follow("Maple warehouse")
    town.choose_act("Approve and issue the permit")
    town.fill({"Special conditions": "Seed the pond before paving."})
    town.press("Preview")
    town.sees("Nothing has been saved or sent yet", "Seed the pond before paving.")
    town.press("Sign and send")

    owner.menu("My cases")
    owner.follow("Maple warehouse")
    owner.open_emailed_link("pat@example.org")
    owner.follow("Open the permit to print")
    owner.sees("SWP-2027-0001", "Seed the pond before paving.", "§ 266-9D(11)", "How to appeal")
    assert faults == []


@pytest.mark.drill
def test_an_answered_request_ends_in_refusal_and_resubmission_on_a_phone(
    visit, faults, on, under_review, applicant, reviewer, director
):
    staff = visit(reviewer, width=PHONE)
    staff.follow("Example warehouse")
    staff.choose_act("Request information")
    staff.fill({"Comment": "Show the emergency spillway."})
    staff.attach("Mark-ups", "mark-up.pdf")
    staff.press("Add to the draft")
    staff.fill({"Comment": "Give the sediment removal."})
    staff.select("Section that it rests on", "Total suspended solids")
    staff.press("Add to the draft")
    staff.press("Go on to send the request")
    staff.press("Preview")
    staff.press("Send the request")
    staff.sees("Waiting for the applicant's answer")

    on("2027-03-08")
    owner = visit(applicant, width=PHONE)
    owner.follow("Example warehouse")
    assert owner.download("mark-up.pdf") == builders.pdf_bytes("mark-up.pdf")
    owner.follow("Answer the request")
    owner.follow("Replies to the comments")
    owner.fill({"Reply to comment 1.1": "See sheet C4.", "Reply to comment 1.2": "It is 70%."})
    owner.press("Save and continue")
    owner.follow("Maps, computations and drawings")
    owner.follow("New version")
    owner.attach("New version", "plan-revised.pdf")
    owner.press("Save")
    owner.follow("task list")
    submit(owner, "Submit the answer")
    owner.sees("Monday, April 19, 2027", "plan-revised.pdf (version 2)")
    owner.follow("Submittal 1")
    assert owner.download("plan.pdf") == builders.pdf_bytes("plan.pdf")

    town = visit(director, width=PHONE)
    open_case(town, "SW-2027-0001")
    town.sees("See sheet C4.", "It is 70%.")
    town.choose_act("Disapprove")
    town.select("Section for reason 1", "Total suspended solids")
    town.fill({"Reason 1": "The pond removes only 70%."})
    town.press("Preview")
    town.press("Sign and send")

    owner.open_emailed_link(applicant.email)
    owner.sees("Disapproved on Monday, March 8, 2027", "The pond removes only 70%. (§ 266-8D(1))")
    owner.press("Resubmit without retyping")
    submit(owner, "Submit the application", "I agree to get them through this portal")
    owner.sees("SW-2027-0002", "Resubmission of SW-2027-0001", "plan-revised.pdf")
    assert faults == []


def test_silence_becomes_approval_with_no_timer_run(
    visit, faults, on, under_review, applicant, director
):
    on("2027-04-12 23:00")
    town, owner = visit(director), visit(applicant)
    town.sees("Example warehouse", "today is the last day")
    town.follow("Example warehouse")
    town.choose_act("Disapprove")
    town.select("Section for reason 1", "Total suspended solids")
    town.fill({"Reason 1": "The pond is too small."})
    town.press("Preview")

    on("2027-04-13 00:01")
    town.press("Sign and send")
    town.sees("That cannot be done now")
    town.menu("Dashboard")
    town.sees("Example warehouse")

    owner.open_emailed_link(applicant.email)
    owner.sees("Deemed approved on Tuesday, April 13, 2027")
    owner.follow("Application deemed approved")
    owner.sees("April 13, 2027", "§ 266-9C(5)", "§ 266-9D(11)")
    assert [decision.code for decision in under_review.decisions.all()] == [
        "application.deemed_approved"
    ]
    assert not Timers.objects.exclude(swept_at=None).exists()
    assert faults == []
