"""Markup, templates, line breaks and formulas stay text. A drill does the same over the demo."""

import re
from pathlib import Path

import pytest
from django.core import mail
from django.urls import reverse

from casework.formats import XLSX_TYPE
from casework.notices import outbox, pdf
from casework.notices.models import Email, Notice
from stormwater_portal.exports.tables import TABLES
from tests.hostile import planting, submitting
from tests.hostile.reading import Reader
from tests.hostile.text import Tags
from tests.needs import need

ROOT = Path(__file__).parents[3]


@pytest.fixture
def tags(town):
    planting.plant(found := Tags())
    return found


@pytest.fixture
def clients(town, as_user):
    return {role: as_user(town.people[role]) for role in ("director", "applicant")}


def test_every_page_shows_what_was_typed_as_text(town, tags, clients, monkeypatch):
    """But for the pages of acts, which share a template."""
    monkeypatch.setattr(pdf, "_weasyprint", lambda: None)
    reader = Reader()
    for address in town.addresses.values():
        role = next((role for role in clients if role in address.admits), None)
        if role and not (address.is_an_act or address.route.endswith(".pdf")):
            reader.answer(clients[role].get(address.url()))
    for case in {case.kind: case for case in town.cases.values()}.values():
        reader.answer(clients["director"].get(case.get_absolute_url()))
    seen = tags.named(reader.found["text/html"])
    assert seen >= {"cases.Case.title", "cases.Party.name", "people.User.name"}


def test_feeds_and_exports_hold_it_as_text(town, tags, clients):
    reader = Reader()
    for name in ("calendar_feed", "api_cases", "api_practice_layer"):
        reader.answer(clients["director"].get(town.addresses[name].url()))
    for part in TABLES:
        reader.answer(clients["director"].get(reverse("exports"), {"part": part, "format": "csv"}))
    reader.answer(clients["director"].get(reverse("case_list"), {"format": "xlsx"}))
    for kind in ("text/calendar", "application/json", "text/csv", XLSX_TYPE):
        assert "cases.Case.title" in tags.named(reader.found[kind]), kind
    assert "cases.Case.title" in tags.named(reader.found["application/geo+json"])


def test_a_decision_reaches_its_letter_its_pdf_and_its_email_as_text(town, tags, clients):
    need(pdf.available(), "Pango")
    Email.objects.update(try_at=None)
    Notice.objects.update(pdf="printed.pdf")
    reader, client = Reader(), clients["director"]
    url = reverse("disapprove", args=[town.cases["redeveloped"].uuid])
    (form,) = submitting.forms_on(client.get(url))
    submitting.refuses_nul(client, reader, url, form)
    answers = submitting.hostile_answers(form, tags, "typed")
    assert submitting.submit(client, reader, url, form, answers)
    outbox.deliver()
    for sent in mail.outbox:
        reader.email(sent)
    printed = tags.named(reader.found["application/pdf"])
    assert printed >= {"cases.Case.title", "cases.Party.name", "typed:text_0"}
    assert "cases.Case.title" in tags.named(reader.found["text/plain"])


def test_escaping_is_turned_off_only_for_what_the_portal_drew_itself():
    """Each of these is HTML from one of our own templates. Read any new one before adding it."""
    drawn = {"css", "body", "sheet", "words"}
    drawn |= {f"{name}.html" for name in ("notice", "original", "paper", "referral")}
    pages = " ".join(path.read_text(encoding="utf-8") for path in ROOT.glob("templates/**/*.html"))
    assert set(re.findall(r"([\w.]*)\|\s*safe", pages)) == drawn
    assert "autoescape" not in pages
