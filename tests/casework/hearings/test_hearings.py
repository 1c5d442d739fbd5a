from datetime import date
from io import BytesIO

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse
from pypdf import PdfReader

from casework.cases.chores import Desk
from casework.cases.models import Case
from casework.correspondence.models import Note
from casework.hearings import chores, noticing, recording, roster, scheduling
from casework.hearings.matters import MATTERS, Brief, Matter, Remedy
from casework.hearings.models import Board, Meeting
from casework.notices.models import Email
from casework.people.models import Role
from casework.records.contents import chapter_of
from casework.refusals import Refused
from tests import builders
from tests.casework.hearings import steps
from tests.enforcement.appeals import steps as appeals
from tests.packets import bound
from tests.pages import carried, post_act, text

FACTS = ["Bedrock is at two feet.", "No pond can be dug.", "The runoff goes to a quarry."]


@pytest.fixture
def variance(on, applicant, clerk):
    return appeals.variance(applicant)


@pytest.fixture
def item(variance, clerk):
    """On the agenda for Wednesday, March 24, 2027."""
    return steps.docketed(variance, clerk, steps.meeting(clerk))


def to_do(clerk, today):
    desk = Desk(clerk, date.fromisoformat(today), clerk.powers(), Case.objects.for_staff(clerk))
    return [chore.text for chore in chores.to_do(desk)]


def history(case):
    return " ".join(case.history.values_list("summary", flat=True))


def test_the_clerk_takes_a_variance_from_the_docket_to_its_filed_decision(
    on, variance, clerk, as_user, client
):
    member = builders.person("member", Role.ZONING_BOARD)
    board, office = steps.board(clerk), as_user(clerk)
    ada, ben, cy, di, ed, flo, _ = board.members.all()
    saved = {"name": ada.name, "office": "chair", "user": member.pk, "serving": "on"}
    office.post(reverse("board_member", args=[board.role, ada.pk]), saved)
    assert to_do(clerk, "2027-03-01") == ["Set a hearing date"]
    when = {"day": "3/24/2027", "time": "6:30 p.m.", "place": "Example Hall"}
    desk = office.post(reverse("schedule_meeting", args=[board.role]), when).url
    office.post(desk, {"do": "matter", "case": variance.pk})
    office.post(desk, {"do": "business", "business": "Elect <b>officers</b>"})
    meeting = Meeting.objects.get()
    item, business = meeting.agenda()
    page = text(office.post(desk, {"do": "reorder", "item": business.pk, "by": -1}, follow=True))
    assert "1. Elect <b>officers</b>" in page
    assert "Insertion 1 by Wednesday, March 10, 2027" in page
    assert "Insertion 2 by Wednesday, March 17, 2027" in page
    assert "by Tuesday, March 23, 2027, at 6:30 p.m." in page
    assert len(to_do(clerk, "2027-03-01")) == 4
    assert "hearing on Wednesday, March 24" in text(
        office.get(reverse("meeting_newspaper", args=[meeting.uuid]))
    )

    preview = office.post(desk, {"do": "notify"})
    assert "will hear this matter on Wednesday, March 24, 2027, at 6:30 p.m." in text(preview)
    assert not variance.notices.filter(kind="hearing_notice").exists()
    for _ in range(2):
        office.post(desk, carried(preview) | {"step": "confirm"})
    assert variance.notices.filter(kind="hearing_notice").count() == 1
    assert "no account: Ben Sample" in text(office.post(desk, {"do": "packets"}, follow=True))
    assert meeting.get_absolute_url() in Email.objects.get(to=member.email).body

    on("2027-03-24 20:00")
    office = as_user(clerk)
    published = {"do": "publish", "newspaper": "Example Press", "items": item.pk}
    office.post(desk, published | {"published_on": "3/10/2027"})
    late = office.post(desk, published | {"published_on": "3/18/2027"}, follow=True)
    assert "The notice falls short. The last insertion must be at least 7 days" in text(late)
    office.post(desk, {"do": "unpublish", "publication": meeting.publications.last().pk})
    office.post(desk, published | {"published_on": "3/17/2027"})
    office.post(desk, {"do": "post", "day": "3/23/2027", "time": "18:30", "where": "The door"})
    assert to_do(clerk, "2027-03-24") == []

    url = item.get_absolute_url()
    roll = {f"member_{m.pk}": "present" for m in (ada, ben, cy)}
    roll |= {f"member_{di.pk}": "recused", f"member_{ed.pk}": "absent"}
    office.post(url, roll | {"do": "roll", f"alternate_{flo.pk}": di.pk})
    exhibit = {"description": "Soil borings", "offered_by": "Pat", "uploads": builders.pdf_file()}
    office.post(url, exhibit | {"do": "exhibit"})
    office.post(url, {"do": "comment", "speaker": "Lee Nextdoor", "said": "No objection."})
    motion = {"do": "motion", "what": "grant", "mover": ada.pk, "seconder": flo.pk}
    motion |= {f"vote_{m.pk}": "yes" for m in (ada, ben, flo)} | {f"vote_{cy.pk}": "abstained"}
    assert "The board must make this finding" in text(office.post(url, motion))
    facts = {f"finding_grant_{n}": fact for n, fact in enumerate(FACTS)}
    assert "Carried, 3 to 0, with 1 abstaining" in text(
        office.post(url, motion | facts, follow=True)
    )
    assert office.get(business.get_absolute_url()).context["forms"]["roll"].initial == {
        f"member_{m.pk}": "absent" if m == ed else "present" for m in (ada, ben, cy, di, ed)
    }
    wording = office.get(url).context["forms"]["reword"].initial
    office.post(url, wording | {"do": "reword", "terms": "Plant a rain garden."})
    minutes = text(office.get(reverse("meeting_minutes", args=[meeting.uuid])))
    assert "Cy Sample, abstained; Di Sample, recused; Ed Sample, absent; Flo Spare, yes." in minutes
    assert "Exhibit 1: Soil borings" in minutes
    assert "Lee Nextdoor: No objection." in minutes
    decision = reverse("hearing_decision", args=[item.uuid])
    assert (
        FACTS[0]
        in PdfReader(BytesIO(office.get(f"{decision}?pdf").getvalue())).pages[0].extract_text()
    )
    assert client.get(decision).status_code == 404
    assert to_do(clerk, "2027-03-24") == ["Have the board's decision signed, and file it"]
    page = text(office.get(variance.get_absolute_url()))
    assert "voted on Wednesday, March 24, 2027. Its decision takes effect when the clerk" in page
    assert "File the signed decision" in page
    assert "To be heard on" not in page

    on("2027-03-29")
    with pytest.raises(Refused, match="voted on Wednesday, March 24"):
        steps.file(variance, clerk, date(2027, 3, 23))
    signed = {"filed_on": "3/26/2027", "uploads": builders.pdf_file("signed.pdf")}
    post_act(as_user(clerk), variance, "hearing-file-decision", signed)
    assert (variance.result, variance.terms) == ("grant", "Plant a rain garden.")
    assert variance.findings[0]["text"] == f"There are special conditions: {FACTS[0]}"
    assert variance.deadlines.filter(starts_on=date(2027, 3, 26), period_count=30).exists()
    assert decision in client.get(reverse("docket")).content.decode()
    assert FACTS[2] in text(client.get(decision))
    assert "Written decision" in [part.title for part in chapter_of(variance).parts]
    with pytest.raises(Refused, match="record of the hearing is closed"):
        recording.strike(item, clerk, entry=item.ruling, reason="Too late")


def test_a_continued_hearing_stays_on_the_docket_keeps_both_dates_and_is_decided(
    on, item, variance, clerk, client
):
    april = steps.meeting(clerk, "2027-04-07 18:30")
    on("2027-03-24")
    steps.call_roll(item, clerk)
    mistaken = steps.move(item, clerk, "yyyyy", continue_to=april)
    recording.strike(item, clerk, entry=mistaken, reason="Ed voted no.")
    assert april.agenda() == []
    continuance = steps.move(item, clerk, "yyyyn", continue_to=april)
    assert "Ed voted no." in history(variance)

    on("2027-04-07")
    [again] = april.agenda()
    assert "Continued from Wednesday, March 24, 2027" in text(client.get(reverse("docket")))
    assert noticing.publish_by(again) is None
    steps.call_roll(again, clerk)
    with pytest.raises(Refused, match="taken up again"):
        recording.strike(item, clerk, entry=continuance, reason="No")
    steps.move(again, clerk, "yyynn", remedy="deny", reasons="The hardship is self-made.")
    steps.file(variance, clerk)
    assert [(each.meeting.day, each.status) for each in item.dates()] == [
        (date(2027, 3, 24), "Continued to Wednesday, April 7, 2027"),
        (date(2027, 4, 7), variance.get_result_display()),
    ]


def test_a_vote_needs_a_quorum_after_recusals_and_a_majority_of_those_who_sit(on, item, clerk):
    ada, ben, cy, _, _, flo, gus = item.meeting.board.members.all()
    with pytest.raises(Refused, match="not until Wednesday, March 24"):
        steps.call_roll(item, clerk)
    on("2027-03-24")
    with pytest.raises(Refused, match="only for a member who is absent or recused"):
        steps.call_roll(item, clerk, alternates={flo: ada})
    with pytest.raises(Refused, match="Only one alternate"):
        steps.call_roll(item, clerk, "absent", alternates={flo: ada, gus: ada})
    assert "no quorum" in steps.call_roll(item, clerk, "recused", "recused", "absent").warnings[0]
    with pytest.raises(Refused, match="no quorum"):
        steps.move(item, clerk, "yy", text="Adjourn")

    steps.call_roll(item, clerk, "recused", "absent", alternates={flo: ben})
    with pytest.raises(Refused, match="Ada Sample is not sitting"):
        recording.record_motion(item, clerk, mover=ada, seconder=cy, votes={}, text="Adjourn")
    with pytest.raises(Refused, match="no quorum"):
        steps.move(item, clerk, "yy--", text="Adjourn")
    with pytest.raises(Refused, match="only after a motion"):
        recording.let_stand(item, clerk, reasons="None")
    votes = ("yynn", "yyaa", "yyn-")
    assert [steps.move(item, clerk, v, text="Recess").carried for v in votes] == [
        False,
        False,
        True,
    ]
    with pytest.raises(Refused, match="Strike the motions"):
        steps.call_roll(item, clerk)

    steps.move(item, clerk, "yynn", remedy="grant")
    assert item.ruling is None
    recording.let_stand(item, clerk, reasons="Two members saw no hardship.")
    assert item.ruling.remedy == "deny"


def test_moving_a_meeting_voids_its_notices_and_canceling_it_frees_its_matters(
    item, variance, clerk, reviewer
):
    meeting = item.meeting
    noticing.notify_parties(meeting, clerk)
    noticing.record_publication(
        meeting, clerk, published_on=date(2027, 3, 1), newspaper="Press", items=[item]
    )
    with pytest.raises(Refused, match="not waiting for a date"):
        steps.docketed(variance, clerk, steps.meeting(clerk, "2027-05-05 18:30"))
    with pytest.raises(PermissionDenied):
        scheduling.cancel(meeting, reviewer, reason="Snow")

    scheduling.move(meeting, clerk, starts_at=steps.at("2027-04-14 18:30"), place="Example Hall")
    assert "published by Wednesday, March 31, 2027" in to_do(clerk, "2027-03-01")[0]
    assert "replaces the earlier one" in noticing.notify_parties(meeting, clerk).notices[0].html
    [letter] = scheduling.cancel(meeting, clerk, reason="The hall is flooded.").notices
    assert "The hall is flooded." in letter.html
    assert to_do(clerk, "2027-03-01") == ["Set a hearing date"]


def test_a_hearing_with_no_quorum_is_held_over_and_needs_fresh_notice(on, item, clerk, as_user):
    april = steps.meeting(clerk, "2027-04-21 18:30")
    on("2027-03-24")
    office, url = as_user(clerk), item.get_absolute_url()
    steps.call_roll(item, clerk, "absent", "absent", "absent")
    office.post(url, {"do": "hold", "continue_to": april.pk, "reason": "No quorum."})
    office.post(url, {"do": "strike", "entry": "continue", "reason": "Too soon."})
    assert april.agenda() == []
    office.post(url, {"do": "hold", "continue_to": april.pk, "reason": "No quorum."})
    [again] = april.agenda()
    assert noticing.publish_by(again) == date(2027, 4, 7)
    assert "has been held" in text(
        office.post(item.meeting.clerks_url, {"do": "cancel", "reason": "No"})
    )
    office.post(april.clerks_url, {"do": "remove", "item": again.pk, "reason": "Counsel is away."})
    assert to_do(clerk, "2027-03-24") == ["Set a hearing date"]


def test_a_withdrawn_matter_shows_as_withdrawn_and_cannot_be_heard(
    on, item, variance, applicant, clerk, as_user, client
):
    post_act(as_user(applicant), variance, "appeal-withdraw")
    on("2027-03-24")
    assert "Withdrawn" in text(client.get(reverse("docket")))
    assert to_do(clerk, "2027-03-24") == []
    with pytest.raises(Refused, match="it is withdrawn"):
        steps.call_roll(item, clerk)


def test_a_packet_is_for_its_own_board_and_holds_no_staff_note(
    item, variance, applicant, clerk, as_user, client
):
    Note.objects.create(case=variance, author=clerk, text="The gate code is 4417.")
    member = as_user(builders.person("member", Role.ZONING_BOARD))
    url = reverse("hearing_packet", args=[item.uuid])
    pages = PdfReader(BytesIO(bound(member, url))).pages
    packet = " ".join(page.extract_text() for page in pages)
    assert "The pond was measured wrongly." in packet
    assert "gate code" not in packet
    assert "measured wrongly" in text(member.get(reverse("docket")))
    assert member.get(variance.get_absolute_url()).status_code == 404

    other = as_user(builders.person("supervisor", Role.TOWN_BOARD))
    for outsider in (client, other, as_user(applicant)):
        assert outsider.get(url).status_code in (302, 403)
        for page in (item.meeting.get_absolute_url(), item.meeting.board.get_absolute_url()):
            shown = text(outsider.get(page))
            assert variance.number in shown
            assert "measured wrongly" not in shown
            assert "gate code" not in shown

    assert member.get(url).getvalue().startswith(b"%PDF")
    noticing.notify_parties(item.meeting, clerk)
    assert member.get(url).status_code == 202


def test_a_member_who_is_a_party_is_flagged_for_recusal(on, clerk, as_user):
    member, board = builders.person("member", Role.ZONING_BOARD), steps.board(clerk)
    ada = board.members.first()
    roster.save_member(board, clerk, ada, name=ada.name, office="chair", user=member)
    with pytest.raises(Refused, match="All 5 seats are filled"):
        roster.save_member(board, clerk, name="Hal Sample", office="member")
    item = steps.docketed(appeals.variance(member), clerk, steps.meeting(clerk, "2027-03-01 18:30"))
    assert "so that you can be recused" in text(as_user(member).get(reverse("docket")))
    assert as_user(member).get(reverse("hearing_packet", args=[item.uuid])).status_code == 403
    assert "Ada Sample appears to be a party" in steps.call_roll(item, clerk).warnings[0]


def test_a_second_board_hears_another_kind_of_matter(variance, clerk, as_user, monkeypatch):
    decided = []

    class Protest(Matter):
        board = Role.TOWN_BOARD

        @classmethod
        def pending(cls):
            return Case.objects.none() if decided else Case.objects.filter(pk=variance.pk)

        def brief(self):
            return Brief("Protest of a cleanup bill", "Pat Example", "Billed $900", "Too much")

        def remedies(self):
            return [Remedy("keep", "Keep it", "Kept"), Remedy("cut", "Cut it", "Cut", True)]

        def decided(self, act, disposition):
            decided.append(disposition)

    monkeypatch.setitem(MATTERS, variance.kind, Protest)
    assert not scheduling.unscheduled(Role.ZONING_BOARD)
    item = steps.docketed(
        variance, clerk, steps.meeting(clerk, "2027-03-01 18:30", Role.TOWN_BOARD)
    )
    assert not any("published" in chore for chore in to_do(clerk, "2027-03-01"))
    home = as_user(builders.person("supervisor", Role.TOWN_BOARD)).get(reverse("docket"))
    assert home.context["board"] == Board.of(Role.TOWN_BOARD)
    assert "Billed $900" in text(home)
    steps.call_roll(item, clerk)
    with pytest.raises(Refused, match="Give the terms"):
        steps.move(item, clerk, "yyynn", remedy="cut", reasons="The hours were padded.")
    steps.move(
        item, clerk, "yyynn", remedy="cut", terms="To $600", reasons="The hours were padded."
    )
    steps.file(variance, clerk)
    assert [(each.remedy.key, each.terms) for each in decided] == [("cut", "To $600")]
    item.refresh_from_db()
    assert "circuit court" not in item.decision_html
