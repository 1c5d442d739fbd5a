from datetime import date
from io import BytesIO

import pytest
from django.urls import reverse
from pypdf import PdfReader

from casework.cases.chores import Desk
from casework.cases.models import Case
from casework.cases.succession import Successor
from casework.decisions.models import Stay
from casework.land.owners import record_owner
from casework.notices import pdf
from casework.notices.models import Email
from casework.records.contents import Version, chapter_of
from casework.refusals import Refused
from enforcement.orders import chores
from enforcement.orders.actions import court, ending, site
from enforcement.orders.models import Kind
from enforcement.violations import ending as violations
from enforcement.violations.opening import Complainant
from tests import builders
from tests.enforcement.appeals.steps import appealed, decide
from tests.enforcement.orders.steps import STOP, stop_work
from tests.enforcement.violations.steps import cited, ended, opened
from tests.pages import post_act, text
from tests.permits.building import older_practice

MARCH_1 = date(2027, 3, 1)


def listed(find, user, today=MARCH_1):
    return [chore.text for chore in find(Desk(user, today, user.powers(), Case.objects.all()))]


def theirs(user):
    return Successor(user.name, "9 Gravel Way", email=user.email, takes_email=True)


def test_stop_work_needs_no_notice_and_stands_until_retracted(on, director, applicant, as_user):
    violation = opened(director, successor=theirs(applicant))
    owner = Successor("Olive Owner", "1 Deed Street")
    record_owner(violation.parcels.get(), director, successor=owner, on=None)
    staff, party = as_user(director), as_user(applicant)
    assert party.get(violation.get_absolute_url()).status_code == 404

    post_act(staff, violation, "order-stop-work", STOP | {"terms": "All <b>grading</b>."})
    order = violation.orders.get()
    assert order.decision.appeal_deadline.due_on == date(2027, 3, 31)
    assert [d.name for d in order.letter.deliveries.all()] == [str(applicant), "Olive Owner"]
    assert "All &lt;b&gt;grading" in order.letter.html
    assert "An order is in force" in text(party.get(violation.get_absolute_url()))
    mine = text(party.get(reverse("my_applications")))
    assert "In force Stop-work order of Mar 1, 2027 Your turn: obey the order" in mine
    placard = reverse("order_placard", args=[violation.uuid])
    assert party.get(placard).status_code == 404
    assert "All <b>grading</b>." in text(staff.get(placard))
    assert listed(chores.to_do, director) == ["Post the stop-work placard"]
    post_act(staff, violation, "order-posted", {"posted_on": "3/1/2027", "where": "At the gate"})
    assert "placard was posted again" in text(staff.get(violation.get_absolute_url()))
    assert listed(chores.to_do, director) == []

    ended(violation, director, MARCH_1)
    assert "decide whether to retract" in listed(chores.to_do, director)[0]
    for close in (violations.close, violations.dismiss):
        with pytest.raises(Refused, match="First end the stop-work order of Mar 1, 2027"):
            close(violation, director, reason="Over.")
    post_act(staff, violation, "order-retract", {"order": order.pk, "reason": "Stable."})
    assert "placard may be taken down" in violation.notices.last().html
    assert "Stop-work order" not in text(party.get(reverse("my_applications")))
    assert staff.get(placard).status_code == 404
    with pytest.raises(Refused):
        ending.retract(violation, director, order=order, reason="Again.")
    violations.close(violation, director, reason="Over.")
    assert violation.state == "resolved"


def test_the_longest_placard_is_one_page_or_a_page_to_print(on, director, as_user, monkeypatch):
    violation = opened(director, address="WEST WAREHOUSE ROAD " * 9)
    words = "WORK ON THE WEST MOUND\n" * 30
    stop_work(violation, director)
    url, staff = reverse("order_placard_pdf", args=[violation.uuid]), as_user(director)
    for grounds, terms, board in ((160, 159, 0), (249, 400, 0), (600, 400, 600)):  # Each type size.
        violation.orders.update(
            grounds=words[:grounds], terms=words[:terms], board_terms=words[:board]
        )
        [page] = PdfReader(BytesIO(staff.get(url).getvalue())).pages
        assert "DO NOT REMOVE THIS NOTICE" in page.extract_text()

    monkeypatch.setattr(pdf, "_weasyprint", lambda: None)
    assert "print this page" in text(staff.get(url, follow=True))


def test_an_appeal_holds_further_steps_but_not_what_has_happened(on, director, clerk, neighbor):
    violation = cited(director)
    notice, order = violation.decisions.get(), stop_work(violation, director)
    repair = {"grounds": "Silt in the ditch.", "terms": "Dig it out.", "due_on": date(2027, 3, 9)}
    of_order = appealed(order.decision, neighbor)
    with pytest.raises(Refused, match="holds this back"):
        court.refer(violation, director, referred_on=MARCH_1, terms="Prosecute.")
    site.direct_repair(violation, director, **repair)
    assert violation.orders.in_force().count() == 2

    decide(of_order, clerk, "reverse")
    order.refresh_from_db()
    assert (order.ending, of_order.to_carry_out) == ("reversed", False)

    of_notice = appealed(notice, neighbor)
    with pytest.raises(Refused, match="holds this back"):
        stop_work(violation, director)
    entry = {"entered_on": MARCH_1, "grounds": "A breach.", "terms": "Laid sandbags."}
    assert "holding back" in site.record_entry(violation, director, **entry).warnings[0]
    court.record_court_order(
        violation, clerk, kind=Kind.INJUNCTION, issued_on=MARCH_1, court="Circuit", terms="Stop."
    )
    Stay.objects.filter(appeal=of_notice).update(lifted_on=MARCH_1)
    stop_work(violation, director)

    decide(of_notice, clerk, "reverse")
    assert [order.kind for order in violation.orders.in_force()] == ["injunction"]
    assert not violation.deadlines.open().filter(kind="directed_repair").exists()


def test_an_order_that_names_the_complainant_draws_a_warning(on, director):
    violation = opened(director, complainant=Complainant(MARCH_1, "Mud.", name="Nan Nextdoor"))
    words = STOP | {"grounds": "Nan Nextdoor saw the grading."}
    assert not site.stop_work.rehearse(violation, director, **STOP).warnings
    assert site.stop_work.rehearse(violation, director, **words).warnings


def test_a_modified_order_stands_with_the_boards_terms(on, director, clerk, neighbor):
    order = stop_work(cited(director), director)
    appeal = appealed(order.decision, neighbor)
    decide(appeal, clerk, "modify", terms="The east half may go on.")
    order.refresh_from_db()
    assert order.is_in_force
    assert (order.board_terms, appeal.to_carry_out) == ("The east half may go on.", True)


def test_a_repair_is_followed_until_it_is_accepted(on, director, reviewer, as_user):
    practice = older_practice(director)
    violation = opened(director, practice)
    repair = {"grounds": "Silt in the ditch.", "terms": "Dig it out."}
    staff = as_user(director)
    late = post_act(staff, violation, "order-repair", repair | {"due_on": "2/1/2027"})
    assert "has already passed" in text(late)
    post_act(staff, violation, "order-repair", repair | {"due_on": "3/10/2027"})
    order = violation.orders.get()
    assert "Order to repair of Mar 1, 2027" in text(staff.get(practice.get_absolute_url()))
    assert listed(chores.waiting, reviewer) == ["Responsible party: directed repair"]

    on("2027-03-11")
    builders.run_timers()
    assert "was due on Wednesday, March 10" in listed(chores.to_do, reviewer)[0]
    staff, chosen = as_user(director), {"order": order.pk}
    post_act(staff, violation, "order-repair-time", chosen | {"due_on": "3/19/27", "reason": "Ice"})
    assert listed(chores.to_do, reviewer) == []
    on("2027-03-22")
    done = chosen | {"done_on": "3/18/2027", "findings": "Clear."}
    post_act(as_user(reviewer), violation, "order-repair-done", done)
    repairs = violation.deadlines.filter(kind="directed_repair")
    assert [deadline.status for deadline in repairs] == ["lapsed", "met"]
    assert "in force" not in text(as_user(director).get(practice.get_absolute_url()))


def test_a_referral_reaches_no_party_and_a_court_ends_its_own(on, director, applicant, as_user):
    violation = cited(director, successor=theirs(applicant))
    staff, party = as_user(director), as_user(applicant)
    post_act(staff, violation, "order-refer", {"referred_on": "3/1/2027", "terms": "Weak case"})
    ruling = {"kind": "cease_and_desist", "issued_on": "3/1/27", "court": "Circuit", "terms": "No."}
    post_act(staff, violation, "order-court", ruling)
    referral, order = violation.orders.all()
    assert "Weak case" in text(staff.get(violation.get_absolute_url()))
    with pytest.raises(Refused):
        ending.retract(violation, director, order=order, reason="We relent.")
    lifted = {"order": order.pk, "ended_on": "3/1/2027", "reason": "Dissolved."}
    post_act(staff, violation, "order-lifted", lifted)
    post_act(staff, violation, "order-strike", {"order": referral.pk, "reason": "Weak case"})
    assert [order.ending for order in violation.orders.all()] == ["struck", "by_court"]

    def record(version):
        return " ".join(part.html for part in chapter_of(violation, version).parts)

    page = text(party.get(violation.get_absolute_url()))
    mail = " ".join(Email.objects.values_list("body", flat=True))
    assert "Cease-and-desist order" in page
    assert "Weak case" in record(Version.ATTORNEY)
    for seen in (page, mail, record(Version.PUBLIC)):
        assert "Weak case" not in seen
        assert "Referral for" not in seen


def test_a_mistaken_order_is_struck_unless_it_is_under_appeal(on, director, neighbor):
    violation = cited(director)
    order = stop_work(violation, director)
    ending.strike(violation, director, order=order, reason="Wrong case.")
    order.refresh_from_db()
    assert (order.decision.voided_on, order.letter.canceled_on) == (MARCH_1, MARCH_1)
    assert not violation.notices.to_mail().exists()

    order = stop_work(violation, director)
    appealed(order.decision, neighbor)
    with pytest.raises(Refused, match="under appeal"):
        ending.strike(violation, director, order=order, reason="Wrong case.")
