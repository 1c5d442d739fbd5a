from datetime import date

import pytest
from django.urls import reverse

from casework.acts import acting_on
from casework.cases import succession
from casework.inspections.scope import scope_of
from casework.notices import certified
from casework.notices.actions import record_mailing
from casework.notices.models import Delivery
from casework.refusals import Refused
from enforcement.orders.actions import permit as orders
from permits.construction.actions import closing, issuing, notices
from permits.construction.models import Permit
from permits.modifications import proposing
from tests.enforcement.appeals.steps import appealed, decide
from tests.enforcement.orders.steps import revoke, stop_work, suspend
from tests.enforcement.violations.steps import cited, mail, opened, sign
from tests.pages import post_act, text

MARCH_1 = date(2027, 3, 1)


def state(permit):
    permit.refresh_from_db()
    return permit.state


def test_no_permit_is_suspended_until_written_notice_is_served(
    on, permit, director, clerk, as_user
):
    Permit.objects.update(by_mail=True)
    violation = opened(director, permit)
    actions = permit.law.enforcement.further_actions

    def refused(why):
        for step in (suspend, revoke):
            with pytest.raises(Refused, match=why):
                step(violation, director)

    refused("Written notice must come first")
    form = as_user(director).get(reverse("order-suspend", args=[violation.uuid]))
    assert "This cannot go out yet. Written notice must come first" in text(form)
    sign(violation, director, further_actions=actions[:1])
    mail(violation, clerk)
    refused("Written notice must come first")
    sign(violation, director)
    refused("Written notice must come first")
    mail(violation, clerk)
    assert orders.revoke.rehearse(violation, director, grounds="No pond.").notices
    letter = certified.on(violation).last()
    certified.record_result(violation, clerk, delivery=letter, delivered=False, day=MARCH_1)
    refused("came back undelivered")

    orders.give_notice(violation, director, grounds="No pond.", not_before=date(2027, 3, 8))
    refused("nothing happens before Monday, March 8")
    on("2027-03-08")
    refused("only once its mailing is recorded")
    intent = [violation.orders.get().letter]
    record_mailing(violation, clerk, notices=intent, method=Delivery.Method.MAIL, sent_on=MARCH_1)
    assert suspend(violation, director).notified_on == MARCH_1
    assert state(permit) == "suspended"

    with acting_on(permit, director) as act:
        succession.pass_to(act, succession.Successor("Bo Buyer", "2 Elm"), act.today, "Sold.")
    with pytest.raises(Refused, match="held by Bo Buyer"):
        revoke(violation, director)


def test_the_gravest_order_of_any_violation_governs_the_permit(
    permit, director, clerk, applicant, as_user
):
    notices.notify_start(permit, applicant, event_on=date(2027, 3, 8))
    first, second = cited(director, permit), cited(director, permit)
    staff, party = as_user(director), as_user(applicant)
    post_act(staff, first, "order-suspend", {"grounds": "No pond.", "release_terms": "Dig it."})
    assert state(permit) == "suspended"
    assert not notices.notify_completion.when(permit)
    assert proposing.begin.when(permit)
    assert scope_of(permit).is_open

    suspend(second, director)
    revocation = revoke(second, director)
    assert state(permit) == "revoked"
    assert not proposing.begin.when(permit)
    assert scope_of(permit).is_open
    page = text(party.get(permit.get_absolute_url()))
    assert "Revoked: no work may be done" in page
    assert "3 orders are in force" in page

    appeal = appealed(revocation.decision, applicant)
    assert state(permit) == "revoked"
    decide(appeal, clerk, "reverse")
    assert state(permit) == "suspended"
    outcome = orders.reinstate(second, director, reason="Dug.")
    assert "still suspended, under another violation's order" in outcome.warnings[0]
    assert "in force again" not in outcome.notices[0].html

    stop_work(second, director)
    post_act(staff, first, "order-reinstate", {"reason": "Dug."})
    assert state(permit) == "under_construction"
    assert "subject to the order below" in text(party.get(permit.get_absolute_url()))
    assert "in force again" in first.notices.last().html
    assert f"under violation {second.number}" in first.notices.last().html
    assert "an end to the stop-work order of Mar 1, 2027" in closing.awaited(permit)


def test_reinstating_does_not_revive_a_void_permit(permit, director):
    violation = cited(director, permit)
    suspend(violation, director)
    with acting_on(permit.approval.case, director) as act:
        issuing.void_permit(permit, act, "Recorded in error.")
    outcome = orders.reinstate(violation, director, reason="Moot.")
    assert state(permit) == "void"
    assert outcome.warnings == [f"Permit {permit.number} is still void."]
