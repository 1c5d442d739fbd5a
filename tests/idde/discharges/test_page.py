from datetime import date
from decimal import Decimal
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.urls import reverse
from PIL import Image

from casework.cases.succession import Successor
from casework.documents.models import Upload
from casework.land import owners
from casework.parcels.models import Parcel
from casework.records.contents import Version, chapter_of
from casework.refusals import Refused
from idde.discharges import hooks, naming, observing
from idde.discharges.models import Discharge
from standards.screening import Measured
from tests import builders
from tests.idde import steps
from tests.idde.abatement.steps import abated
from tests.idde.discharges.steps import close, make_known, seen
from tests.idde.reports.steps import SECRETS, photo_file, reported
from tests.pages import carried, post_act, text

HERE = {"on": "3/1/2027", "where": "Manhole 12"}


def photo():
    saved = BytesIO()
    Image.new("RGB", (8, 8), "gray").save(saved, "JPEG")
    return SimpleUploadedFile("suds.jpg", saved.getvalue())


def record(discharge, version):
    return " ".join(part.title + part.html for part in chapter_of(discharge, version).parts)


def test_staff_take_a_discharge_from_a_sighting_to_its_end(on, director, as_user):
    client, url = as_user(director), reverse("open_discharge")
    typed = carried(client.get(url)) | {"seen": "Suds in the ditch.", "on": "3/1/2027"}
    assert "Say where it is" in text(client.post(url, typed))
    for _ in range(2):
        client.post(url, typed | {"place": "43.78, -87.77"})
    discharge = Discharge.objects.get()
    parcel = Parcel.objects.create(number=steps.PARCEL, address="12 Rinse Road")
    owners.record_owner(parcel, director, successor=Successor(**steps.LAUNDRY), on=None)
    naming_page = client.get(
        reverse("discharge-name-party", args=[discharge.uuid]), {"parcel": parcel}
    )
    assert naming_page.context["form"]["name"].value() == "Suds Example Laundry"

    party = steps.LAUNDRY | {"parcels": steps.PARCEL, "site": "12 Rinse Road"}
    ending = {"reason": "The pipe is capped.", "on": "3/1/2027"}
    for slug, data in [
        ("place", {"address": "Rinse Road", "place": "43.781, -87.77"}),
        ("redate", {"on": "2/26/2027", "reason": "It was Friday."}),
        ("trace", HERE | {"method": "dye", "result": "source"}),
        ("visit", HERE | {"entry": "consent", "authority": "Lee, manager", "notes": "A drain."}),
        ("sample", HERE | {"reading_ph": "5.9", "reading_ammonia": "0.1", "reading_detergents": 3}),
        ("photos", HERE | {"photos": photo()}),
        ("classify", {"finding": "connection", "connected_in": 1952, "nature": "A pipe."} | ending),
        ("name-party", party),
        ("party", party | {"same": "yes", "phone": "920-555-0100", "reason": "Added it."}),
        ("tell-state", {"on": "3/1/2027", "how": "By telephone."}),
        ("exempt", ending | {"exemption": "dye_test", "told_on": "2/1/27", "tested_on": "2/2/27"}),
        ("reopen", {"reason": "Wrong case."}),
        ("close", ending | {"outcome": "eliminated"}),
    ]:
        assert post_act(client, discharge, f"discharge-{slug}", data).status_code == 302, slug
    page = text(client.get(discharge.get_absolute_url()))
    for phrase in [
        "Closed as eliminated on Monday, March 1, 2027",
        "Opened Feb 26, 2027",
        "Suds in the ditch.",
        "Dye test. This is the source.",
        "Entered with consent: Lee, manager",
        "pH: 5.9 Under 6 Ammonia: 0.1 mg/L Detergents: 3 mg/L Over 0.5",
        "suggest sewage or wash water",
        "1952. It is prohibited however old it is (§ 266-22B)",
        "owner of record: Suds Example Laundry",
    ]:
        assert phrase in page


def test_the_log_refuses_what_cannot_be_right(on, clerk):
    discharge = steps.opened(source="report")
    for act, arguments, why in [
        (observing.visit, {"entry": "warrant"}, "date of the warrant"),
        (observing.sample, {"readings": {}}, "Enter a reading"),
        (observing.sample, {"readings": {"ph": Measured(Decimal(71))}}, "pH must be from 0 to 14"),
        (observing.add_photos, {}, "Attach a photo"),
        (observing.visit, {"entry": "public_way", "seen": seen(on=date(2026, 3, 1))}, "was opened"),
    ]:
        with pytest.raises(Refused, match=why):
            act(discharge, clerk, **{"seen": seen()} | arguments)
    observing.visit(discharge, clerk, seen=seen(), entry="public_way")
    assert discharge.state == "investigating"


def test_a_party_reads_only_what_is_put_on_the_record(on, director, applicant, as_user):
    discharge, staff, party = (
        steps.confirmed(director, applicant),
        *map(as_user, (director, applicant)),
    )
    narrative = "Gate code 4471. " + "x" * 9_980 + " end"
    post_act(staff, discharge, "discharge-photos", HERE | {"photos": photo(), "notes": narrative})
    entry, url = discharge.observations.get(), discharge.get_absolute_url()
    picture = entry.documents.get().get_absolute_url()
    assert party.get(url).status_code == 404
    assert discharge.number not in text(party.get(reverse("my_applications")))
    make_known(discharge, director)
    assert discharge.number in text(party.get(reverse("my_applications")))

    def shown():
        page = text(party.get(url))
        assert "Natural Resources" not in page
        found = ["4471" in page, "4471" in record(discharge, Version.PUBLIC)]
        return {*found, party.head(picture).status_code == 200}

    assert shown() == {False}
    assert narrative in record(discharge, Version.ATTORNEY)
    post_act(staff, discharge, "discharge-share", {"observations": entry.pk})
    assert shown() == {True}
    post_act(staff, discharge, "discharge-unshare", {"observation": entry.pk})
    assert shown() == {False}
    post_act(staff, discharge, "discharge-strike-entry", {"observation": entry.pk, "reason": "No."})
    assert "struck on" in record(discharge, Version.ATTORNEY)
    assert party.get(reverse("discharge-visit", args=[discharge.uuid])).status_code == 403


def test_a_new_party_reads_neither_a_reporters_words_nor_a_wrong_name(on, director, monkeypatch):
    monkeypatch.setattr(hooks, "REPORTERS", [lambda discharge: ["Nora  Nextdoor", ""]])
    discharge = steps.opened(address="Behind Nora's shed")
    naming.correct_place(discharge, director, address="Rinse Road", place=None, parcels=[])
    wrong = Successor("Wrongly Named", "1 Other Road")
    naming.name_party(discharge, director, successor=wrong, site="12 Rinse Road")
    right = Successor(**steps.LAUNDRY)
    naming.correct_party(discharge, director, successor=right, same=False, reason="Next door.")
    read = record(discharge, Version.PUBLIC) + discharge.search_text
    assert "nora" not in read.lower()
    assert "wrongly" not in read.lower()
    outcome = close(discharge, director, "unfounded", reason="nora nextdoor was mistaken.")
    assert "names someone who reported it" in outcome.warnings[0]


def test_the_list_filters_and_hides_a_staff_members_own_case(
    on, director, reviewer, applicant, as_user
):
    own, closed = steps.confirmed(director, reviewer), steps.opened(address="Culvert Lane")
    close(closed, director, "unfounded")

    def listed(user, **query):
        return list(as_user(user).get(reverse("discharges"), query).context["page"])

    assert listed(director) == [own]
    assert listed(director, show="closed") == listed(director, show="all", q="culvert") == [closed]
    assert listed(reviewer, show="all") == [closed]
    assert listed(director, show="nonsense", page="x") == [own]
    assert as_user(applicant).get(reverse("discharges")).status_code == 403


def test_only_the_staffs_list_knows_where_a_report_said_it_was(
    on, director, as_user, client, tmp_path
):
    discharge, staff = reported().discharge, as_user(director)
    assert "Behind my gazebo" in text(staff.get(reverse("discharges"), {"q": "Gazebo rinse"}))
    assert discharge.number not in text(staff.get(reverse("discharges"), {"q": "Watchful"}))
    assert discharge.number in text(staff.get(reverse("case_list"), {"q": discharge.number}))
    call_command("export_records", "cases", "--output", tmp_path / "cases.csv")
    exported = (tmp_path / "cases.csv").read_text()
    assert f"{discharge.number},discharge,reported" in exported
    assert not [secret for secret in SECRETS if secret in exported]
    for page in ("register", "register_permits"):
        assert discharge.number not in text(client.get(reverse(page)))


def test_an_abated_case_leads_to_its_closing_as_of_that_day(on, director, as_user):
    discharge = abated(director)
    on("2027-03-04")
    staff = as_user(director)
    assert "Next: close the case" in text(staff.get(discharge.get_absolute_url()))
    form = staff.get(reverse("discharge-close", args=[discharge.uuid])).context["form"]
    assert form["eliminated_on"].value() == date(2027, 3, 1)


def test_a_sample_keeps_a_laboratorys_notation_and_no_pictures_metadata(on, director, as_user):
    discharge, client = steps.opened(director), as_user(director)
    wrong = {"reading_ph": "ND", "reading_copper": "<", "reading_phenol": "mg/L"}
    refused = post_act(client, discharge, "discharge-sample", HERE | wrong)
    assert refused.context["form"].errors.keys() == wrong.keys()

    typed = {"reading_chlorine": "<0.02 mg/l", "reading_copper": "ND", "reading_e_coli": ">24,196"}
    report = SimpleUploadedFile("lab.pdf", builders.pdf_bytes("lab"))
    post_act(
        client, discharge, "discharge-sample", HERE | typed | {"reports": [photo_file(), report]}
    )
    shown = "Chlorine: <0.02 mg/L Copper: ND E. coli: >24,196 per 100 mL Over 10,000"
    assert shown in text(client.get(discharge.get_absolute_url()))
    picture, paper = Upload.objects.order_by("pk")
    assert (picture.name, paper.name) == ("photo.jpg", "lab.pdf")
    with picture.file.open("rb") as stored:
        assert b"Exif" not in stored.read()


def test_a_closing_is_previewed_and_its_reason_can_be_reworded(on, director, as_user):
    discharge, client = reported().discharge, as_user(director)
    ending = {"outcome": "unfounded", "on": "3/1/2027", "reason": "Wilma Watchful was mistaken."}
    preview = text(post_act(client, discharge, "discharge-close", ending, confirm=False))
    assert "The case closes as unfounded on Monday, March 1, 2027" in preview
    assert "The reporter is e-mailed" in preview
    post_act(client, discharge, "discharge-close", ending)
    post_act(client, discharge, "discharge-reword", {"reason": "It was pollen."})
    public = record(discharge, Version.PUBLIC)
    assert "It was pollen." in public
    assert "Watchful" not in public
    assert "Watchful was mistaken" in record(discharge, Version.ATTORNEY)


def test_a_party_not_yet_written_to_is_not_said_to_lack_an_account(
    on, director, applicant, as_user
):
    page = text(as_user(director).get(steps.confirmed(director, applicant).get_absolute_url()))
    assert "Not yet written to" in page
    assert "go by mail" not in page
