"""A failing pond goes through a request for information to a passing one, in Chromium."""

import pytest

from tests import builders
from tests.browser.test_journeys import submit
from tests.permits.plans import examples


def describe_drainage(engineer):
    engineer.follow("Add a discharge point")
    engineer.fill({"Name": "East culvert"})
    engineer.press("Save")

    engineer.follow("Add a catchment before development")
    engineer.fill({"Name": "Field", "Area": "4", "Time of concentration (minutes)": "30"})
    engineer.select("Land", "Cropland")
    engineer.field("Soil group").select_option("C")
    engineer.press("Save catchment")

    engineer.follow("Add a catchment after development")
    engineer.fill({"Name": "Lot", "Area": "4", "Time of concentration (minutes)": "10"})
    engineer.select("Cover", "Industrial district")
    engineer.field("Soil group").select_option("C")
    engineer.press("Save catchment")

    engineer.follow("Add a pond after development")
    pasted = "Elevation (ft)\tArea (sq ft)\n700\t1,500\n706\t4,000\n"
    engineer.fill({"Name": "Pond A", "Stage-area table": pasted})
    engineer.check("Lot")
    engineer.select("Kind of outlet", "Orifice")
    engineer.fill({"Invert or crest": "700", "Diameter": "4"})
    engineer.press("Add another outlet")
    engineer.select("Kind of outlet", "Weir", within="Outlet 2")
    engineer.fill({"Invert or crest": "702.5", "Length": "6"}, within="Outlet 2")
    engineer.press("Save pond")


@pytest.mark.drill
def test_a_failing_pond_is_enlarged_in_answer_to_a_request_and_passes(
    visit, faults, on, applicant, clerk, director
):
    application = builders.draft(applicant)
    examples.set_plan(application, applicant, examples.SOUND | {"discharge_points": []})
    engineer = visit(applicant)
    engineer.follow("Example warehouse")
    engineer.follow("Open the engineering steps")
    engineer.follow("Peak discharge and drainage models")
    describe_drainage(engineer)
    engineer.sees("Not met", "cfs over")
    engineer.menu("My cases")
    engineer.follow("Example warehouse")
    engineer.sees("You can still submit", "Peak discharge: not met")
    submit(engineer, "Submit the application", "I agree to get them through this portal")
    builders.pay(application.reread(), clerk)

    town = visit(director, width=375)
    town.follow("Example warehouse")
    town.choose_act("Compliance sheet")
    town.sees("Peaks at East culvert", "The 100-year peak at East culvert is")
    town.press("Draft a request from the failed findings")
    town.press("Go on to send the request")
    town.press("Preview")
    town.press("Send the request")

    engineer.open_emailed_link(applicant.email)
    engineer.follow("Answer the request")
    engineer.follow("Open the engineering steps")
    engineer.follow("Peak discharge and drainage models")
    engineer.follow("East culvert")
    engineer.follow("Change Pond A")
    engineer.fill({"Stage-area table": "700, 9000\n706, 16000"})
    engineer.fill({"Length": "1"}, within="Outlet 2")
    engineer.press("Save pond")
    engineer.open_emailed_link(applicant.email)
    engineer.follow("Answer the request")
    engineer.sees("no standard fails")
    engineer.follow("Replies to the comments")
    engineer.fill({"Reply to comment 1.1": "The pond is larger, and its weir is narrower."})
    engineer.press("Save and continue")
    submit(engineer, "Submit the answer")

    town.choose_act("Compliance sheet")
    town.sees("What changed since submittal 1", "700 / 9,000; 706 / 16,000")
    town.sees("is no more than the predevelopment peak")
    assert application.reread().submittal.number == 2
    assert faults == []
