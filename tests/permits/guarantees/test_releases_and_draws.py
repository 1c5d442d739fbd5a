from datetime import date
from decimal import Decimal

import pytest
from django.urls import reverse

from casework.acts import acting_on
from casework.cases import succession
from casework.cases.models import CaseLink
from casework.costs.actions import strike_work
from casework.notices.actions import record_mailing
from casework.notices.models import Delivery
from casework.refusals import Refused
from casework.timers.sweep import sweep
from permits.construction.actions import issuing
from permits.construction.models import Permit
from permits.guarantees.account import Account, can_cover
from permits.guarantees.actions import drawing, releasing, requiring
from standards.guarantee import Part
from tests import builders
from tests.pages import post_act, text
from tests.permits.guarantees import steps
from tests.permits.guarantees.steps import BOND, CASH, amounts, held


def test_50000_less_20000_released_and_1500_drawn_leaves_28500_and_more_is_refused(
    on, applicant, clerk, director, as_user
):
    permit = builders.permit(applicant, clerk, director, guarantee=amounts(50_000))
    steps.post(permit, clerk, BOND, 50_000)
    issuing.issue_permit(permit, director)
    issued = permit.notices.get(kind="permit").html
    assert "$50,000.00</strong> for construction. We have received it" in issued
    assert "If the approval was sent to you on a later day" in issued
    client = as_user(director)
    post_act(client, permit, "guarantee-release-stage", {"stage": "Graded", "percent": "40%"})
    post_act(client, permit, "guarantee-notice", {"failures": "The outlet is not as planned."})
    notice, work = permit.default_notices.get(), steps.work(permit, director)
    typed = {"notice": notice.pk, "work": work.pk, "part": "construction"}
    post_act(client, permit, "guarantee-draw", typed)

    balance, letter = "Now held $28,500.00 $0.00 $28,500.00", steps.last_letter(permit)
    assert balance in letter
    assert "Labor: Two workers $1,400.00 Materials: Riprap $100.00" in letter
    assert balance in text(as_user(applicant).get(permit.get_absolute_url()))

    too_much = {
        "amount": "28,500.01",
        "stage": "Paved",
        "work": steps.work(permit, director, 30_000).pk,
    }
    for slug in ("guarantee-release-stage", "guarantee-draw"):
        refused = post_act(client, permit, slug, typed | too_much)
        assert "$28,500.01 is more than the $28,500.00 available" in text(refused)
    assert held(permit) == amounts(28_500)


def test_stage_takes_a_percentage_or_an_amount_but_not_both(bonded, director):
    for terms in ({}, {"percent": Decimal(10), "amount": Decimal(5_000)}):
        with pytest.raises(Refused, match="either a percentage or an amount"):
            releasing.release_for_stage(bonded, director, stage="Graded", **terms)


def test_paper_is_released_before_cash_and_cash_is_drawn_first(waiting, clerk, director):
    steps.post(waiting, clerk, CASH, 10_000, 2_400)
    steps.post(waiting, clerk, BOND, 40_000)
    issuing.issue_permit(waiting, director)
    releasing.release_for_stage(waiting, director, stage="Graded", amount=Decimal(30_000))
    steps.notice(waiting, director)
    work = steps.work(waiting, director, 12_000)
    steps.draw(waiting, director, work)
    assert [h.held for h in Account.of(waiting).holdings] == [amounts(0, 2_400), amounts(8_000)]
    assert work.recovered == 12_000


def test_as_builts_make_the_release_a_chore_and_release_nothing(bonded, director, as_user):
    with pytest.raises(Refused):
        releasing.release_on_as_builts(bonded, director)
    steps.file_as_builts(bonded)
    sweep()
    (chore,) = steps.chores(director)
    assert chore.text.startswith("Release the guarantee of $50,000.00")
    assert held(bonded) == amounts(50_000, 2_400)

    client, slug = as_user(director), "guarantee-release-construction"
    assert chore.url == reverse(slug, args=[bonded.uuid])
    preview = post_act(client, bonded, slug, {"amount": "50,000"}, confirm=False)
    assert "have not passed their final inspection" in text(preview)
    post_act(client, bonded, slug, {"amount": "50,000"})
    assert (held(bonded), steps.chores(director)) == (amounts(0, 2_400), [])


def test_a_permit_closed_with_no_drawings_never_says_that_they_are_in(bonded, director, as_user):
    Permit.objects.filter(pk=bonded.pk).update(state=Permit.State.CLOSED)
    why = "the permit was closed before it was imported"
    assert steps.chores(director)[0].text.endswith(why)
    assert f"because {why}" in text(as_user(director).get(bonded.get_absolute_url()))


def test_release_is_less_unrecovered_costs_and_keeping_more_needs_a_reason(
    bonded, director, as_user
):
    steps.file_as_builts(bonded)
    steps.work(bonded, director)
    page = as_user(director).get(reverse("guarantee-release-construction", args=[bonded.uuid]))
    assert page.context["form"].initial["amount"] == 48_500
    with pytest.raises(Refused, match=r"Say why \$1,501.00 is kept back"):
        releasing.release_on_as_builts(bonded, director, amount=Decimal(48_499))
    outcome = releasing.release_on_as_builts(bonded, director, amount=Decimal(48_500))
    assert "$1,500.00 of costs that it has not recovered" in outcome.warnings[-1]
    assert "$1,500.00 is kept back" in steps.last_letter(bonded)
    assert "How to appeal" in steps.last_letter(bonded)


def test_closed_permit_can_be_drawn_on_for_its_practice_and_released_on_handover(
    bonded, applicant, clerk, director
):
    permit = steps.change(bonded, state="closed")
    releasing.release_on_as_builts(permit, director)
    other = builders.filed(applicant)
    work = steps.work(other, director, 400)
    steps.notice(permit, director)
    steps.work(permit, director, 200)
    assert can_cover(work) == 0
    with pytest.raises(Refused, match="not secured by this guarantee"):
        steps.draw(permit, director, work, Part.MAINTENANCE)
    other.links_out.create(relation=CaseLink.Relation.PRACTICE, target=permit)
    assert can_cover(work) == 400
    steps.draw(permit, director, work, Part.MAINTENANCE)
    assert (work.unrecovered, held(permit)) == (0, amounts(0, 2_000))

    early = releasing.release_on_handover.rehearse(permit, director)
    assert "does not show that maintenance has passed" in early.warnings[0]
    assert steps.chores(director) == []
    permit = steps.change(permit, maintenance_handed_over_on=date(2027, 3, 1))
    assert "maintenance has been handed over" in steps.chores(director)[0].text
    releasing.release_on_handover(permit, director)
    assert (held(permit), steps.chores(director)) == (amounts(), [])


def test_void_permit_owes_its_whole_guarantee_back(bonded, director, as_user):
    with acting_on(bonded.approval.case, director) as act:
        issuing.void_permit(bonded, act, "Recorded in error.")
    (chore,) = steps.chores(director)
    assert "$52,400.00, less any costs: the permit is void" in chore.text
    post_act(as_user(director), bonded, "guarantee-release-void")
    assert (held(bonded), steps.chores(director)) == (amounts(), [])


def test_lowering_the_amount_owes_the_difference_and_raising_it_asks_for_it_again(bonded, director):
    requiring.require(bonded, director, guarantee=amounts(30_000, 2_400), reason="Smaller pond.")
    assert "$20,000.00, less any costs: the amount required" in steps.chores(director)[0].text
    releasing.release_excess(bonded, director)
    assert (held(bonded), steps.chores(director)) == (amounts(30_000, 2_400), [])
    requiring.require(bonded, director, guarantee=amounts(35_000, 2_400), reason="A forebay.")
    assert Account.of(bonded).unposted == amounts(5_000)


def test_draw_needs_a_notice_that_stands_and_whose_time_has_run(bonded, on, director, as_user):
    work = steps.work(bonded, director)
    with pytest.raises(Refused, match="First give the responsible party written notice"):
        steps.draw(bonded, director, work)
    notice = steps.notice(bonded, director, cure_by=date(2027, 3, 15))
    on("2027-03-15")
    with pytest.raises(Refused, match="until the end of Monday, March 15"):
        steps.draw(bonded, director, work)
    on("2027-03-16")
    steps.draw(bonded, director, work, amount=Decimal(500))
    typed = {"notice": notice.pk, "reason": "Repaired."}
    post_act(as_user(director), bonded, "guarantee-withdraw-notice", typed)
    with pytest.raises(Refused, match="written notice"):
        drawing.draw(bonded, director, work=work, part=Part.CONSTRUCTION, notice=notice)
    assert held(bonded) == amounts(49_500, 2_400)


def test_notice_by_mail_counts_only_once_its_mailing_is_recorded(bonded, on, clerk, director):
    permit = steps.change(bonded, by_mail=True)
    notice, work = steps.notice(permit, director), steps.work(permit, director)
    with pytest.raises(Refused, match="once its mailing is recorded"):
        steps.draw(permit, director, work)
    on("2027-03-03")
    mailed = {"method": Delivery.Method.CERTIFIED_MAIL, "sent_on": date(2027, 3, 2)}
    record_mailing(permit, clerk, notices=[notice.letter], **mailed)
    steps.draw(permit, director, work)
    assert "written notice on Tuesday, March 2, 2027" in steps.last_letter(permit)


def test_new_holder_needs_a_new_notice_and_the_poster_gets_a_copy(bonded, director):
    steps.notice(bonded, director)
    with acting_on(bonded, director) as act:
        succession.pass_to(act, succession.Successor("Lee Sample", "2 Sample Road"), act.today, "")
    with pytest.raises(Refused, match="written notice"):
        steps.draw(bonded, director, steps.work(bonded, director))
    releasing.release_for_stage(bonded, director, stage="Graded", percent=Decimal(10))
    assert "Copy: Pat Example" in steps.last_letter(bonded)


def test_draw_never_exceeds_what_the_work_still_costs(bonded, director):
    steps.notice(bonded, director)
    work, struck = steps.work(bonded, director), steps.work(bonded, director)
    steps.draw(bonded, director, work, amount=Decimal(1_000))
    with pytest.raises(Refused, match=r"Only \$500.00"):
        steps.draw(bonded, director, work, amount=Decimal("500.01"))
    strike_work(bonded, director, work=struck, reason="Entered twice.")
    with pytest.raises(Refused, match="was struck"):
        steps.draw(bonded, director, struck)
    assert can_cover(work) == 500


def test_expired_instrument_covers_nothing_and_is_drawn_only_by_name(bonded, on, director):
    steps.notice(bonded, director)
    work = steps.work(bonded, director, 60_000)
    assert can_cover(work) == 52_400
    on("2028-03-02")
    assert can_cover(work) == 0
    with pytest.raises(Refused, match="Nothing unexpired"):
        steps.draw(bonded, director, work)
    outcome = steps.draw(bonded, director, work, instrument=bonded.instruments.get())
    assert "has expired" in outcome.warnings[0]
    assert "$10,000.00 of these costs is not yet recovered" in steps.last_letter(bonded)
