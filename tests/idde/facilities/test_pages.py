from django.urls import reverse

from idde.facilities.actions import correcting, escalating, registering
from idde.facilities.models import Facility
from tests import builders
from tests.idde.facilities.steps import FOUNDRY
from tests.pages import carried, post_act, text

DAY, WHY = "3/1/2027", {"reason": "As agreed."}
PLANT = {"title": "Plant <b>2</b>", "activity": "industrial", "site": "4 Ladle Lane"}


def test_a_facility_goes_through_every_page(on, as_user, director, applicant, neighbor):
    staff, operator, url = as_user(director), as_user(applicant), reverse("add_facility")
    typed = carried(staff.get(url)) | PLANT | FOUNDRY | {"takes_email": "on"}
    assert "Enter the address that they want" in text(staff.post(url, typed))
    for _ in range(2):
        staff.post(url, typed | {"email": applicant.email})
    facility = Facility.objects.get()

    def do(slug, client=staff, **data):
        response = post_act(client, facility, f"facility-{slug}", data)
        assert response.status_code == 302, text(response)

    do("require", kind="proof", due_on="4/1/2027")
    do("send", operator, about=facility.requirements.get().pk, uploads=builders.pdf_file())
    do("review", submission=facility.submissions.get().pk, accepted="yes", wpdes_number="WI-1")
    do("wpdes", wpdes_number="WI-2", wpdes_expires_on="4/15/2027", **WHY)
    do("paper", about="plan", received_on=DAY, uploads=builders.pdf_file("swppp.pdf"))
    do("oral", text="Move the pallets.", asked_of="Gil", on=DAY, due_on=DAY)
    pallets = facility.requirements.last().pk
    do("met", requirement=pallets, on=DAY)
    do("unmet", requirement=pallets, **WHY)
    do("date", requirement=pallets, due_on="3/5/2027", **WHY)
    do("withdraw", requirement=pallets, **WHY)
    do("plan", on="3/9/2027")
    do("inspection", inspected_on=DAY, inspector="Ida", passed="no", findings="Oil.", write="on")
    do("set-aside", ground=escalating.grounds(facility)[0].as_entry().key, **WHY)
    do("device", description="Sampler", on=DAY)
    do("device-removed", device=facility.devices.get().pk, on=DAY)
    do("strike", entry=correcting.entries(facility)[-1].key, **WHY)
    do("refusal", kind="refused", on=DAY, by_whom="Gil", account="Locked gate.")
    sought = {"grounds": ["routine", "welfare"], "showing": "It is due.", "court": "Circuit"}
    do("warrant", refusal=facility.refusals.get().pk, on=DAY, **sought)
    do("ruling", warrant=facility.warrants.get().pk, issued="yes", on=DAY)
    do("execution", warrant=facility.warrants.get().pk, on=DAY, execution="Served on Gil.")
    do("details", **PLANT, place="43.78, -87.77", **WHY)
    do("operator", same="yes", email=applicant.email, takes_email="on", **FOUNDRY, **WHY)

    page = text(operator.get(facility.get_absolute_url()))
    assert "WI-2, valid through Thursday, April 15, 2027" in page
    assert "Deemed to comply" in page
    assert "swppp.pdf" in page
    assert as_user(neighbor).get(facility.get_absolute_url()).status_code == 404
    for url in (reverse("facilities"), reverse("facility-paper", args=[facility.uuid])):
        assert operator.get(url).status_code == 403

    def lists(**asked):
        return "Plant <b>2</b>" in text(staff.get(reverse("facilities"), asked))

    assert lists(q="castaway", show="unproven")
    assert not lists(show="overdue")
    do("close", on=DAY, **WHY)
    assert (lists(), lists(show="closed")) == (False, True)
    do("reopen", **WHY)


def test_a_permits_site_is_listed_in_one_step_and_only_once(permit, as_user, clerk, applicant):
    response = post_act(as_user(clerk), permit, "facility-from-permit")
    facility = Facility.objects.get()
    assert response.url == facility.get_absolute_url()
    assert (facility.activity, facility.town_permit.pk) == ("construction", permit.pk)
    assert facility.addressee.user == applicant
    assert not registering.register_site.when(permit)
    form = as_user(clerk).get(reverse("facility-details", args=[facility.uuid])).context["form"]
    assert form["permit"].value() == permit.pk
