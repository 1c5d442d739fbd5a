"""On phones, from an anonymous report through screening, notice, appeal and abatement to a lien."""

from datetime import date
from urllib.parse import urljoin

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from casework.hearings import noticing
from casework.notices.actions import record_mailing
from casework.notices.models import Delivery
from idde.discharges.models import Discharge
from idde.petitions.models import Petition
from tests.browser.test_enforcement import carry_the_motion
from tests.casework.hearings import steps as hearings
from tests.casework.land import plats
from tests.idde.outfalls import steps as outfalls
from tests.idde.petitions import steps as petitions
from tests.idde.steps import LAUNDRY, PARCEL

PHONE = 390
NARRATIVE = "Lavender froth behind my gazebo since Sunday."
PHOTO = "from-my-porch.jpg"
NATURE = "A floor drain is piped to the ditch."
ENTER, LEVY = "Record an entry to abate", "Record a special assessment"


def offers(visitor, act):
    """Anywhere on the page, even in a folded part of the menu."""
    return visitor.main.get_by_role("link", name=act, include_hidden=True).count() > 0


def first_alert(visitor):
    return visitor.main.get_by_role("heading", level=2).first.inner_text()


def learns_of_the_report(visitor):
    page = visitor.page.content()
    return any(words in page for words in ("Lavender", "gazebo", "porch", "Photo:"))


def contest(party, grounds, relief):
    party.follow("ask the Town Board for a hearing")
    party.fill({"Why it is wrong": grounds, "What the board should do": relief})
    party.press("File it")
    party.sees("Waiting for a hearing date")
    assert not learns_of_the_report(party)


def docket(clerk, day):
    """Put the newest petition on an agenda, with due notice."""
    meeting = petitions.meeting(clerk, day)
    item = hearings.docketed(Petition.objects.latest("pk"), clerk, meeting)
    noticing.notify_parties(meeting, clerk)
    noticing.record_posting(meeting, clerk, posted_at=timezone.now(), where="Door")
    return item


def decide(office, item, clerk, motion, figures=None):
    hearings.call_roll(item, clerk)
    office.open(urljoin(office.page.url, item.get_absolute_url()))
    office.check(motion)
    office.fill({"The board's reasons": "The evidence shows it."} | (figures or {}))
    carry_the_motion(office)
    office.follow("File the signed decision")
    office.attach("Signed decision", "signed.pdf")
    office.press("Preview")
    office.press("File the decision")


@pytest.mark.drill
def test_an_anonymous_report_ends_in_a_lien(
    visit, faults, on, applicant, director, clerk, settings
):
    settings.SESSION_COOKIE_AGE = 365 * 86_400
    on("2027-05-03")
    neighbor = visit(width=PHONE)
    neighbor.follow("Report a spill")
    neighbor.sees("911")
    neighbor.main.get_by_role("button", name="Drop a rough pin").click()
    neighbor.main.locator(".place-map").click()
    neighbor.check("Suds, paint or colored water", "It is happening now")
    neighbor.fill({"Describe it": NARRATIVE})
    neighbor.attach_photo("Photos", PHOTO)
    send = neighbor.main.get_by_role("button", name="Send the report")
    send.click()
    neighbor.sees("Name a road or a landmark too", "Attached: photo.jpg", "That is rough")
    neighbor.fill({"Address or landmark": "Behind my gazebo"})
    neighbor.page.context.set_offline(True)
    with neighbor.page.expect_console_message():
        send.click()
    neighbor.sees("No connection. Send it again")
    assert "ERR_INTERNET_DISCONNECTED" in faults.pop()
    neighbor.page.context.set_offline(False)
    neighbor.press("Send the report")
    neighbor.sees("Thank you. Your report is sent", "We have your report")
    private_link = neighbor.main.get_by_role("link", name=settings.SITE_URL).inner_text()
    discharge = Discharge.objects.get()
    outfalls.outfall(director, place=discharge.place)

    town = visit(director, width=PHONE)
    town.sees("Look into a new report")
    town.follow(discharge.number)
    town.sees(NARRATIVE)
    assert learns_of_the_report(town)
    photo = town.main.get_by_role("img", name="Photo")
    photo.scroll_into_view_if_needed()
    expect(photo).to_have_js_property("naturalWidth", 64)
    town.follow("Screen PR-014 for this case")
    town.fill({"Hours since it rained": "72", "Detergents": "1.5"})
    town.answer("Flow", "Trickle")
    town.answer("Floatables", "3 Many")
    town.answer("Kind of floatables", "Suds")
    town.press("Save the screening")
    town.sees("Rating: suspect")
    town.follow(discharge.number)
    town.choose_act("Classify the violation")
    town.check("Illicit connection")
    town.fill({"What you found": NATURE})
    town.press("Save the finding")
    town.follow("Name the responsible party")
    town.fill({"Tax parcel numbers": PARCEL, "Address or location": "12 Rinse Road"})
    town.fill({"Name": applicant.name, "Mailing address": LAUNDRY["address"]})
    town.fill({"E-mail": applicant.email})
    town.check("They have agreed")
    town.press("Name them")
    town.follow("Write the notice of violation")
    town.fill({"Eliminate the connection": "Cap the drain.", "Last day to comply": "5/20/2027"})
    town.press("Preview")
    town.sees(NATURE, "Thursday, May 20, 2027")
    town.press("Sign the notice")

    on("2027-05-06")
    party = visit(applicant, width=PHONE)
    party.open(discharge.link)
    party.sees("You must comply", "Cap the drain.", "Monday, May 17, 2027")
    assert not learns_of_the_report(party)
    contest(party, "The drain carries only groundwater.", "Set the notice aside.")
    appeal = docket(clerk, "2027-05-24")

    on("2027-05-24 19:00")
    office = visit(clerk, width=PHONE)
    decide(office, appeal, clerk, "Uphold the notice")
    office.sees("Notice upheld")

    # Memorial Day falls within the ten business days.
    on("2027-06-08 23:00")
    town.open(discharge.link)
    town.sees("waits through Tuesday, June 8, 2027")
    assert not offers(town, ENTER)
    on("2027-06-09")
    town.open(discharge.link)
    assert offers(town, ENTER)
    assert first_alert(town) == "The Town may now enter and abate"
    town.follow(ENTER)
    town.fill({"The work": "Capped the drain.", "Details of the entry": "The owner let us in."})
    town.fill({"Date finished": "6/9/2027"})
    town.check("With consent")
    town.press("Preview")
    town.press("Record the abatement")
    town.follow("Close the case")
    town.check("Eliminated")
    town.fill({"How you know": "The outfall is dry."})
    town.press("Preview")
    expect(town.main).not_to_contain_text("not recorded as met")
    town.press("Close it")
    neighbor.open(private_link)
    neighbor.sees("It has been fixed", "Wednesday, June 9, 2027")
    assert applicant.name not in neighbor.page.content()

    on("2027-06-14")
    owner = {"address": LAUNDRY["address"], "email": applicant.email}
    plats.sell(PARCEL, clerk, applicant.name, on=date(2020, 1, 2), **owner)
    town.choose_act("Record costs and expenses")
    town.fill(
        {"What was done": "Capping the drain", "What it was for": "Plumber", "Amount": "1200"}
    )
    town.select("Kind", "Contractor")
    town.press("Record the costs")
    town.follow("Send the cost notice")
    town.press("Preview")
    town.sees("$1,200.00")
    town.press("Sign the notice")
    by_mail = {"method": Delivery.Method.MAIL, "sent_on": date(2027, 6, 14)}
    record_mailing(discharge, clerk, notices=list(discharge.notices.to_mail()), **by_mail)

    on("2027-06-16")
    party.open(discharge.link)
    assert first_alert(party) == "$1,200.00 to pay"
    party.sees("Give the number IDD-2027-0001-1")
    contest(party, "The plumber overcharged.", "Charge $900.")
    protest = docket(clerk, "2027-06-28")

    on("2027-06-28 19:00")
    figures = {"Amount to pay": "900", "Date to pay": "7/15/2027"}
    decide(office, protest, clerk, "Modify the charge", figures)
    office.sees("Charge modified")

    on("2027-07-15 23:00")
    office.open(discharge.link)
    office.sees("is to pay $900.00 by Thursday, July 15, 2027")
    assert not offers(office, LEVY)
    on("2027-07-16")
    office.open(discharge.link)
    assert offers(office, LEVY)
    office.choose_act(LEVY)
    office.fill({"Number of the resolution": "2027-14", "Date it was adopted": "7/16/2027"})
    office.press("Preview")
    office.press("Record the assessment")
    office.sees("Lien in force")

    party.open(discharge.link)
    assert first_alert(party) == f"$900.00 is a lien on parcel {PARCEL}"
    assert not learns_of_the_report(party)
    assert not faults, "\n".join(faults)
