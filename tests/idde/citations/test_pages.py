from django.urls import reverse

from casework.records.contents import Version
from idde.citations import panel
from tests.idde.citations.steps import sign
from tests.idde.steps import confirmed, opened
from tests.pages import post_act, text


def test_staff_go_from_a_warning_to_a_notice_that_is_met(on, director, applicant, as_user):
    discharge = confirmed(director, applicant)
    staff, party, page = as_user(director), as_user(applicant), discharge.get_absolute_url()
    assert "issue a notice" in text(staff.get("/staff/"))
    assert party.get(page).status_code == 404

    post_act(staff, discharge, "citation-written-warning", {"text": "Cap it.", "by": "3/8/2027"})
    assert "answer the warning" in text(staff.get("/staff/"))
    assert "Cap it." in text(party.get(page))

    notice = {"nature": "A drain.", "demand_remediation": "Clean <the> ditch."}
    assert "must set a deadline" in text(post_act(staff, discharge, "citation-notice", notice))
    notice |= {"cure_by": "3/10/2027", "demand_fine": "Sampling.", "fine": "$80"}
    post_act(staff, discharge, "citation-notice", notice)
    shown = text(party.get(page))
    assert "Last day to comply: Wednesday, March 10, 2027" in shown
    assert "Clean <the> ditch." in shown
    assert "$80.00 is owed as a fine" in shown
    assert party.get(reverse("citation-met", args=[discharge.uuid])).status_code == 403

    citation = discharge.citations.get()
    work = {"demands": citation.demands.first().pk, "reason": "We looked."}
    more = {"citation": citation.pk, "due_on": "3/19/2027", "reason": "Frost."}
    payment = {"purpose": "fine", "amount": "80", "received_on": "3/1/2027"}
    for slug, data in [
        ("citation-extend", more),
        ("citation-drop", work),
        ("citation-restore", work),
        ("citation-met", work | {"met_on": "3/1/2027"}),
        ("payment", payment),
    ]:
        assert post_act(staff, discharge, slug, data).status_code == 302, slug
    assert "Nothing is still owed under the notice" in text(staff.get("/staff/"))


def test_a_verbal_warning_needs_no_party_and_can_be_struck(on, reviewer, as_user):
    discharge, staff = opened(reviewer), as_user(reviewer)
    said = {"given_on": "3/1/2027", "given_to": "A painter", "text": "Do not rinse here."}
    post_act(staff, discharge, "citation-verbal-warning", said)
    warning = discharge.warnings.get(kind="verbal")
    post_act(staff, discharge, "citation-strike-warning", {"warning": warning.pk, "reason": "No."})
    assert "Verbal warning Struck" in text(staff.get(discharge.get_absolute_url()))


def test_a_notice_that_was_never_mailed_stays_out_of_the_public_record(on, director, as_user):
    discharge, staff = confirmed(director), as_user(director)
    citation = sign(discharge, director)
    post_act(staff, discharge, "citation-withdraw", {"citation": citation.pk, "reason": "Typo."})

    assert not discharge.notices.to_mail().exists()
    assert panel.record_parts(discharge, Version.PUBLIC) == []
    assert "Not served" in panel.record_parts(discharge, Version.ATTORNEY)[0].html
    assert "Cap the floor drain" in text(
        staff.get(reverse("citation-notice", args=[discharge.uuid]))
    )
