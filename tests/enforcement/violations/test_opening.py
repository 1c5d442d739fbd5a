from datetime import date

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from casework.cases.succession import Successor
from casework.deadlines.models import Deadline
from casework.land.owners import record_owner
from casework.parcels.models import Parcel
from casework.records.contents import Version, chapter_of
from casework.refusals import Refused
from enforcement.violations import investigating, opening, warning
from enforcement.violations.models import Violation
from tests import builders
from tests.enforcement.violations import steps
from tests.pages import carried, post_act, text
from tests.permits.building import inspect, older_practice


def record(violation, version):
    parts = chapter_of(violation, version).parts
    return " ".join(part.title + part.html for part in parts)


def test_a_bare_parcel_starts_from_its_owner_and_old_work_is_flagged(on, reviewer, clerk, as_user):
    parcel = Parcel.objects.create(number="59024000900", address="9 Gravel Way")
    record_owner(parcel, clerk, successor=steps.GRADER, on=None)
    client, url = as_user(reviewer), reverse("open_violation")
    assert "59024 and six more digits" in text(client.get(url, {"parcel": "12"}))
    url += "?parcel=59024000900"
    page = client.get(url)
    known = page.context["form"].initial
    assert (known["name"], known["site"]) == ("Gale Grader", "9 Gravel Way")

    typed = carried(page) | known | {"nature": "Graded.", "began_on": "2/20/2027"}
    del typed["takes_email"]
    for wrong, complaint in [
        ({"began_on": "3/2/2027"}, "is in the future"),
        ({"initiated_on": "2/21/2027"}, "cannot have begun after the violation's first day"),
        ({"complainant": "Nell Nosy"}, "Enter what they said"),
    ]:
        assert complaint in text(client.post(url, typed | wrong))
    assert not Violation.objects.exists()

    typed["initiated_on"] = "6/1/2018"
    assert "may be older than the ordinance" in text(client.post(url, typed, follow=True))
    client.post(url, typed)
    violation = Violation.objects.get()
    assert (violation.number, violation.title) == ("SWV-2027-0001", "9 Gravel Way")
    assert "SWV-2027-0001: 9 Gravel Way is already open" in text(client.get(url))
    assert "§ 266-14A" in steps.sign(violation, builders.person("boss", "director")).warnings[0]


def test_the_party_learns_nothing_until_warned_and_never_who_complained(
    on, director, applicant, as_user
):
    owner = Successor("Pat Example", "5 Mill Lane", email=applicant.email, takes_email=True)
    pond = older_practice(director, successor=owner)
    inspection = inspect(
        pond,
        director,
        "Clear the outlet.",
        findings="The outlet is buried.",
        uploads=[builders.upload(director, "outlet.pdf")],
    )
    staff, party = as_user(director), as_user(applicant)
    link = f"{reverse('violation-open', args=[pond.uuid])}?inspection={inspection.pk}"
    assert link in staff.get(pond.get_absolute_url()).content.decode()
    assert staff.get(link).context["form"].initial["nature"] == "The outlet is buried."
    said = {"words": "My cellar floods.", "complainant": "Nell Nosy", "contact": "920-555-0199"}
    typed = {"inspection": inspection.pk, "nature": "Buried outlet.", "began_on": "3/1/2027"}
    typed["uploads"] = builders.pdf_file("from-nosy.pdf")
    response = post_act(staff, pond, "violation-open", typed | said)
    violation = pond.violations.get()
    assert response.url == violation.get_absolute_url()
    assert list(violation.parcels.all()) == list(pond.parcels.all())
    carried_in = violation.evidence.first()
    assert "Clear the outlet." in carried_in.description
    assert [str(photo) for photo in carried_in.documents.all()] == ["outlet.pdf"]
    form = staff.get(reverse("violation-notice", args=[violation.uuid])).context["form"]
    assert form["step_0"].initial == "Clear the outlet."

    seen = {"observed_on": "3/1/2027", "description": "Gate code 4417.", "staff_only": "yes"}
    post_act(staff, violation, "violation-evidence", seen)
    told = {"given_on": "3/1/2027", "given_to": "Pat", "text": "Dig it out."}
    post_act(staff, violation, "violation-verbal-warning", told)
    assert party.get(violation.get_absolute_url()).status_code == 404
    assert violation.number not in text(party.get(pond.get_absolute_url()))
    assert not violation.emails.exists()

    slip = warning.send_written.rehearse(violation, director, text="NELL  Nosy is flooded.")
    assert "names a complainant" in slip.warnings[0]
    post_act(staff, violation, "violation-written-warning", {"text": "Clear the outlet."})
    assert [given.kind for given in violation.warnings.all()] == ["verbal", "written"]
    assert violation.number in text(party.get(pond.get_absolute_url()))
    theirs = text(party.get(violation.get_absolute_url()))
    assert "The outlet is buried." in theirs
    emailed = violation.emails.get()
    public = [theirs, emailed.body, emailed.notice.html, violation.search_text]
    public = " ".join([*public, record(violation, Version.PUBLIC)]).lower()
    for private in ("nosy", "cellar", "0199", "4417", "complaint"):
        assert private not in public
        assert private in text(staff.get(violation.get_absolute_url())).lower()
        assert private in record(violation, Version.ATTORNEY).lower()

    hidden = violation.evidence.get(description="Gate code 4417.")
    investigating.move_evidence(violation, director, evidence=hidden, reason="It is needed.")
    investigating.move_evidence(violation, director, evidence=carried_in, reason="A slip.")
    theirs = text(party.get(violation.get_absolute_url()))
    assert ("4417" in theirs, "outlet.pdf" in theirs) == (True, False)
    assert party.get(carried_in.documents.get().get_absolute_url()).status_code == 404

    written = violation.warnings.last()
    post_act(staff, violation, "violation-strike-warning", {"warning": written.pk, "reason": "No."})
    assert violation.notices.get().canceled_on == date(2027, 3, 1)


def test_an_inspection_whose_changes_are_made_suggests_no_violation(on, director, as_user):
    pond, staff = older_practice(director), as_user(director)
    inspection = inspect(pond, director, "Clear the outlet.", "Mow the bank.")
    for change in inspection.corrections.all():
        assert "Open a violation from" in text(staff.get(pond.get_absolute_url()))
        change.resolve(date(2027, 3, 1), "Made.", Deadline.Status.MET)
    assert "Open a violation from" not in text(staff.get(pond.get_absolute_url()))


def test_staff_cannot_see_or_open_an_investigation_of_themselves(on, director, reviewer, as_user):
    own = Successor("Reviewer Example", "5 Mill Lane", email=reviewer.email, takes_email=True)
    with pytest.raises(Refused, match="someone else must handle this"):
        steps.opened(reviewer, successor=own)
    violation = steps.opened(director, successor=own)
    assert as_user(reviewer).get(violation.get_absolute_url()).status_code == 404
    with pytest.raises(PermissionDenied):
        warning.send_written(violation, reviewer, text="Never mind.")


def test_a_party_named_by_mistake_loses_access_and_the_right_one_waits_to_be_told(
    on, director, applicant, neighbor, as_user
):
    def online(user):
        return Successor(user.name, "1 Sample Road", email=user.email, takes_email=True)

    def sees(user):
        return bool(violation.roles_of(user))

    violation = steps.opened(director)
    typed = {"same": "no", "name": applicant.name, "address": "1 Sample Road", "reason": "Deed."}
    typed |= {"email": applicant.email, "takes_email": "on"}
    post_act(as_user(director), violation, "violation-party", typed)
    assert not sees(applicant)
    warning.send_written(violation, director, text="Stop.")
    assert "Gale Grader" not in text(as_user(applicant).get(violation.get_absolute_url()))

    opening.correct_party(violation, director, successor=online(neighbor), same=False, reason="X.")
    assert (sees(applicant), sees(neighbor)) == (False, False)
    steps.sign(violation, director)
    with pytest.raises(Refused, match="signed notice is waiting"):
        opening.correct_party(violation, director, successor=steps.GRADER, same=True, reason="X.")
    assert not sees(neighbor)
    steps.mail(violation, director)
    assert (sees(applicant), sees(neighbor)) == (False, True)


def test_a_wrong_entry_is_mended_and_leaves_a_trace(on, director, as_user):
    violation, client = steps.opened(director), as_user(director)

    def do(slug, **typed):
        post_act(client, violation, f"violation-{slug}", typed | {"reason": "A slip."})

    do("complaint", received_on="2/27/2027", words="Mud on the road.")
    do("strike-complaint", complaint=violation.complaints.get().pk)
    do("evidence", observed_on="5/1/2015", description="An aerial photo.", staff_only="no")
    do("strike-evidence", evidence=violation.evidence.get().pk)
    do("describe", title="Fill by the creek", nature="Filled.", initiated_on="10/17/2018")
    page = text(client.get(violation.get_absolute_url()))
    assert page.count("Struck on Mar 1, 2027") == 2
    assert "Corrected the description. A slip." in page
    assert Violation.objects.matching("creek").get().nature == "Filled."
    assert not violation.predates_article
