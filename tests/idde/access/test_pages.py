from django.urls import reverse

from casework.records.contents import Version
from idde.access.views.panel import record_parts
from tests.idde import steps
from tests.idde.access.steps import ORDER, PROPOSAL
from tests.pages import post_act, text


def test_access_goes_from_suspension_to_reinstatement_through_its_pages(
    on, director, applicant, clerk, as_user
):
    discharge = steps.confirmed(director, applicant)

    def do(client, slug, **answers):
        assert post_act(client, discharge, slug, answers).status_code == 302, slug

    staff = as_user(director)
    do(staff, "access-suspend", **ORDER | {"is_threatened": "no", "terms": "<b>All</b> drains."})
    do(staff, "access-disobeyed", on="3/1/2027", findings="It still runs.")
    do(staff, "access-lift", reason="The solvent is gone.")
    do(staff, "access-propose", **PROPOSAL)
    early = staff.get(reverse("access-terminate", args=[discharge.uuid]), follow=True)
    assert "Access cannot be terminated before Tuesday, March 16, 2027" in text(early)

    on("2027-03-16")
    staff, party = as_user(director), as_user(applicant)
    do(staff, "access-terminate", on="3/16/2027", method="Plugged.")
    do(staff, "access-offense", on="3/16/2027", findings="Unplugged.")
    do(staff, "access-offense-settled", reason="They have a good lawyer.")
    do(party, "access-request", statement="It is fixed.")
    do(staff, "access-deny", reasons="Show us.")
    do(staff, "access-strike", entry="denial", reason="They had shown us.")
    do(staff, "access-reinstate", reason="It is fixed.", conditions="Roof only.\n\nTest yearly.")

    page = party.get(discharge.get_absolute_url())
    assert "Access reinstated, Mar 16, 2027, on conditions" in text(page)
    assert "good lawyer" not in text(page)
    assert b"<b>All</b>" not in page.content
    assert "Test yearly." in record_parts(discharge, Version.PUBLIC)[0].html
    assert party.get(reverse("access-suspend", args=[discharge.uuid])).status_code == 403
