import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from casework.cases import parties
from casework.correspondence.actions import add_note
from casework.notices.models import Email
from casework.refusals import Refused
from permits.applications.actions import deciding
from tests import builders
from tests.pages import text


def join(case, host, guest, role="engineer"):
    parties.invite(case, host, email=guest.email, role=role)
    parties.accept(case.invitations.last(), guest)


def test_an_invited_engineer_can_work_on_the_draft_until_removed(on, applicant, neighbor, as_user):
    draft, host, guest = builders.draft(applicant), as_user(applicant), as_user(neighbor)
    invitation = {"email": "Neighbor@Example.org", "role": "engineer"}
    host.post(reverse("case_people", args=[draft.uuid]), invitation)
    link, tasks = draft.invitations.get().get_absolute_url(), reverse("tasks", args=[draft.uuid])
    assert link in Email.objects.get(to=neighbor.email).body
    assert guest.get(tasks).status_code == 404
    guest.post(link)
    assert guest.get(tasks).status_code == 200
    host.post(reverse("remove_party", args=[draft.uuid, draft.parties.get(user=neighbor).pk]))
    guest.post(link)
    assert guest.get(tasks).status_code == 404


def test_an_invitation_is_for_one_address_and_expires(under_review, on, applicant, neighbor, clerk):
    parties.invite(under_review, applicant, email=neighbor.email, role="owner")
    invitation = under_review.invitations.get()
    with pytest.raises(Refused, match=r"is for neighbor@example\.org"):
        parties.accept(invitation, clerk)
    on("2027-03-16")
    with pytest.raises(Refused, match="expired"):
        parties.accept(invitation, neighbor)


def test_everyone_on_the_case_gets_its_letters_and_its_permit(
    under_review, applicant, neighbor, director
):
    join(under_review, applicant, neighbor)
    deciding.approve(under_review, director)
    sent_to = {email.to for email in under_review.notices.last().emails.all()}
    assert sent_to == {applicant.email, neighbor.email}
    assert under_review.standing_permit.roles_of(neighbor) == {"applicant"}


def test_the_applicant_cannot_be_removed(under_review, applicant, neighbor):
    join(under_review, applicant, neighbor)
    with pytest.raises(Refused, match="cannot be removed"):
        parties.remove(under_review.addressee, neighbor)


def test_the_clerk_can_let_a_paper_applicant_follow_online(paper_review, clerk, applicant):
    join(paper_review, clerk, applicant, "applicant")
    assert paper_review.addressee.user == applicant
    assert paper_review.reread().by_mail


def test_staff_who_are_a_party_see_the_case_only_as_a_party(
    under_review, applicant, director, reviewer, as_user
):
    add_note(under_review, reviewer, text="Gate code 4417")
    join(under_review, applicant, director, "owner")
    client = as_user(director)
    assert "4417" not in text(client.get(under_review.get_absolute_url()))
    assert under_review.number not in text(client.get("/staff/")) + text(
        client.get("/staff/cases/")
    )
    with pytest.raises(PermissionDenied):
        deciding.approve(under_review, director)


def test_a_staff_note_reaches_no_applicant_search_or_e_mail(
    under_review, applicant, reviewer, as_user
):
    add_note(
        under_review, reviewer, text="Gate code 4417", uploads=[builders.upload(reviewer, "g")]
    )
    client = as_user(applicant)
    shown = text(client.get(under_review.get_absolute_url()))
    assert not any(word in shown for word in ("4417", "g.pdf", "staff note"))
    assert client.get(under_review.documents.last().get_absolute_url()).status_code == 404
    assert "0 cases" in text(as_user(reviewer).get("/staff/cases/?q=4417"))
    assert not Email.objects.filter(body__contains="Gate code").exists()
