from io import BytesIO

import pytest
from django.core.management import call_command
from django.urls import reverse
from pypdf import PdfReader

from casework.acts import acting_on
from casework.cases.investigation import disclose
from casework.cases.models import Case
from casework.cases.succession import Successor
from casework.documents import photos, storage
from casework.notices import pdf
from casework.records.binding import bind
from casework.records.contents import Version, chapter_of
from idde.discharges import naming
from idde.discharges.models import Discharge
from idde.reports import following, merging
from idde.reports.models import Report
from stormwater_portal.exports.tables import TABLES
from tests.idde.reports.steps import SECRETS, photo_file, reported
from tests.idde.steps import LAUNDRY, confirmed
from tests.needs import need
from tests.pages import text

pytestmark = pytest.mark.usefixtures("db", "on")


def leaked(shown):
    return [secret for secret in SECRETS if secret.lower() in shown.lower()]


def with_a_photo():
    return reported([storage.keep(photos.stripped(photo_file()), None)])


def test_a_reporter_appears_in_no_partys_page_search_packet_or_export(
    director, applicant, as_user, tmp_path
):
    own, merged = with_a_photo(), with_a_photo()
    case = own.discharge
    merging.merge(merged.discharge, director, into=case)
    party = Successor(**LAUNDRY, email=applicant.email, takes_email=True)
    naming.name_party(case, director, successor=party, site="12 Rinse Road")
    with acting_on(case, director) as act:
        disclose(act.case, act)

    assert leaked(text(as_user(director).get(case.get_absolute_url()))) == list(SECRETS)
    client = as_user(applicant)
    page = client.get(case.get_absolute_url())
    assert page.status_code == 200
    assert not leaked(page.content.decode())
    assert own.token not in page.content.decode()
    assert str(own.place) not in page.content.decode()  # It may be where they live.
    closed = [merged.discharge, own.photos.get(), merged.photos.get()]
    assert {client.get(thing.get_absolute_url()).status_code for thing in closed} == {404}
    assert client.get(reverse("report-correct", args=[case.uuid])).status_code == 403

    assert not any(Case.objects.matching(secret).exists() for secret in SECRETS)
    for each in (case, merged.discharge):
        assert not leaked(repr(list(each.history.values())))
        public = chapter_of(each, Version.PUBLIC).parts  # Which is also what a packet holds.
        assert not leaked(repr(public))
        assert not any(part.upload for part in public)
    assert sum(bool(part.upload) for part in chapter_of(case, Version.ATTORNEY).parts) == 2
    for kind in TABLES:
        call_command("export_records", kind, "--output", tmp_path / kind)
        assert not leaked((tmp_path / kind).read_text())


def test_staff_whom_a_case_concerns_cannot_read_a_report_merged_into_it(director, reviewer):
    duplicate = reported().discharge
    merging.merge(duplicate, director, into=confirmed(director, reviewer))
    assert not duplicate.roles_of(reviewer)
    assert not Case.objects.for_staff(reviewer).exists()


def test_the_private_link_tells_the_outcome_and_nothing_of_anyone(client, director):
    case, report = confirmed(director), reported()
    merging.merge(report.discharge, director, into=case)
    page = client.get(report.get_absolute_url())
    assert "We found a problem" in text(page)
    assert not leaked(text(page))
    assert not any(words in text(page) for words in ("Suds", "Rinse", "floor drain", case.number))
    assert "noindex" in page["X-Robots-Tag"]
    assert "no-store" in page["Cache-Control"]
    assert client.get(reverse("follow_report", args=[report.token[:-1]])).status_code == 404


def test_a_reporter_has_words_for_every_state():
    assert {*following.NEWS, Discharge.State.MERGED} == set(Discharge.State)


def test_a_10000_character_narrative_is_stored_and_printed_whole(client, director, as_user):
    lines = [f"Line {number:04d} <b>& suds" for number in range(500)]
    narrative = "\n".join(lines) + "!"
    assert len(narrative) == 10_000
    client.post("/report/", {"address": "Mill Road", "narrative": narrative.replace("\n", "\r\n")})
    report = Report.objects.get()
    assert report.narrative == narrative
    assert " ".join(lines) in text(as_user(director).get(report.discharge.get_absolute_url()))

    need(pdf.available(), "Pango")
    with bind("Record", "", [chapter_of(report.discharge, Version.ATTORNEY)]) as file:
        printed = "".join(page.extract_text() for page in PdfReader(BytesIO(file.read())).pages)
    assert [line for line in lines if line not in printed] == []
