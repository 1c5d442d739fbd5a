from datetime import date
from io import BytesIO
from uuid import uuid4

import pytest
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from casework.acts import acting_on
from casework.cases.investigation import disclose
from casework.documents import storage
from casework.people.models import Role
from casework.records.contents import Version, chapter_of
from casework.refusals import Refused
from idde.discharges.models import Discharge
from idde.outfalls import actions
from idde.outfalls.forms import OutfallForm
from idde.outfalls.indicators import INDICATORS
from idde.outfalls.models import Screening
from tests import builders
from tests.idde import steps as discharges
from tests.idde.outfalls import steps
from tests.pages import carried, text


@pytest.fixture
def outfall(on, reviewer):
    return steps.outfall(reviewer)


@pytest.fixture
def url(outfall):
    return reverse("screen_outfall", args=[outfall.pk])


def typed(**entries):
    usual = {"key": uuid4(), "screened_on": "3/1/2027", "dry_hours": "72", "flow": "trickle"}
    return dict.fromkeys(INDICATORS, "0") | usual | entries


def photo():
    Image.new("RGB", (8, 8), "gray").save(saved := BytesIO(), "JPEG")
    return SimpleUploadedFile("pipe.jpg", saved.getvalue())


def test_one_indicator_is_not_called_nothing(outfall, url, reviewer, as_user):
    client = as_user(reviewer)
    assert "Nothing to follow up" in text(client.post(url, typed(), follow=True))
    page = text(client.post(url, typed(odor="2", odor_kind="Sewage"), follow=True))
    assert "One indicator: consider a sample or another look Rating: unlikely." in page
    assert "Odor: sewage, distinct" in text(client.get(outfall.get_absolute_url()))


def test_a_screening_is_rated_and_marked_without_any_script(url, on, reviewer, as_user):
    client = as_user(reviewer)
    entries = typed(odor="1", odor_kind="Sewage", color_kind="Gray", dry_hours="20")
    entries |= {"reading_detergents": ".4", "reading_ammonia": "3", "reading_potassium": "2"}
    refused = client.post(url, entries | {"reading_ph": "71", "photos": photo()})
    assert "pH: That is more than 14" in text(refused)

    page = text(client.post(url, entries | carried(refused), follow=True))
    assert "Rating: potential" in page
    assert "3 mg/L Beyond the level" in page
    assert page.count("Beyond the level") == 1
    assert "suggest sewage. That is a prompt to look, not proof" in page
    assert "Sewage, faint (severity 1 of 3)" in page
    assert "Gray" not in page
    assert "does not count toward the outfall's schedule" in page

    on("2027-03-10")
    storage.discard_unused()
    screening = Screening.objects.get()
    kept = client.get(reverse("screening_photo", args=[screening.pk, screening.photos.get().uuid]))
    assert b"".join(kept.streaming_content).startswith(b"\xff\xd8")


def test_a_form_sent_twice_saves_once_and_a_changed_one_is_not_dropped(url, reviewer, as_user):
    client, entries = as_user(reviewer), typed(rain_in=".5", reading_ph="7.0")
    first, second = (client.post(url, entries | {"photos": photo()}) for _ in range(2))
    assert first.url == second.url
    changed = client.post(url, entries | {"odor": "3"})
    assert "already saved once, with other entries" in text(changed)
    assert Screening.objects.count() == 1
    client.post(url, entries | {"odor": "3"} | carried(changed))
    assert [screening.rating for screening in Screening.objects.all()] == ["suspect", "unlikely"]


@pytest.mark.parametrize(
    ("day", "message"), [(date(2027, 3, 2), "in the future"), (date(2006, 2, 20), "adopted")]
)
def test_a_screenings_date_must_be_possible(outfall, reviewer, day, message):
    with pytest.raises(Refused, match=message):
        steps.screened(outfall, reviewer, screened_on=day)


def test_a_screening_opens_one_investigation_in_one_step(outfall, reviewer, as_user):
    screening = steps.screened(outfall, reviewer, screened_on=date(2027, 2, 26), **steps.SUDSY)
    client, url = as_user(reviewer), reverse("investigate_screening", args=[screening.pk])
    assert "The readings suggest wash water" in text(client.post(url, follow=True))
    assert "already been followed up" in text(client.post(url, follow=True))
    case = Discharge.objects.get()
    assert (case.source, case.state, case.place) == ("screening", "investigating", steps.PIPE)
    assert case.filed_on == date(2027, 2, 26)
    assert case.number in text(client.get(outfall.get_absolute_url()))
    with pytest.raises(Refused, match="was opened from"):
        actions.untie(case, reviewer, screening=screening)

    strike = reverse("strike_screening", args=[screening.pk])
    assert "Struck" in text(client.post(strike, {"reason": "Wrong pipe."}, follow=True))
    assert case.history.get(code="screening.struck").summary.endswith("Wrong pipe.")
    assert case.reread().is_open


def test_a_screening_joins_a_report_nearby_and_can_be_taken_off(outfall, reviewer, as_user):
    case, client = discharges.opened(source=Discharge.Source.REPORT), as_user(reviewer)
    screening = steps.screened(outfall, reviewer)
    assert f"Add to {case.number}" in text(client.get(screening.get_absolute_url()))
    client.post(reverse("tie_screening", args=[screening.pk]), {"case": case.uuid})
    assert case.screenings.get() == screening
    assert case.reread().state == "investigating"
    client.post(reverse("untie_screening", args=[screening.pk]))
    assert not case.screenings.exists()


def test_a_screening_for_a_case_is_kept_even_if_the_case_has_closed(url, reviewer, as_user):
    case, client = discharges.opened(reviewer), as_user(reviewer)
    url += f"?case={case.uuid}"
    assert url in client.get(case.get_absolute_url()).text
    client.post(url, typed())
    Discharge.objects.update(state=Discharge.State.UNFOUNDED)
    assert f"not added to {case.number}" in text(client.post(url, typed(), follow=True))
    assert (case.screenings.count(), Screening.objects.count()) == (1, 2)


def test_screenings_are_kept_from_the_party(outfall, director, applicant, as_user):
    case = discharges.confirmed(director, applicant)
    screening = steps.screened(outfall, director, notes="Ask Nell Neighbor.", **steps.SUDSY)
    actions.tie(case, director, screening=screening)
    with acting_on(case, director) as act:
        disclose(act.case, act)
    client = as_user(applicant)
    page = text(client.get(case.get_absolute_url()))
    assert case.number in page
    assert "PR-014" not in page
    for closed in (screening.get_absolute_url(), reverse("outfalls"), reverse("export_outfalls")):
        assert client.get(closed).status_code == 403
    public, whole = ("".join(p.html for p in chapter_of(case, v).parts) for v in Version)
    assert "PR-014" not in public
    assert "Nell Neighbor" in whole


def test_staff_are_not_shown_an_investigation_of_themselves(outfall, director, reviewer, as_user):
    case = discharges.confirmed(director, reviewer)
    actions.tie(case, director, screening=(tied := steps.screened(outfall, director)))
    client, free = as_user(reviewer), steps.screened(outfall, reviewer)
    for page in (outfall, tied, free):
        assert case.number not in text(client.get(page.get_absolute_url()))


def test_reviewers_screen_and_only_the_screener_or_the_director_strikes(
    outfall, reviewer, clerk, director
):
    with pytest.raises(PermissionDenied):
        steps.screened(outfall, clerk)
    screening = steps.screened(outfall, reviewer)
    with pytest.raises(PermissionDenied):
        actions.open_investigation(screening, clerk)
    with pytest.raises(PermissionDenied):
        actions.strike(screening, builders.person("other", Role.REVIEWER), reason="No.")
    actions.strike(screening, director, reason="Wrong pipe.")
    with pytest.raises(Refused, match="was struck"):
        actions.open_investigation(screening, reviewer)


@pytest.mark.parametrize("ending", ["case", "set aside", "screened again"])
def test_one_high_reading_is_pressed_until_it_is_followed_up(
    outfall, url, reviewer, as_user, ending
):
    client = as_user(reviewer)
    readings = {"reading_e_coli": "> 24196", "reading_chlorine": "<0.02", "reading_copper": "nd"}
    page = text(client.post(url, typed(**readings), follow=True))
    assert (
        "Follow this up E. coli: >24,196 per 100 mL, beyond its action level. Rating: unl" in page
    )
    assert "Chlorine<0.02 mg/LOver 0 CopperNDOver 0.1" in page
    lead = Screening.objects.get()

    def pressed():
        pages = (outfall.get_absolute_url(), reverse("outfalls"), reverse("dashboard"))
        return {"Follow up" in text(client.get(page)) for page in pages}

    steps.screened(outfall, reviewer, dry_hours=2)
    assert pressed() == {True}
    if ending == "case":
        actions.open_investigation(lead, reviewer)
    elif ending == "set aside":
        client.post(reverse("set_aside_screening", args=[lead.pk]), {"reason": "Geese."})
        assert "Geese." in text(client.get(lead.get_absolute_url()))
    else:
        steps.screened(outfall, reviewer)
    assert pressed() == {False}


def test_damage_alone_asks_for_a_repair(outfall, url, reviewer, as_user):
    client = as_user(reviewer)
    page = text(client.post(url, typed(damage="3", flow="none"), follow=True))
    assert "Have the outfall repaired Rating: suspect" in page
    assert not Screening.objects.to_follow_up()
    assert "Needs repair" in text(client.get(reverse("outfalls")))
    steps.screened(outfall, reviewer)
    assert not steps.reread(outfall).needs_repair


@pytest.mark.parametrize("size", ['36"', "36”", "36 in", "36 Inches", "36-inch"])
def test_a_diameter_may_carry_its_unit(size):
    assert OutfallForm.base_fields["diameter_in"].clean(size) == 36
