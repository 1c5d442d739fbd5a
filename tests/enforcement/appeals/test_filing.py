from datetime import date

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from casework.acts import acting_on
from casework.cases import parties
from casework.decisions.models import Stay
from casework.decisions.stays import refuse_if_stayed
from casework.hearings.matters import matter_of
from casework.notices.actions import record_mailing
from casework.notices.models import Delivery, Notice
from casework.records.contents import chapter_of
from casework.refusals import Refused
from enforcement.appeals import finding, timeliness
from enforcement.appeals.actions import corrections, filing, pending
from enforcement.appeals.models import Appeal
from enforcement.violations.models import Violation
from tests import builders
from tests.enforcement.appeals import steps
from tests.enforcement.orders import steps as orders
from tests.enforcement.violations import steps as violations
from tests.pages import carried, post_act, text

TYPED = steps.SAID | {"name": "Nat Neighbor", "address": "2 Sample Road", "by_mail": "portal"}


def submit(client, url, data):
    return client.post(url, carried(client.get(url)) | data)


def test_a_neighbor_appeals_without_ever_seeing_the_case_and_the_party_answers(
    under_review, director, applicant, neighbor, as_user
):
    decision, client = steps.refusal(under_review, director), as_user(neighbor)
    for words in (under_review.number, "100 sample", "59024-000001"):
        found = text(client.get(reverse("file_appeal"), {"q": words}))
        assert "Application disapproved" in found
        assert "warehouse" not in found
    assert finding.search(neighbor, "Pat Example") == finding.search(neighbor, "warehouse") == []

    url = reverse("appeal_decision", args=[decision.pk])
    assert "warehouse" not in text(client.get(url))
    assert "Wednesday, March 31, 2027 (30 days left)" in text(client.get(url))
    own = as_user(applicant).get(reverse("file_appeal"))
    assert "Appeal by Wednesday, March 31, 2027." in text(own)
    for named in (own, as_user(applicant).get(url)):
        assert "warehouse" in text(named)
    form = carried(client.get(url)) | TYPED | {"grounds": "<b>Wrong</b>"}
    faulty = client.post(url, form | {"relief": "", "uploads": builders.pdf_file("yard.pdf")})
    twice = [client.post(url, form | carried(faulty)) for _ in range(2)]
    appeal = Appeal.objects.get()
    assert [response.url for response in twice] == [appeal.get_absolute_url()] * 2
    assert "already appealed" in text(submit(client, url, TYPED))

    page = client.get(appeal.get_absolute_url())
    assert "yard.pdf" in text(page)
    assert text(page).index("Send the board a") < text(page).index("Withdraw the appeal")
    assert "Other party" not in text(page)
    assert b"<b>Wrong" not in page.content
    for private in ("warehouse", "pond is too small", applicant.email, builders.CONTACT["phone"]):
        assert private not in text(page)
    assert client.get(under_review.get_absolute_url()).status_code == 404

    told = under_review.notices.last()
    assert (told.kind, told.deliveries.get().address) == ("appeal_notice", applicant.email)
    party = as_user(applicant)
    assert "is under appeal" in text(party.get(under_review.get_absolute_url()))
    post_act(party, appeal, "appeal-statement", {"text": "The yard is uphill."})
    assert "The yard is uphill." in chapter_of(appeal).parts[1].html
    assert "Withdraw the appeal" not in text(party.get(appeal.get_absolute_url()))
    with pytest.raises(PermissionDenied):
        pending.withdraw(appeal, applicant)
    post_act(client, appeal, "appeal-withdraw")
    assert appeal.state == "withdrawn"
    refuse_if_stayed(under_review)


def test_a_stranger_finds_no_held_void_or_unproven_decision(under_review, director, neighbor):
    decision = steps.refusal(under_review, director)
    violation = Violation(state="suspected", nature="Grading", began_on=date(2027, 3, 1))
    violation.open_from(under_review, "violation", date(2027, 3, 1))
    violation.save()
    with acting_on(violation, director) as act:
        order = act.decide("order.repair", "Order to repair", "§ 266-14E")
    assert finding.search(neighbor, "Sample Road") == [decision]
    with pytest.raises(Refused):
        steps.appealed(order, neighbor)

    decision.notices.update(hold=Notice.Hold.TIMERS)
    assert finding.search(neighbor, "Sample Road") == []
    decision.notices.update(hold="")
    decision.void(date(2027, 3, 1))
    assert finding.search(neighbor, "Sample Road") == []


def test_time_to_appeal_runs_from_the_mailing_and_a_late_appeal_is_only_flagged(
    paper_review, on, director, clerk, as_user
):
    with acting_on(paper_review, director) as act:
        decision = act.decide("application.designation", "Site designated", "§ 266-4A(3)")
        letter = act.notify("appeal_news", "Site designated", "It is.", decision=decision)
    assert timeliness.last_day(decision) is None
    on("2027-04-20")
    mailed = {"method": Delivery.Method.MAIL, "sent_on": date(2027, 3, 4)}
    record_mailing(paper_review, clerk, notices=[letter], **mailed)
    # The thirtieth day is Saturday, April 3.
    assert timeliness.last_day(decision) == date(2027, 4, 5)

    url, client = reverse("appeal_decision", args=[decision.pk]) + "?paper=1", as_user(clerk)
    assert "How the decision affects the filer" in text(client.get(url))

    def enter(day):
        paper = {"by_party": "on", "received_on": day, "uploads": builders.pdf_file()}
        return submit(client, url, steps.SAID | paper)

    assert "is in the future" in text(enter("4/21/2027"))
    assert "is before" in text(enter("2/26/2027"))
    enter("4/6/2027")
    appeal = Appeal.objects.get()
    assert (appeal.appellant, appeal.by_mail) == ("Pat Example", True)
    assert "after the last day to appeal, Monday, April 5" in matter_of(appeal).brief().flags[0]
    post_act(client, appeal, "appeal-correct-date", {"on": "4/5/2027", "reason": "The stamp."})
    assert not matter_of(appeal).brief().flags
    assert appeal.stay.since == date(2027, 4, 5)


def test_peril_lifts_only_its_own_stay_and_no_appeal_moves_the_review(
    under_review, director, reviewer, clerk, neighbor, as_user
):
    with acting_on(under_review, director) as act:
        decision = act.decide("application.designation", "Site designated", "§ 266-4A(3)")
    officers = steps.appealed(decision, reviewer, office="Town Engineer")
    neighbors = steps.appealed(decision, neighbor)
    assert officers.roles_of(reviewer) == {"applicant"}
    assert under_review.review_deadline.due_on == date(2027, 4, 12)

    post_act(as_user(director), neighbors, "appeal-peril", {"facts": "The bank is sliding."})
    assert "The bank is sliding." in neighbors.notices.last().html
    assert neighbors.notices.last().deliveries.count() == 2
    with pytest.raises(Refused, match=officers.number):
        refuse_if_stayed(under_review)
    pending.withdraw(officers, reviewer)
    refuse_if_stayed(under_review)

    pending.withdraw_certificate(neighbors, director, reason="It is shored up.")
    corrections.reinstate(officers, clerk, reason="The wrong appeal.")
    assert Stay.objects.in_force().count() == 2


def test_a_described_decision_is_stayed_from_its_filing_once_the_clerk_matches_it(
    under_review, on, director, clerk, applicant, neighbor, as_user
):
    decision = steps.refusal(under_review, director)
    on("2027-03-31")
    assert "has passed" not in text(as_user(applicant).get(reverse("file_appeal")))
    described = {"described": "The letter about the pond", "site": "100 Sample Road"}
    submit(as_user(neighbor), reverse("appeal_described"), TYPED | described)
    appeal = Appeal.objects.get()
    on("2027-04-09")
    assert "last day to appeal has passed" in text(as_user(applicant).get(reverse("file_appeal")))
    assert "Match the appeal to its decision" in steps.chores(clerk, appeal)
    post_act(as_user(clerk), appeal, "appeal-match", {"decision": decision.pk})
    assert (appeal.stay.since, timeliness.lateness(appeal)) == (date(2027, 3, 31), "")
    assert appeal.roles_of(applicant)
    assert "Match the appeal to its decision" not in steps.chores(clerk, appeal)

    corrections.match(appeal, clerk, decision=None)
    assert not Stay.objects.exists()
    assert not appeal.roles_of(applicant)
    steps.decide(appeal, clerk, "reverse")
    assert appeal.to_carry_out


def test_only_a_clerk_gives_a_date_and_only_a_party_asks_on_an_application(
    under_review, neighbor, as_user
):
    with pytest.raises(PermissionDenied):
        steps.variance(neighbor, received_on=date(2027, 3, 1))
    with pytest.raises(PermissionDenied):
        steps.variance(neighbor, under_review)
    with pytest.raises(Refused, match="Name the land"):
        filing.ask_for_variance(neighbor, steps.petition(neighbor), section="§ 266-8E")
    assert as_user(neighbor).get(reverse("ask_variance"), {"paper": 1}).status_code == 403
    assert not Appeal.objects.exists()


def test_a_neighbor_may_appeal_a_posted_order_but_not_shut_out_the_party(
    permit, applicant, neighbor, director
):
    violation = violations.opened(director, against=permit)
    orders.stop_work(violation, director)
    assert "/appeals/file/" in violation.notices.last().html
    appeal = steps.appealed(violation.decisions.get(), neighbor)
    with pytest.raises(Refused, match="cannot be removed"):
        parties.remove(appeal.parties.get(user=applicant), neighbor)


def test_only_the_clerk_is_led_from_a_waiting_matter_to_the_agenda(applicant, clerk, as_user):
    url = steps.variance(applicant).get_absolute_url()
    assert "Put it on an agenda" in text(as_user(clerk).get(url))
    assert "Put it on an agenda" not in text(as_user(applicant).get(url))
