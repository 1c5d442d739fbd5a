"""What a file needs in order to stand up, where orders, appeals and hearings meet."""

import pytest
from django.urls import reverse

from casework.hearings import noticing, papers
from casework.notices import certified, pdf
from casework.refusals import Refused
from enforcement.orders.actions import permit as permit_orders
from enforcement.violations import ending
from tests.casework.hearings import steps as hearings
from tests.enforcement.appeals import steps as appeals
from tests.enforcement.orders import steps as orders
from tests.enforcement.recovery import steps as recovery
from tests.enforcement.violations import steps as violations
from tests.pages import text


def test_both_sides_read_the_packet_and_neither_manages_the_other(
    permit, applicant, neighbor, director, clerk, as_user, monkeypatch
):
    monkeypatch.setattr(pdf, "available", lambda: True)
    violation = violations.cited(director, against=permit)
    appeal = appeals.appealed(orders.stop_work(violation, director).decision, neighbor)
    people = reverse("case_people", args=[appeal.uuid])
    assert applicant.email not in text(as_user(neighbor).get(people))
    assert as_user(applicant).get(people).status_code == 403

    item = hearings.docketed(appeal, clerk, hearings.meeting(clerk))
    packet = reverse("hearing_packet", args=[item.uuid])
    assert as_user(neighbor).get(packet).status_code == 403
    noticing.notify_parties(item.meeting, clerk)
    assert {as_user(user).get(packet).status_code for user in (neighbor, applicant)} == {202}
    assert "hearing on Wednesday, March 24, 2027" in text(as_user(director).get("/staff/"))

    appeals.decide(appeal, clerk, "reverse")
    assert "decide whether the violation still stands" in text(as_user(director).get("/staff/"))


def test_a_variance_is_asked_once_and_its_decision_names_the_land_and_any_short_notice(
    under_review, applicant, clerk, on
):
    asked = {"standard": "peak", "relief": "A smaller pond"}
    appeal = appeals.variance(applicant, under_review, **asked)
    with pytest.raises(Refused, match=f"already been asked for, as {appeal.number}"):
        appeals.variance(applicant, under_review, **asked)
    item = hearings.docketed(appeal, clerk, hearings.meeting(clerk))
    on("2027-03-24 19:00")
    hearings.call_roll(item, clerk)
    hearings.move(item, clerk, "yyyyy", remedy="grant", facts=["Rock", "No room", "No harm"])
    assert "Notice of the hearing fell short" in hearings.file(appeal, clerk).warnings[0]
    item.refresh_from_db()
    written = papers.decision(item).html
    for words in ("(peak discharge)", "A smaller pond", "59024000001", under_review.number):
        assert words in written


def test_revoking_during_the_time_to_cure_draws_a_warning(permit, director):
    violation = violations.cited(director, against=permit)
    outcome = permit_orders.revoke(violation, director, grounds="No pond was dug.")
    assert any("to correct it" in warning for warning in outcome.warnings)


def test_a_certified_number_serves_one_letter_in_all_cases(on, director, clerk):
    used = certified.on(violations.cited(director)).first().number
    second = violations.opened(director)
    violations.sign(second, director)
    numbers = {certified.on(second).first(): used}
    with pytest.raises(Refused, match="another case"):
        certified.record_mailing(second, clerk, numbers=numbers, sent_on=second.filed_on)


def test_dismissing_a_violation_warns_of_the_costs_that_are_lost(on, director):
    violation = violations.opened(director)
    recovery.work(violation, director, "2000")
    outcome = ending.dismiss(violation, director, reason="It was the county's ditch.")
    assert any("$2,000.00 of work cannot be recovered" in each for each in outcome.warnings)
