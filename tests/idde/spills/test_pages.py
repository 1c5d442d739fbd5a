from django.urls import reverse

from casework.records.contents import chapter_of
from idde.spills import following
from idde.spills.models import Spill
from stormwater_portal.dashboard.agenda import Agenda
from tests.idde import steps as discharges
from tests.idde.facilities.steps import listed
from tests.idde.spills.steps import DAIRY, recorded, word
from tests.pages import carried, post_act, text

TYPED = {
    "hazardous": "no",
    "material": "whey <b>",
    "learned_on": "3/1/2027",
    "learned_at": "8:15 am",
    "from_business": "yes",
    "site": "9 Whey Way",
    "told": "telephone",
    "told_on": "3/1/2027",
}


def chores(user, day):
    return [chore.text for chore in Agenda(user, day).chores()]


def test_a_spill_goes_from_the_call_to_its_closing(on, as_user, director):
    client, url = as_user(director), reverse("record_spill")
    typed = carried(client.get(url)) | TYPED | {"who": "unknown"}
    assert "This field is required" in text(client.post(url, typed | {"who": "other"}))
    page = text(client.post(url, typed, follow=True))
    assert "Release of whey <b>" in page
    assert "mail a written confirmation by Thursday, March 4, 2027" in page
    client.post(url, typed)
    spill, day = Spill.objects.get(), "3/1/2027"

    for slug, data in [
        ("spill-name", DAIRY),
        ("spill-party", DAIRY | {"same": "yes", "phone": "920-555-0100", "reason": "Phone."}),
        ("spill-correct", TYPED | {"amount": "a tankful", "reason": "Measured."}),
        ("spill-notice", {"method": "email", "on": day}),
        ("spill-strike", {"reason": "Another spill."}),
        ("spill-confirmation", {"mailed_on": day, "received_on": day}),
        ("spill-response", {"cleaned_on": day, "response": "Pumped out."}),
        ("spill-check", {"seen": "yes", "on": day}),
        ("spill-letter", {}),
    ]:
        entry = {"entry": following.entries(spill)[-1].key}
        assert post_act(client, spill, slug, data | entry).status_code == 302, slug
    assert "Close the spill that is cleaned up" in chores(director, spill.filed_on)
    post_act(client, spill, "spill-close")
    assert "at least through Friday, March 1, 2030" in text(client.get(spill.get_absolute_url()))
    assert "a tankful" in text(client.get(reverse("spills"), {"q": "curdle", "show": "business"}))
    said = text(client.get(spill.get_absolute_url())) + spill.notices.last().html
    assert said.count("known on Monday, March 1, 2027, at 8:15 a.m.") >= 2
    assert "a.m.." not in said
    assert "Pumped out." in chapter_of(spill).parts[1].html


def test_the_party_sees_a_spill_once_written_to_and_never_its_investigation(
    on, as_user, reviewer, applicant, clerk
):
    facility, staff, party = listed(reviewer, applicant), as_user(reviewer), as_user(applicant)
    post_act(staff, facility, "spill-record", TYPED | {"who": "same", "told": "untold"})
    spill = facility.spills.get()
    assert party.get(spill.get_absolute_url()).status_code == 404
    assert spill.number not in text(party.get(facility.get_absolute_url()))

    following.send_duties(spill, reviewer)
    assert as_user(clerk).get(reverse("spill-investigate", args=[spill.uuid])).status_code == 403
    response = post_act(staff, spill, "spill-investigate")
    discharge = spill.investigation
    assert response.url == discharge.get_absolute_url()
    assert (discharge.source, discharge.account, discharge.known_on) == ("spill", applicant, None)
    assert discharge.number in text(staff.get(spill.get_absolute_url()))
    assert spill.number in text(party.get(facility.get_absolute_url()))
    assert discharge.number not in text(party.get(spill.get_absolute_url()))
    assert not any(discharge.number in part.html for part in chapter_of(spill).parts)
    for url in (reverse("spills"), reverse("spill-confirmation", args=[spill.uuid])):
        assert party.get(url).status_code == 403


def test_a_spill_from_a_report_does_not_take_the_reporters_words(on, as_user, director):
    discharge, client = discharges.opened(address="Behind my house"), as_user(director)
    form = client.get(reverse("spill-record", args=[discharge.uuid])).context["form"]
    assert (form["site"].value(), form["place"].value()) == (None, discharges.HERE)
    post_act(client, discharge, "spill-record", TYPED | {"who": "unknown"})
    spill = discharge.spills.get()
    assert spill.number in text(client.get(discharge.get_absolute_url()))
    assert not following.open_discharge.when(spill)


def test_staff_do_not_see_their_own_spill_as_staff(on, as_user, director, reviewer):
    spill = recorded(director, party=reviewer)
    assert spill.number not in text(as_user(reviewer).get(reverse("spills")))
    assert chores(reviewer, spill.filed_on) == []


def test_the_dashboard_presses_what_is_missing(on, reviewer):
    on("2027-03-08")
    spill = recorded(reviewer, hazardous=True)
    recorded(reviewer, known="2027-03-01")
    recorded(reviewer, word("telephone", "2027-03-01"), known="2027-03-01")
    assert chores(reviewer, spill.filed_on) == [
        "Hazardous spill: no call to emergency dispatch is on record",
        "No notice of the spill was given by Tuesday, March 2, 2027",
        "Look for the spill's confirmation, due in the mail by Thursday, March 4, 2027",
    ]
