"""Received on May 21, 2027, it must be heard by July 6: Memorial Day and July 5 are not counted."""

from datetime import date
from decimal import Decimal

import pytest
from django.utils import timezone

from casework.acts import settle
from casework.cases.models import Case
from casework.hearings import recording, scheduling
from casework.hearings.figures import Figures
from casework.hearings.matters import matter_of
from casework.people.models import Role
from casework.refusals import Refused
from idde.discharges import recourse
from idde.petitions.actions import designee
from tests import builders
from tests.casework.hearings import steps as hearings
from tests.enforcement.appeals.steps import chores
from tests.idde.petitions import steps

PAY_BY = date(2027, 6, 30)


@pytest.mark.parametrize(("day", "status"), [("2027-07-06", "met"), ("2027-07-07", "lapsed")])
def test_the_hearing_is_due_on_the_thirtieth_working_day(decide, on, applicant, clerk, day, status):
    petition, late = steps.filed(decide(), applicant), status == "lapsed"
    outcome = scheduling.add_matter(steps.meeting(clerk, day), clerk, case=petition)
    assert ["after the last day for it" in each for each in outcome.warnings] == [True] * late
    assert any("its date is too late" in chore for chore in chores(clerk, petition)) == late
    on("2027-07-09")
    steps.heard(petition, clerk)
    assert petition.hearing_deadline.status == status
    assert bool(matter_of(petition.reread()).brief().flags) == late


def test_a_missed_hearing_is_flagged_and_decides_nothing(decide, on, contest, applicant, clerk):
    petition = steps.filed(decide(), applicant)
    on("2027-07-06 23:58")
    assert not settle(petition)
    on("2027-07-07")
    assert settle(petition)
    assert petition.history.last().code == "petition.hearing_overdue"
    assert "Have the appeal heard soon: the last day was Tuesday, July 6, 2027" in chores(
        clerk, petition
    )
    assert petition.reread().is_pending
    assert contest.calls == [("filed", True)]


def test_a_meeting_with_no_quorum_is_no_hearing(decide, applicant, clerk):
    petition = steps.filed(decide(), applicant)
    item = steps.heard(petition, clerk)
    hearings.call_roll(item, clerk, "absent", "absent", "recused")
    assert petition.hearing_deadline.status == "open"


def test_the_zoning_board_cannot_hear_it(decide, applicant, clerk):
    petition = steps.filed(decide(), applicant)
    with pytest.raises(Refused, match="before this board"):
        hearings.docketed(petition, clerk, hearings.meeting(clerk, "2027-06-01 18:30"))


@pytest.mark.parametrize(
    ("remedy", "amount", "due_on", "outcome", "owed"),
    [
        ("uphold", None, PAY_BY, "affirmed", 900),
        ("modify", "600.50", PAY_BY, "modified", "600.50"),
        ("reverse", None, None, "reversed", 0),
        ("dismiss_late", None, PAY_BY, "affirmed", 900),
    ],
)
def test_a_ruling_on_a_protest_says_what_is_owed_and_when(
    decide, contest, applicant, clerk, remedy, amount, due_on, outcome, owed
):
    protest = steps.filed(decide(recourse.COSTS), applicant)
    steps.rule(protest, clerk, remedy, amount=amount, due_on=due_on)
    assert contest.calls[-1] == (outcome, False)
    assert (contest.ruling.amount, contest.ruling.due_on) == (Decimal(owed), due_on)
    for paper in (protest.notices.last().html, protest.hearings.get().decision_html):
        assert ("Date to pay: Wednesday, June 30, 2027" in paper) == bool(due_on)
        assert "this decision is final" in paper
        assert "Zoning" not in paper


def test_the_figures_are_checked_at_the_vote_and_again_at_the_filing(
    decide, contest, applicant, clerk
):
    protest = steps.filed(decide(recourse.COSTS), applicant)
    item = steps.heard(protest, clerk)

    def move(remedy, *figures):
        hearings.move(item, clerk, "yyynn", remedy=remedy, reasons="So.", figures=Figures(*figures))

    for remedy, figures, why in (
        ("uphold", (), "Give the date to pay"),
        ("uphold", (Decimal(5), PAY_BY), "sets no amount"),
        ("uphold", (None, date(2027, 5, 20)), "before the day of the decision"),
        ("uphold", (None, date(2072, 6, 30)), "Check the year"),
        ("modify", (None, PAY_BY), "Give the amount"),
        ("modify", (Decimal("900.01"), PAY_BY), "more than the .900.00"),
    ):
        with pytest.raises(Refused, match=why):
            move(remedy, *figures)
    move("modify", Decimal(900), PAY_BY)
    with pytest.raises(Refused, match="no longer be withdrawn"):
        steps.withdraw(protest, applicant)
    contest.billed = Decimal(800)
    with pytest.raises(Refused, match=r"more than the \$800"):
        hearings.file(protest, clerk)
    figures = Figures(Decimal(700), PAY_BY)
    recording.reword(item, clerk, terms="", facts=(), reasons="So.", figures=figures)
    hearings.file(protest, clerk)
    assert contest.ruling.amount == 700


def test_a_tie_leaves_the_charge_standing_with_a_date_to_pay(decide, contest, applicant, clerk):
    protest = steps.filed(decide(recourse.COSTS), applicant)
    item = steps.heard(protest, clerk)
    hearings.move(item, clerk, "yynn-", remedy="reverse")
    with pytest.raises(Refused, match="date to pay"):
        recording.let_stand(item, clerk, reasons="Fair.")
    recording.let_stand(item, clerk, reasons="Fair.", figures=Figures(due_on=PAY_BY))
    hearings.file(protest, clerk)
    assert (contest.ruling.outcome, contest.ruling.due_on) == ("affirmed", PAY_BY)


def test_a_second_petitioners_loss_does_not_undo_a_modification(decide, contest, applicant, clerk):
    decision = decide()
    first = steps.filed(decision, applicant)
    second = steps.filed(decision, clerk, petitioner=steps.OWNER)
    steps.rule(first, clerk, "modify", amount=50, due_on=PAY_BY)
    assert (contest.ruling.amount, contest.ruling.due_on) == (50, PAY_BY)
    steps.rule(second, clerk, "dismiss_standing")
    assert contest.calls[2:] == [("modified", True), ("modified", False)]


def test_a_designees_notice_on_paper_is_watched_until_it_is_mailed(decide, clerk, contest):
    petition, today = steps.filed(decide(recourse.TERMINATION), clerk), timezone.localdate()
    Case.objects.update(by_mail=True)
    sitting = {"designee": "Dee Sample", "designation": "Resolution 4", "place": "Example Hall"}
    for hour in (15, 16):
        starts_at = hearings.at(f"{today} {hour}:00")
        [warning] = designee.refer(petition, clerk, starts_at=starts_at, **sitting).warnings
        assert warning.startswith("The hearing is today")
    assert "4:00 p.m." in petition.notices.to_mail().get(kind=designee.NOTICE).html

    filed = designee.file_decision(
        petition,
        clerk,
        heard_on=today,
        filed_on=today,
        remedy="uphold",
        reasons="The dye shows it.",
        uploads=[builders.upload(clerk)],
    )
    assert any("its mailing is not recorded" in warning for warning in filed.warnings)


@pytest.mark.parametrize(("day", "status"), [(6, "met"), (7, "lapsed")])
def test_a_designee_hears_it_in_the_same_time(
    decide, on, contest, applicant, clerk, director, day, status
):
    petition = steps.filed(decide(recourse.TERMINATION), applicant)
    sitting = {"designation": "Resolution 4", "place": "Example Hall"}
    sitting["starts_at"] = hearings.at(f"2027-07-0{day} 09:00")
    with pytest.raises(Refused, match="cannot be its judge"):
        designee.refer(petition, clerk, designee=str(director), **sitting)
    outcome = designee.refer(petition, clerk, designee="Dee Sample", **sitting)
    assert bool(outcome.warnings) == (status == "lapsed")
    assert not scheduling.unscheduled(Role.TOWN_BOARD)
    on("2027-07-09")
    assert chores(clerk, petition) == ["File the designee's signed decision"]
    designee.file_decision(
        petition,
        clerk,
        heard_on=date(2027, 7, day),
        filed_on=date(2027, 7, 8),
        remedy="reverse",
        reasons="The pipe is sealed.",
        uploads=[builders.upload(clerk, "signed.pdf")],
    )
    assert petition.hearing_deadline.status == status
    assert (contest.ruling.outcome, contest.ruling.filed_on) == ("reversed", date(2027, 7, 8))
