"""How an agreement follows its permit, and agreements that have none."""

from datetime import date

import pytest

from casework.acts import acting_on
from casework.cases.succession import Successor
from casework.refusals import Refused
from permits.agreements import opening
from permits.agreements.actions import drafts, recording
from permits.construction.actions import closing, transfers
from permits.construction.actions.issuing import void_permit
from tests import builders, pages
from tests.permits.agreements import examples

AWAITED = "a recorded maintenance agreement"
OLD_POND = opening.Facility("Old pond", "wet_pond")


def awaited(permit):
    return closing.awaited(permit.reread())


def change_plan(permit, director, schedule="Mow monthly"):
    with acting_on(permit, director) as act:
        permit.planned.filter(name="Pond A").update(maintenance_plan=schedule)
        closing.plan_changed(act.case, act)
    return act.outcome


def test_a_permit_cannot_close_until_its_agreement_is_recorded(permit, agreement, director):
    examples.check(agreement, director)
    recording.note_signing(agreement, director, signed_on=date(2027, 3, 1))
    assert AWAITED in awaited(permit)
    examples.record(agreement, director)
    assert AWAITED not in awaited(permit)


def test_the_director_can_find_that_none_is_needed_and_require_one_again(
    permit, agreement, director, as_user
):
    client = as_user(director)
    pages.post_act(client, permit, "agreement-not-needed", {"reason": "Nothing is built."})
    assert agreement.reread().state == "canceled"
    assert AWAITED not in awaited(permit)
    assert "not to be signed" in pages.text(client.get(agreement.get_absolute_url()))

    pages.post_act(client, permit, "agreement-require", {"reason": "A pond was added."})
    assert AWAITED in awaited(permit)
    assert [str(row) for row in opening.standing_for(permit).facilities.all()] == ["Pond A"]
    assert permit.notices.last().kind == "agreement_required"


def test_a_project_that_needs_no_agreement_gets_none(on, applicant, clerk, director):
    permit = builders.permit(applicant, clerk, director, answers={"activity": "one_two_family"})
    assert not permit.agreements.exists()


@pytest.mark.parametrize(("is_recorded", "state"), [(False, "canceled"), (True, "recorded")])
def test_voiding_a_permit_cancels_only_what_is_not_recorded(
    permit, agreement, director, is_recorded, state
):
    if is_recorded:
        examples.recorded(permit, director)
    with acting_on(permit.approval.case, director) as act:
        void_permit(permit, act, "Entered in error.")
    assert agreement.reread().state == state
    assert any("recorded release" in warning for warning in act.outcome.warnings) == is_recorded


def test_the_agreement_and_its_amendment_pass_to_the_new_holder(
    permit, recorded, applicant, director, on
):
    on("2027-03-10")
    recording.amend(recorded, applicant, purpose="A new schedule.")
    buyer = Successor("Lee Example", "2 Sample Road")
    transfers.transfer(permit, director, successor=buyer, on=date(2027, 3, 5), reason="Sold")
    for case, day in [(recorded, 5), (recorded.pending_amendment, 10)]:
        assert (case.addressee.name, case.addressee.since.day) == ("Lee Example", day)
        assert not case.roles_of(applicant)


def test_a_draft_follows_a_changed_plan_and_loses_the_old_approval(
    permit, agreement, reviewer, director
):
    change_plan(permit, director)
    assert agreement.facilities.get().schedule == "Mow monthly"
    examples.check(agreement, reviewer)
    assert agreement.state == "drafted"


def test_a_change_of_plan_keeps_the_drafts_own_wording_of_other_practices(
    permit, agreement, applicant, director
):
    reworded = opening.Facility("Pond A", "wet_pond", schedule="Dredge as well")
    examples.revise(agreement, applicant, facilities=(reworded, OLD_POND))
    permit.planned.create(name="Swale B")
    change_plan(permit, director, "Mow twice a year")
    assert agreement.particulars.facilities == (reworded, OLD_POND, opening.Facility("Swale B"))
    permit.planned.filter(name="Swale B").delete()
    change_plan(permit, director, "Mow twice a year")
    assert agreement.particulars.facilities == (reworded, OLD_POND)


def test_a_changed_plan_flags_a_recorded_agreement_until_it_is_amended(
    permit, recorded, applicant, director, as_user
):
    assert not change_plan(permit, director, "Mow twice a year").warnings
    assert "may need an amendment" in change_plan(permit, director).warnings[0]
    assert recorded.facilities.get().schedule == "Mow twice a year"
    assert "must the agreement change" in pages.text(as_user(director).get("/staff/"))

    recording.amend(recorded, applicant, purpose="Follow the new plan.")
    assert recorded.pending_amendment.facilities.get().schedule == "Mow monthly"
    assert "must the agreement change" not in pages.text(as_user(director).get("/staff/"))
    amendment = recorded.pending_amendment
    examples.use_generated_text(amendment, applicant)
    drafts.approve(amendment, director)
    examples.record(amendment, director, "2100002")
    assert not recorded.reread().is_overtaken


def test_dropping_an_amendment_raises_the_changed_plan_again(permit, recorded, applicant, director):
    change_plan(permit, director)
    recording.amend(recorded, applicant, purpose="Follow the new plan.")
    recording.cancel(recorded.pending_amendment, director, reason="Start over.")
    assert recorded.reread().is_overtaken
    recording.keep_text(recorded, director, reason="Only the wording differs.")
    assert not change_plan(permit, director).warnings
    assert not recorded.reread().is_overtaken


def test_reopening_an_overtaken_text_takes_the_new_plan(permit, agreement, director):
    examples.check(agreement, director)
    change_plan(permit, director)
    drafts.reopen(agreement, director, changes=["Follow the new plan."])
    assert (agreement.facilities.get().schedule, agreement.plan_changed_on) == ("Mow monthly", None)


def test_a_draft_can_be_opened_from_any_case(under_review, director, applicant, as_user):
    with acting_on(under_review, director) as act:
        agreement = opening.open_for(act, [OLD_POND], legal_description="Outlot 1")
    assert (agreement.state, agreement.owner_name) == ("drafted", "Pat Example")
    assert "The maintenance schedule of Old pond" in [gap.text for gap in agreement.gaps]
    page = pages.text(as_user(applicant).get(f"{agreement.get_absolute_url()}agreement-submit/"))
    assert "Edit the draft" in page
    assert "Send it for approval" not in page


def test_an_agreement_older_than_the_ordinance_is_entered_without_letters(
    under_review, director, as_user
):
    def enter(day):
        with acting_on(under_review, director) as act:
            return opening.enter_recorded(act, [OLD_POND], document_number="17", recorded_on=day)

    with pytest.raises(Refused, match="in the future"):
        enter(date(2028, 1, 1))
    old = enter(date(2004, 5, 6))
    recording.correct_recording(
        old, director, document_number="71", recorded_on=date(2004, 6, 5), reason="Transposed."
    )
    page = as_user(director).get(old.get_absolute_url())
    assert "Recorded as document 71" in pages.text(page)
    recording.cancel(old, director, reason="It is another pond's.")
    assert (old.state, old.notices.count()) == ("canceled", 0)
