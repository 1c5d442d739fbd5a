from django.urls import reverse

from casework.notices import pdf
from tests.casework.land import plats
from tests.enforcement.recovery.steps import mail
from tests.idde.assessments import steps
from tests.idde.steps import PARCEL, confirmed
from tests.pages import post_act, text


def test_from_the_costs_to_the_release_of_the_lien(on, discharge, director, as_user, monkeypatch):
    def do(slug, **data):
        response = post_act(as_user(director), discharge, f"assessment-{slug}", data)
        assert response.status_code == 302, text(response)

    def read(url):
        return text(as_user(director).get(url))

    monkeypatch.setattr(pdf, "render", lambda *args: None)
    plats.sell(PARCEL, director, "=Lena <b>Landlord</b>")
    assert "Tuesday, June 8, 2027" in read(discharge.get_absolute_url())
    item = {"item_0": "Cap and grout", "kind_0": "contractor", "amount_0": "$1,200"}
    of = discharge.abatements.get().reckoning.pk
    do("costs", reckoning=of, description="Capping", finished_on="3/15/2027", **item)
    do("notice", works=discharge.works.get().pk, parcels=PARCEL)
    mail(discharge, director)
    bill = discharge.bills.get()
    draft = reverse("assessment_resolution", args=[discharge.uuid, bill.pk])
    assert as_user(director).get(draft).status_code == 302

    on("2027-04-05")
    do("receipt", bill=bill.pk, received_on="3/17/2027", how_known="The owner called.")
    assert "Ready for the Town Board" in read(reverse("assessments"))
    assert "<b>Landlord</b>, on March 15, 2027, and received on March 17" in read(draft)
    do("levy", bill=bill.pk, resolution="2027-14", adopted_on="4/5/2027")
    assert "1 to send for the 2027 tax roll, $1,200.00" in read(reverse("assessments"))
    assert f"$1,200.00 is a lien on parcel {PARCEL}" in read(discharge.get_absolute_url())
    sheet = as_user(director).get(reverse("assessment_roll")).content.decode()
    assert f"{PARCEL},'=Lena <b>Landlord</b>,IDDE,1200.00,{discharge.number},2027-14" in sheet
    lien = bill.assessments.get().pk
    do("county", liens=lien, told_on="4/5/2027", how="By e-mail.")
    do("satisfy", lien=lien, at_office="no", paid_on="4/5/2027")
    assert "Paid on Apr 5, 2027, and released" in read(discharge.get_absolute_url())
    do("reinstate", lien=lien, reason="Another parcel's payment.")
    do("strike-county", lien=lien, reason="It never went.")
    do("rescind", bill=bill.pk, reason="No quorum.")
    do("withdraw", bill=bill.pk, reason="The wrong owner.")
    do("waive", reckoning=of, reason="The owner was not at fault.")
    assert "nothing is charged" in read(discharge.get_absolute_url())


def test_an_invoice_for_expenses_is_sent_from_the_page(on, director, as_user):
    discharge, client = confirmed(director), as_user(director)
    item = {"item_0": "Lab fee", "kind_0": "sampling", "amount_0": "80"}
    done = {"description": "Sampling", "finished_on": "3/1/2027"}
    post_act(client, discharge, "assessment-costs", done | item)
    asked = {"works": discharge.works.get().pk, "due_on": "3/31/2027"}
    post_act(client, discharge, "assessment-invoice", asked)
    letter = text(client.get(discharge.bills.get().letter.get_absolute_url()))
    assert "Pay $80.00 by Wednesday, March 31, 2027" in letter


def test_who_may_see_what(on, director, applicant, reviewer, as_user):
    discharge = confirmed(director, applicant)
    bill = steps.noticed(discharge, director)
    on("2027-04-05")
    party, staff = as_user(applicant), as_user(reviewer)
    page = text(party.get(discharge.get_absolute_url()))
    assert f"owed by the owner of the property, {steps.OWNER}" in page
    assert "Draft resolution" not in page
    draft = reverse("assessment_resolution", args=[discharge.uuid, bill.pk])
    for url in (draft, reverse("assessments"), reverse("assessment_roll")):
        assert party.get(url).status_code == 403
    assert bill.number in text(staff.get(reverse("assessments")))
    assert staff.get(reverse("assessment_roll")).status_code == 403
