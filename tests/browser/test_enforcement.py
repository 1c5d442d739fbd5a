"""From unpermitted grading through notice, stop-work, appeal, continuance and reversal."""

import re
from io import BytesIO

import pytest
from pypdf import PdfReader

from casework.hearings import noticing, roster
from casework.people.models import Role
from enforcement.appeals.models import Appeal
from enforcement.violations.models import Violation
from tests import builders
from tests.casework.hearings import steps as hearings
from tests.enforcement.violations.steps import NATURE, label

TABLET = 820
COMPLAINANT = "Wanda Watchful"


def carry_the_motion(office):
    office.select("Moved by", "Ben Sample")
    office.select("Seconded by", "Cy Sample")
    for name in hearings.NAMES:
        office.answer(f"Vote of {name}", "Yes")
    office.press("Record the motion")


def publish(meeting, clerk):
    for day in noticing.last_days(meeting):
        noticing.record_publication(
            meeting, clerk, published_on=day, newspaper="Example Bugle", items=meeting.agenda()
        )


@pytest.mark.drill
def test_a_stop_work_order_is_appealed_continued_and_reversed(
    visit, faults, on, applicant, director, clerk, settings
):
    settings.SESSION_COOKIE_AGE = 365 * 86_400
    board, chair = hearings.board(clerk), builders.person("chair", Role.ZONING_BOARD)
    seat = board.members.get(office="chair")
    roster.save_member(board, clerk, seat, name=seat.name, office="chair", user=chair)

    town = visit(director)
    town.follow("Open a violation")
    town.fill({"Tax parcel number": "59024000900"})
    town.press("Continue")
    town.fill({"Address or location": "9 Gravel Way", "Name": applicant.name})
    town.fill({"Mailing address": "2 Sample Road\nExampleton, WI", "E-mail": applicant.email})
    town.fill({"What is wrong": NATURE, "What they said": "Mud!", "Their name": COMPLAINANT})
    town.check("They have agreed to get letters by e-mail")
    town.press("Open it")
    violation = Violation.objects.get()
    town.choose_act("Issue a notice of violation")
    town.fill({"What must be done": "Seed and mulch the bare soil.", "By what date": "3/22/2027"})
    town.press("Preview")
    town.sees(NATURE, "Monday, March 22, 2027")
    town.press("Sign the notice")

    office = visit(clerk)
    office.open(f"{violation.link}certified-mailing/")
    office.fill({"Number of the letter": label(1)})
    office.press("Record the mailing")

    on("2027-03-03")
    town.choose_act("Issue a stop-work order")
    town.fill({"What will get the order retracted": "Get a permit."})
    town.press("Preview")
    town.press("Issue the order")
    town.sees("Stop-work order")

    on("2027-03-05")
    party = visit(applicant)
    party.open(violation.link)
    party.sees("Stop-work order", "Seed and mulch the bare soil.")
    assert COMPLAINANT not in party.page.content()
    party.follow(re.compile("Appeal this decision.*Stop-work order"))
    party.fill({"How the decision affects": "My crew is idle.", "What the board": "Reverse it."})
    party.fill({"Why the decision is wrong": "The field was plowed for corn, not graded."})
    party.check("I agree to get them")
    party.press("File the appeal")
    appeal = Appeal.objects.get()
    assert appeal.decision == violation.orders.get().decision

    first, second = hearings.meeting(clerk), hearings.meeting(clerk, "2027-04-14 18:30")
    office.open(settings.SITE_URL + first.clerks_url)
    office.check(appeal.number)
    office.press("Put it on the agenda")
    office.sees("by Wednesday, March 10, 2027", "by Wednesday, March 17, 2027")
    office.press("Preview the notices")
    office.press("Send the notices")
    office.press("E-mail the members a link")

    on("2027-03-18")
    publish(first, clerk)
    noticing.record_posting(first, clerk, posted_at=hearings.at("2027-03-18 09:00"), where="Door")
    member = visit(chair, width=TABLET)
    member.sees("Wednesday, March 24, 2027", "Stop-work order", "plowed for corn")
    pages = PdfReader(BytesIO(member.download("Read the packet"))).pages
    packet = " ".join(word for page in pages for word in page.extract_text().split())
    assert "plowed for corn" in packet
    assert NATURE in packet
    assert COMPLAINANT not in packet

    on("2027-03-24 19:00")
    office.follow("Record item 1 what happens")
    for name in hearings.NAMES:
        office.answer(name, "Present")
    office.press("Save the roll call")
    office.check("Continue it to a later meeting", "Wednesday, April 14, 2027")
    carry_the_motion(office)

    on("2027-04-14 19:00")
    noticing.record_posting(second, clerk, posted_at=hearings.at("2027-04-09 09:00"), where="Door")
    member.menu("Appeals")
    member.sees("Wednesday, April 14, 2027", "Continued from Wednesday, March 24, 2027")
    hearings.call_roll(second.items.get(), clerk)
    office.follow("Hearing of Apr 14, 2027")
    office.check("Reverse the decision")
    office.fill({"The board's reasons": "Plowing a field needs no permit."})
    carry_the_motion(office)
    assert violation.orders.standing("stop_work").exists()

    on("2027-04-16")
    office.follow("File the signed decision")
    office.attach("Signed decision", "signed.pdf")
    office.press("Preview")
    office.press("File the decision")
    assert not violation.orders.standing("stop_work").exists()

    party.open(appeal.link)
    party.sees("Reversed", "Monday, May 17, 2027")
    party.open(violation.link)
    party.sees("Reversed")
    member.menu("Appeals")
    member.follow("Stop-work order")
    member.sees("Plowing a field needs no permit.")
    assert not faults, "\n".join(faults)
