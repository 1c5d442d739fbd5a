from datetime import date
from io import BytesIO

import pytest
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from casework.documents.models import Upload
from casework.notices.models import Email
from casework.town.models import Town
from idde.discharges.models import Discharge
from idde.reports import reporting
from idde.reports.models import Report
from tests.idde.reports.steps import REPORTER, WORDS, photo_file, reported
from tests.idde.steps import HERE
from tests.pages import carried, post_act, text

pytestmark = pytest.mark.usefixtures("db", "on")
URL = "/report/"


def test_the_page_first_says_when_to_call_911(client):
    page = text(client.get(URL))
    assert page.index("Call 911 first") < page.index("1-800-943-0003") < page.index("Where is it?")
    assert "does not replace the notice that § 266-28A requires" in page


@pytest.mark.parametrize(
    "answers", [{"address": "Mill Road", "sight": "oil"}, {"place": str(HERE), "narrative": "Oil."}]
)
def test_one_way_of_saying_where_and_one_of_saying_what_are_enough(client, answers):
    page = client.post(URL, answers, follow=True)
    discharge = Discharge.objects.get()
    assert (discharge.number, discharge.state) == ("IDD-2027-0001", "reported")
    assert discharge.place == (HERE if "place" in answers else None)
    assert Report.objects.get().link in text(page)


def test_an_empty_form_names_both_gaps_and_a_bad_point_only_its_own(client):
    assert client.post(URL, {}).context["form"].errors.keys() == {"address", "narrative"}
    swapped = client.post(URL, {"place": "-87.77, 43.78", "sight": "oil"})
    assert swapped.context["form"].errors.keys() == {"place"}
    assert not Discharge.objects.exists()


def test_a_photo_outlasts_a_mistake_and_is_served_without_its_metadata(client, clerk, as_user):
    junk = SimpleUploadedFile("notes.jpg", b"not a picture")
    refused = client.post(URL, {"photos": [photo_file(), junk]})
    assert "notes.jpg is not a photo" in text(refused)
    client.post(URL, carried(refused) | {"address": "Mill Road"})

    url = Report.objects.get().photos.get().get_absolute_url()
    served = as_user(clerk).get(url)
    content = b"".join(served.streaming_content)
    assert not Image.open(BytesIO(content)).getexif()
    assert b"Watchful" not in content + served.serialize_headers()
    assert client.get(url).status_code == 302


def test_no_more_than_ten_photos_are_stored(client):
    photos = [photo_file((20 * shade, 0, 0)) for shade in range(11)]
    refused = client.post(URL, {"address": "Mill Road", "photos": photos})
    assert "A report takes 10 photos" in text(refused)
    assert Upload.objects.count() == 10
    client.post(URL, carried(refused) | {"address": "Mill Road"})
    assert Report.objects.get().photos.count() == 10


def test_a_double_tap_makes_one_report_and_both_taps_get_its_link(client):
    answers = carried(client.get(URL)) | WORDS
    first, second = (client.post(URL, answers | {"photos": photo_file()}) for _ in range(2))
    report = Report.objects.get()
    assert first.url == second.url == f"{report.get_absolute_url()}?sent"
    assert Upload.objects.count() == 1
    assert reporting.send(reporting.Account(**WORDS), key=report.key) == report


def test_the_sixteenth_post_in_an_hour_stores_nothing_and_loses_nothing(
    client, on, settings, monkeypatch
):
    monkeypatch.setattr("django_ratelimit.core._get_window", lambda value, period: 0)
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = 1
    Town.objects.update(phone="920-555-0100")
    flood, other = ({"x-forwarded-for": f"192.0.2.{host}"} for host in (1, 2))
    assert {client.post(URL, {}, headers=flood).status_code for _ in range(15)} == {200}

    on("2027-03-01 10:30")
    refused = client.post(URL, WORDS | {"photos": photo_file()}, headers=flood)
    assert refused.status_code == 429
    assert "To report it now, call the Town at 920-555-0100" in text(refused)
    assert all(words in refused.content.decode() for words in WORDS.values())
    assert not Upload.objects.exists()
    assert not Report.objects.exists()
    assert client.post(URL, WORDS, headers=other).status_code == 302
    on("2027-03-01 11:31")
    assert client.post(URL, WORDS, headers=flood).status_code == 302


def test_staff_are_told_at_once_and_the_reporter_gets_the_link(director, reviewer, clerk, as_user):
    report = reported(ongoing=True)
    mail = {email.to: email for email in Email.objects.all()}
    assert mail.keys() == {director.email, reviewer.email, REPORTER["email"]}
    assert (
        mail[reviewer.email].subject
        == "IDD-2027-0001: New report, happening now: suds, paint or colored water"
    )
    assert report.link in mail[REPORTER["email"]].body
    assert "gazebo" not in mail[REPORTER["email"]].body
    assert "Look into a new report" in text(as_user(reviewer).get(reverse("dashboard")))


def test_a_clerk_enters_a_phoned_report_and_mends_it(clerk, as_user):
    client, url = as_user(clerk), reverse("phoned_report")
    answers = carried(client.get(url)) | WORDS | {"channel": "phone", "place": str(HERE)}
    assert "is in the future" in text(client.post(url, answers | {"received_on": "3/2/2027"}))
    page = client.post(url, answers | {"received_on": "2/26/2027"}, follow=True)
    discharge = Discharge.objects.get()
    assert (discharge.number, discharge.filed_on) == ("IDD-2027-0001", date(2027, 2, 26))
    assert "Received by telephone on Friday, February 26, 2027" in text(page)

    mended = WORDS | REPORTER | {"place": "43.79, -87.77", "received_on": "2/26/2027"}
    post_act(client, discharge, "report-correct", mended)
    assert str(discharge.place) == "43.79, -87.77"
    assert Report.objects.get().link in Email.objects.get(to=REPORTER["email"]).body
    assert discharge.history.last().summary.endswith(": place, name, phone and email.")

    second = {"channel": "counter", "received_on": "3/1/2027", "address": "There", "sight": "oil"}
    post_act(client, discharge, "report-add", second)
    assert [report.channel for report in discharge.reports.all()] == ["phone", "counter"]


def test_staff_can_remove_a_web_reporters_name_but_not_change_their_words(clerk, as_user):
    discharge = reported().discharge
    post_act(as_user(clerk), discharge, "report-correct", {"narrative": "Nothing."})
    report = Report.objects.get()
    assert (report.name, report.email, report.narrative) == ("", "", WORDS["narrative"])


def test_only_staff_take_a_report(applicant, as_user):
    assert as_user(applicant).get(reverse("phoned_report")).status_code == 403
    with pytest.raises(PermissionDenied):
        reporting.take(applicant, reporting.Account(**WORDS), received_on=date(2027, 3, 1))


def test_a_pin_on_the_bare_grid_needs_a_landmark(client):
    answers = {"place": str(HERE), "place_is_rough": "true", "sight": "oil"}
    refused = client.post(URL, answers)
    assert "Name a road or a landmark too" in text(refused)
    assert carried(refused)["place_is_rough"] == ["true"]
    assert client.post(URL, answers | {"address": "Mill Road"}).status_code == 302
