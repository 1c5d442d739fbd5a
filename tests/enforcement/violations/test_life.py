from datetime import date
from itertools import groupby

import pytest

from casework.cases.succession import Successor
from casework.notices.models import Email
from casework.refusals import Refused
from enforcement.violations import ending, hooks, remedying
from tests import builders
from tests.enforcement.appeals import steps as appeals
from tests.enforcement.violations import steps
from tests.enforcement.violations.steps import chores
from tests.pages import post_act, text


def test_only_the_town_settles_a_step(on, director, reviewer, clerk, applicant, as_user):
    party = Successor("Pat Example", "1 Sample Road", email=applicant.email, takes_email=True)
    violation = steps.cited(director, successor=party)
    which = {"steps": violation.steps.get().pk, "reason": "Seen from the road."}

    def do(user, slug, **typed):
        return post_act(as_user(user), violation, f"violation-{slug}", which | typed)

    on("2027-03-12")
    builders.run_timers()
    assert Email.objects.filter(to=applicant.email, subject__contains="is due on").count() == 1
    assert "Attach a file" in text(do(applicant, "done"))
    do(applicant, "done", uploads=builders.pdf_file("seeded.pdf"))
    on("2027-03-16")
    builders.run_timers()
    assert chores(reviewer) == ["Check the remedial steps that were reported as done"]
    do(reviewer, "reject")
    assert chores(reviewer) == ["A remedial step was due on Monday, March 15, 2027"]
    page = text(as_user(applicant).get(violation.get_absolute_url()))
    assert "Overdue Not accepted as done: Seen from the road." in page
    do(reviewer, "extend", due_on="3/22/2027")
    assert chores(reviewer) == []

    on("2027-03-24")
    do(clerk, "paper-done", received_on="3/22/2027", uploads=builders.pdf_file("letter.pdf"))
    do(reviewer, "verify", done_on="3/24/2027")
    step = violation.steps.get()
    assert (step.outcome, step.deadline.status, step.photos.count()) == ("verified", "met", 2)
    assert chores(reviewer) == ["No step is still owed: enter the violation's last day"]
    do(reviewer, "restore")
    assert violation.steps.get().is_overdue
    do(director, "drop")
    assert violation.steps.get().deadline.status == "lapsed"


def test_every_change_of_days_or_state_reaches_the_hooks(on, director, as_user, monkeypatch):
    heard, left = [], ["An order is in force."]
    monkeypatch.setattr(hooks, "BEFORE_CLOSING", [lambda violation: "".join(left)])
    monkeypatch.setattr(
        hooks,
        "ON_CHANGE",
        [lambda v, act: heard.append((v.state, v.began_on.day, v.ended_on and v.ended_on.day))],
    )
    violation = steps.cited(director, began_on=date(2027, 2, 20))
    on("2027-03-10")
    client = as_user(director)

    def do(slug, **typed):
        return post_act(client, violation, f"violation-{slug}", typed | {"reason": "Photos."})

    assert "Check the date" in text(do("days", began_on="2/20/2027", ended_on="2/19/2027"))
    do("days", began_on="2/18/2027", ended_on="3/9/2027")
    assert not violation.steps.owed().exists()
    do("days", began_on="2/22/2027")
    assert violation.steps.owed().get().deadline.status == "open"
    steps.ended(violation, director, date(2027, 3, 8))
    for act in (ending.close, ending.dismiss):
        with pytest.raises(Refused, match="An order is in force"):
            act(violation, director, reason="Done.")
    left.clear()
    assert "Close the corrected violation" in chores(director)
    for slug in ("close", "reopen", "dismiss"):
        do(slug)
    assert "Dismissed on Wednesday, March 10" in text(client.get(violation.get_absolute_url()))
    # A preview rehearses its act, so each is heard more than once.
    assert [change for change, _ in groupby(heard)] == [
        ("suspected", 20, None),
        ("cited", 20, None),
        ("corrected", 18, 9),
        ("cited", 22, None),
        ("corrected", 22, 8),
        ("resolved", 22, 8),
        ("corrected", 22, 8),
        ("dismissed", 22, 8),
    ]


def test_an_appeal_quiets_the_steps_and_a_reversal_ends_them(
    on, director, clerk, as_user, monkeypatch
):
    violation = steps.cited(director)
    appeal = appeals.appealed(violation.decisions.get(), clerk, received_on=date(2027, 3, 1))
    on("2027-03-20")
    builders.run_timers()
    page = text(as_user(director).get(violation.get_absolute_url()))
    assert ("Under appeal" in page, "Overdue" in page) == (True, False)
    assert not any("remedial step was due" in chore for chore in chores(director))
    assert not Email.objects.filter(subject__contains="overdue").exists()
    with pytest.raises(Refused, match="holds this back"):
        steps.sign(violation, director)

    monkeypatch.setattr(hooks, "BEFORE_CLOSING", [lambda violation: "An order is in force."])
    appeals.decide(appeal, clerk, "reverse")
    violation.refresh_from_db()
    assert (violation.state, violation.steps.get().outcome) == ("dismissed", "ended")
    assert "reversed its notice" in ending.reopen(violation, director, reason="Court.").warnings[0]
    assert not remedying.any_owed(violation)


def test_an_idle_investigation_is_pressed_and_ends_with_no_letter(on, director, reviewer):
    violation = steps.opened(director)
    on("2027-03-07")
    assert chores(reviewer) == ["Investigate, and then warn, give notice or dismiss"]
    on("2027-03-08")
    assert chores(reviewer) == ["Investigate: nothing has been entered since Monday, March 1, 2027"]
    ending.dismiss(violation, director, reason="It is a garden.")
    assert (chores(reviewer), violation.notices.count()) == ([], 0)
