from datetime import date

import pytest
from django.core.exceptions import PermissionDenied

from casework.acts import acting_on, settle
from casework.cases.chores import Desk
from casework.cases.models import Case
from casework.cases.succession import Successor
from casework.land import owners
from casework.parcels.models import Parcel
from casework.refusals import Refused
from idde.discharges import (
    chores,
    classifying,
    closing,
    dating,
    hooks,
    naming,
    opening,
    recourse,
    removal,
)
from tests.idde import steps
from tests.idde.discharges.steps import close, make_known


def to_do(user, today):
    desk = Desk(user, date.fromisoformat(today), user.powers(), Case.objects.for_staff(user))
    return [chore.text for chore in chores.to_do(desk)]


def confirm(discharge, user, on="2027-03-01", finding="connection", **more):
    day = date.fromisoformat(on)
    return classifying.confirm(discharge, user, finding=finding, nature="A pipe.", on=day, **more)


def test_a_connection_is_illicit_however_old(on, reviewer):
    confirm(discharge := steps.opened(), reviewer, connected_in=1952)
    assert (discharge.state, discharge.section) == ("confirmed", "§ 266-22")
    assert "§ 266-22B" in close(discharge, reviewer, "unfounded").warnings[0]


def test_each_finding_cites_its_section(on, reviewer, clerk):
    discharge = steps.opened()
    with pytest.raises(PermissionDenied):
        confirm(discharge, clerk)
    with pytest.raises(Refused, match="Name the section"):
        confirm(discharge, reviewer, finding="requirement")
    for finding, section in [("discharge", "§ 266-21A"), ("watercourse", "§ 266-25")]:
        confirm(discharge, reviewer, finding=finding, section="ignored")
        assert discharge.section == section
    assert not removal.is_owed(discharge)


def test_a_case_closes_with_its_dates_in_order(on, reviewer):
    discharge = steps.opened()
    on("2027-03-10")
    with pytest.raises(Refused, match="Classify it first"):
        close(discharge, reviewer)
    with pytest.raises(Refused, match="to whom"):
        close(discharge, reviewer, "referred")
    confirm(discharge, reviewer, "2027-03-03")
    for dates, why in [
        ({"on": date(2027, 3, 2)}, "before an earlier step"),
        ({"on": date(2027, 3, 11)}, "in the future"),
        ({"eliminated_on": date(2027, 3, 2)}, "before an earlier step"),
        ({"eliminated_on": date(2027, 3, 9), "on": date(2027, 3, 8)}, "cannot close before"),
    ]:
        with pytest.raises(Refused, match=why):
            close(discharge, reviewer, **dates)
    close(discharge, reviewer, eliminated_on=date(2027, 3, 3))
    assert (discharge.eliminated_on, discharge.closed_on) == (date(2027, 3, 3), date(2027, 3, 10))


def test_a_case_is_not_redated_past_a_later_step(on, director):
    discharge = steps.confirmed(director)
    on("2027-03-02")
    with pytest.raises(Refused, match="after a later step"):
        dating.redate(discharge, director, on=date(2027, 3, 2), reason="A slip.")


def test_only_a_party_who_knows_of_the_case_is_told_of_its_end(on, director, applicant):
    discharge = steps.confirmed(director, applicant)
    assert close(discharge, director).notices == []
    closing.reopen(discharge, director, reason="Wrong case.")
    assert (discharge.state, discharge.eliminated_on) == ("confirmed", None)
    make_known(discharge, director)
    [letter] = close(discharge, director, "referred", referred_to="the County").notices
    assert "referred this matter to <strong>the County" in letter.html
    [letter] = closing.reopen(discharge, director, reason="They declined it.").notices
    assert "They declined it." in letter.html
    assert discharge.referred_to == ""


def test_closing_leaves_a_protest_running_and_is_the_directors(on, director, reviewer):
    discharge = steps.confirmed(director)
    with acting_on(discharge, director) as act:
        protest = recourse.protest(discharge.law)
        act.decide(recourse.COSTS, "Cost of abatement", "§ 266-30C", recourse=protest)
    with pytest.raises(Refused, match="only the Director"):
        close(discharge, reviewer)
    close(discharge, director)
    assert [deadline.kind for deadline in discharge.deadlines.open()] == [recourse.PROTEST]


def test_other_apps_can_stop_a_closing_and_hear_of_a_reopening(on, director, monkeypatch):
    def object_to(discharge, act, outcome):
        if outcome == "unfounded":
            raise Refused("A notice stands.")

    heard = []
    monkeypatch.setattr(hooks, "BEFORE_CLOSING", [object_to])
    monkeypatch.setattr(hooks, "AFTER_REOPENING", [lambda case, act: heard.append(case.state)])
    discharge = steps.confirmed(director)
    with pytest.raises(Refused, match="A notice stands"):
        close(discharge, director, "unfounded")
    close(discharge, director)
    closing.reopen(discharge, director, reason="Too soon.")
    assert heard == ["confirmed"]


@pytest.mark.parametrize(
    ("confirmed_on", "last_day", "day_after"),
    [
        ("2027-05-04", "2027-06-03", "2027-06-04"),  # Memorial Day is counted.
        ("2027-04-30", "2027-06-01", "2027-06-02"),  # Day 30 is the Sunday before it.
    ],
)
def test_the_state_is_told_of_a_removal_that_takes_over_30_days(
    on, director, confirmed_on, last_day, day_after
):
    on(confirmed_on)
    prompt, slow = steps.confirmed(director), steps.confirmed(director)
    on(last_day)
    assert settle(slow) == 0
    on(day_after)
    close(prompt, director, eliminated_on=date.fromisoformat(last_day))
    assert removal.deadline_of(prompt).status == "void"
    assert "Tell the Department of Natural Resources" in close(slow, director).warnings[0]
    [chore] = to_do(director, day_after)
    assert chore.startswith("Tell the state")
    removal.tell_state(slow, director, on=date.fromisoformat(day_after), how="By e-mail.")
    assert "after the last day" in slow.history.get(code="discharge.state_told").summary
    assert to_do(director, day_after) == []
    removal.strike_telling(slow, director, reason="It bounced.")
    assert removal.deadline_of(slow).status == "lapsed"


def test_the_30_days_follow_a_corrected_or_withdrawn_finding(on, reviewer):
    discharge = steps.opened()
    on("2027-03-03")
    confirm(discharge, reviewer, "2027-03-03")
    confirm(discharge, reviewer, "2027-03-01")
    assert discharge.deadlines.open().get().due_on == date(2027, 3, 31)
    classifying.withdraw_finding(discharge, reviewer, reason="Wrong case.")
    assert (discharge.state, discharge.title) == ("investigating", opening.UNCLASSIFIED)
    assert not discharge.deadlines.open()


def test_the_dashboard_follows_an_investigation_to_its_party(on, reviewer, clerk):
    discharge = steps.opened(source="report")
    assert to_do(reviewer, "2027-03-01") == []
    opening.take_up(discharge, reviewer)
    assert to_do(reviewer, "2027-03-07")[0].startswith("Trace the source")
    assert "nothing has been entered since" in to_do(reviewer, "2027-03-08")[0]
    assert to_do(clerk, "2027-03-08") == []
    confirm(discharge, reviewer)
    assert to_do(reviewer, "2027-03-01") == ["Name the responsible party"]
    naming.leave_unnamed(discharge, reviewer, reason="Nobody saw the truck.")
    assert to_do(reviewer, "2027-03-01")[0].startswith("No party can be found")
    naming.name_party(discharge, reviewer, successor=Successor(**steps.LAUNDRY), site="Rinse Road")
    assert (to_do(reviewer, "2027-03-01"), discharge.untraced_because) == ([], "")


def test_a_sale_leaves_the_party_and_tells_staff(on, director):
    discharge = steps.confirmed(director)
    buyer = Successor("Bea Example", "1 Deed Lane\nSheboygan, WI 53083")
    parcel = Parcel.objects.get(number=steps.PARCEL)
    report = owners.record_owner(parcel, director, successor=buyer, on=date(2027, 3, 1), sold=True)
    assert any("If Bea Example now answers for it" in warning for warning in report.warnings)
    assert discharge.addressee.name == steps.LAUNDRY["name"]
