from datetime import date
from io import BytesIO

import pytest
from django.urls import reverse
from pypdf import PdfReader

from casework.cases.succession import Successor
from casework.land.owners import record_owner
from casework.notices import certified, pdf
from casework.notices.models import Email
from casework.refusals import Refused
from casework.town.models import Town
from enforcement.violations import citing
from standards import certified_mail
from tests import builders
from tests.enforcement.violations import steps
from tests.enforcement.violations.steps import chores
from tests.needs import need
from tests.pages import carried, post_act, text

OWNER = Successor(
    "WINIFRED WOODWARD-WOMBWELL",
    "ATTN MANAGING MEMBER\nW1234 MEADOWLARK WOODS ROAD\nSUITE 400\nEXAMPLETON, WI 53000-0000",
    organization="MEADOWLARK WOODS HOLDING COMPANY LLC",
)


@pytest.mark.parametrize(
    "typed", ["7112 3456 7891 2345 6787", "9400111206206406260787", "7196-9010-7560-0307-7385"]
)
def test_a_true_certified_number_is_read_however_it_is_spaced(typed):
    assert certified_mail.read_number(typed) == typed.replace(" ", "").replace("-", "")


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("7196 9010 7560 0307 7386", "check digit"),
        ("7196 9010 7560 0307 738", "This has 19"),
        ("7196 9010 7560 0307 738S", "only digits"),
        ("7196 9010 7560 0307 738²", "only digits"),
    ],
)
def test_a_false_certified_number_is_refused_with_its_fault(typed, why):
    with pytest.raises(ValueError, match=why):
        certified_mail.read_number(typed)


def test_a_notice_needs_all_four_things(on, director):
    violation = steps.opened(director)
    for lacking, why in [
        ({"nature": " "}, "nature of the violation"),
        ({"steps": []}, "remedial action"),
        ({"steps": [citing.Remedy("Seed it.", None)]}, "Set a date"),
        ({"steps": [citing.Remedy("Seed it.", date(2027, 3, 1))]}, "cannot arrive today"),
        ({"further_actions": []}, "further action"),
    ]:
        with pytest.raises(Refused, match=why):
            steps.sign(violation, director, **lacking)
    assert not violation.notices.exists()


def test_a_notice_takes_effect_when_mailed_and_is_followed_until_it_arrives(
    on, director, reviewer, clerk, applicant, as_user
):
    party = Successor("Pat Example", "1 Sample Road", email=applicant.email, takes_email=True)
    violation = steps.opened(director, successor=party)
    record_owner(violation.parcels.get(), clerk, successor=OWNER, on=None)
    typed = {"nature": "Graded <b>bare</b>.", "further_actions": ["1", "4"], "step_0": "Seed it."}
    typed |= {"due_on_0": "3/20/2027", "step_1": "", "step_2": "Fence it.", "due_on_2": "2/1/2027"}
    drafter, url = as_user(reviewer), reverse("violation-notice", args=[violation.uuid])
    drafter.post(url, carried(drafter.get(url)) | typed | {"step": "draft"})
    assert "Read and sign the drafted notice of violation" in chores(director)
    refused = post_act(as_user(director), violation, "violation-notice", typed)
    assert list(refused.context["form"].errors) == ["due_on_2"]
    post_act(as_user(director), violation, "violation-notice", typed | {"due_on_2": "3/10/2027"})

    theirs, owners = certified.on(violation)
    for said in ("Graded &lt;b&gt;bare", "Seed it.", "March 20, 2027", "Post a stop-work order"):
        assert said in theirs.notice.html
        assert said in owners.notice.html
    assert (violation.state, violation.decisions.count()) == ("suspected", 0)
    assert not Email.objects.filter(to=applicant.email).exists()
    assert not violation.notices.to_mail().exists()
    assert "Send by certified mail, and record it" in chores(clerk)

    on("2027-03-04")
    office, one, two = as_user(clerk), *map(certified.number_field, (theirs, owners))
    assert "Print the letter to Pat Example" in text(office.get(violation.get_absolute_url()))
    sent = {"sent_on": "3/3/2027", one: "7196 9010 7560 0307 7385"}
    for number, why in [("7196 9010 7560 0307 7386", "check digit"), (sent[one], "has its own")]:
        assert why in text(post_act(office, violation, "certified-mailing", sent | {two: number}))
    post_act(office, violation, "certified-mailing", sent | {two: "7112 3456 7891 2345 6787"})

    def last_day_to_appeal():
        return violation.decisions.get(code="violation.notice").appeal_deadline.due_on

    assert (violation.state, violation.cited_on) == ("cited", date(2027, 3, 3))
    assert violation.decisions.get().officer == director
    assert last_day_to_appeal() == date(2027, 4, 2)
    assert "courtesy copy" in Email.objects.get(to=applicant.email).body
    mended = {"delivery": theirs.pk, "sent_on": "3/2/2027", "reason": "See the postmark."}
    post_act(office, violation, "certified-correct", mended)
    assert (violation.cited_on, last_day_to_appeal()) == (date(2027, 3, 2), date(2027, 4, 1))

    on("2027-03-08")
    office = as_user(clerk)
    for letter, delivered in ((owners, "yes"), (theirs, "no")):
        result = {"delivery": letter.pk, "delivered": delivered, "day": "3/6/2027"}
        post_act(office, violation, "certified-result", result)
    assert chores(clerk) == ["A certified letter came back: send it again"]
    post_act(office, violation, "certified-again", {"delivery": theirs.pk, "address": "2 New Road"})
    again = certified.on(violation).unmailed().get()
    assert again.address == "2 New Road"
    assert theirs.notice.html in again.notice.html
    steps.mail(violation, clerk)
    assert (violation.cited_on, last_day_to_appeal()) == (date(2027, 3, 2), date(2027, 4, 7))
    assert chores(clerk) == []
    page = text(as_user(applicant).get(violation.get_absolute_url()))
    for said in ("7196 9010 7560 0307 7385", "Returned Mar 6, 2027", "Delivered Mar 6, 2027"):
        assert said in page


def test_no_step_falls_due_before_its_notice_is_mailed(on, director):
    violation = steps.opened(director)
    steps.sign(violation, director)
    citing.take_back_notice(violation, director, reason="A wrong date.")
    assert not certified.on(violation).exists()
    steps.sign(violation, director)
    on("2027-03-16")
    builders.run_timers()
    assert "new dates" in steps.mail(violation, director).warnings[0]
    step = violation.steps.get()
    assert (step.set_for, step.due_on) == (date(2027, 3, 15), date(2027, 3, 30))
    assert "March 30, 2027" in violation.notices.to_mail().get().html

    steps.sign(violation, director, steps=[citing.Remedy("Also fence.", date(2027, 4, 1))])
    steps.mail(violation, director)
    assert violation.steps.owed().count() == 2
    steps.sign(violation, director, steps=[citing.Remedy("Sod.", date(2027, 4, 9))], amends=True)
    steps.mail(violation, director)
    assert [step.text for step in violation.steps.owed()] == ["Sod."]
    titles = [decision.title.split()[0] for decision in violation.decisions.all()]
    assert titles == ["Notice", "Further", "Amended"]


def _first_page(notice):
    """Each run of text, with where its baseline starts, in inches from the top left."""
    found = []

    def note(words, page, line, font, size):
        if words.strip():
            across = line[4] * page[0] + page[4]
            up = line[5] * page[3] + page[5]
            found.append((words.strip(), across / 72, 11 - up / 72))

    content = pdf.render(notice.title, notice.html)
    PdfReader(BytesIO(content)).pages[0].extract_text(visitor_text=note)
    return found


def test_each_address_and_nothing_else_shows_through_a_number_10_window(on, director):
    """The window is 1 1/8 by 4 1/2 in, 7/8 in from the left and 1/2 in from the bottom."""
    need(pdf.available(), "Pango")
    town = Town.get()
    town.is_demo, town.phone, town.email = True, "920-555-0100", "public-works@example.org"
    town.address = "Example Town Hall and Public Works Building\n1000 Sample Road\nExampleton, WI"
    town.save()
    violation = steps.opened(director)
    record_owner(violation.parcels.get(), director, successor=OWNER, on=None)
    letters = steps.sign(violation, director).notices
    top, bottom, riding_up = 11 / 3 - 1.625, 11 / 3 - 0.5, 4.125 - 0.5
    for letter, to in zip(letters, (steps.GRADER, OWNER), strict=True):
        runs = _first_page(letter)
        showing = [run for run in runs if top < run[2] < riding_up + 0.1 and run[1] < 5.375]
        assert [words for words, _, _ in showing] == certified.Addressee.of(to).lines
        for _, across, down in showing:
            assert across == pytest.approx(1, abs=0.01)
            assert top + 0.125 + 0.09 < down < bottom - 0.125

    long = Successor("Gale Grader", "\n".join("ABCDEFG"))
    assert "too long" in steps.sign(steps.opened(director, successor=long), director).warnings[0]


def test_a_profile_can_give_thirty_days_to_cure_from_the_mailing(village, settings, on, director):
    settings.PROFILE_SOURCE = settings.PROFILE_SOURCE.replace("# least_time", "least_time")
    violation = steps.opened(director)
    with pytest.raises(Refused, match=r"must allow 30 days.*Wednesday, March 31, 2027"):
        steps.sign(violation, director)
    steps.sign(violation, director, steps=[citing.Remedy("Mulch the soil.", date(2027, 3, 31))])
    on("2027-03-04")  # Thirty days on is a Saturday.
    steps.mail(violation, director)
    assert violation.steps.get().due_on == date(2027, 4, 5)
