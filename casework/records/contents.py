"""What the whole record of a case holds, in each of its two versions."""

import re
from collections.abc import Callable, Iterable
from enum import StrEnum

from django.template.loader import render_to_string
from django.utils import timezone

from casework import registry
from casework.cases.models import Case
from casework.documents.models import Document
from casework.ledger.models import Purpose
from casework.notices.models import Notice
from casework.records.binding import Chapter, Part

# A letter's signed link lets whoever holds it answer for the owner.
SIGNED_LINK = re.compile(r'<div class="answer">.*?</div>', re.DOTALL)
SEALED = "It was filed here in error, and is sealed."
ACCOUNT_NUMBERS = "It is left out of the public version, because it may show account numbers."


class Version(StrEnum):
    """The public one has nothing that is for staff alone. It is also what a board reads."""

    PUBLIC = "public"
    ATTORNEY = "attorney"


# What an app adds to the record of every kind of case, as `registry.RECORD_PARTS` does for one.
IN_EVERY_RECORD: list[Callable[[Case, Version], Iterable[Part]]] = []


def chapter_of(case: Case, version: Version = Version.PUBLIC) -> Chapter:
    """The summary and history, what its own kind adds, and then letters and files by date."""
    case = case.reread()
    adding = [*registry.RECORD_PARTS[case.kind], *IN_EVERY_RECORD]
    own = [part for add in adding for part in add(case, version)]
    dated = sorted(
        [*_letters(case, version), *_documents(case, version)], key=lambda p: str(p.dated)
    )
    title = f"{case.kind.capitalize()} {case}"
    return Chapter(title, [_summary(case, version), *own, *dated])


def _summary(case: Case, version: Version) -> Part:
    whole = version == Version.ATTORNEY
    shared = {} if whole else {"staff_only": False}
    notices = case.notices.all() if whole else case.notices.released()
    context = {
        "case": case,
        "law": case.law,
        "today": timezone.localdate(),
        "whole": whole,
        "parties": case.parties.all() if whole else case.parties.leading(),
        "decisions": case.decisions.select_related("officer", "appeal_deadline"),
        "deadlines": case.deadlines.filter(**shared).select_related("decision"),
        "notices": notices.defer("html").prefetch_related("deliveries"),
        "inspections": case.inspections.prefetch_related("corrections__deadline").reverse(),
        "lead_title": registry.CASE_PAGES[case.kind].lead_title,
        "works": case.works.prefetch_related("items"),
        "ledger": case.ledger.exclude(purpose=Purpose.EXPOSURE),
        "history": case.history.filter(**shared).defer("canonical"),
        "correspondence": case.messages.select_related("author"),
        "notes": case.notes.select_related("author") if whole else (),
    }
    return Part("Summary and history", html=render_to_string("records/summary.html", context))


def _letters(case: Case, version: Version) -> list[Part]:
    notices = case.notices.all() if version == Version.ATTORNEY else case.notices.released()
    return [_letter(notice) for notice in notices]


def _letter(notice: Notice) -> Part:
    mark = "Canceled letter" if notice.canceled_on else "Unsent letter" if notice.hold else "Letter"
    title, html = f"{mark}: {notice.title}", SIGNED_LINK.sub("", notice.html)
    if notice.canceled_on:
        html = render_to_string("letters/parts/canceled.html", {"notice": notice}) + html
    if html == notice.html:
        return Part(title, notice.dated, letter=notice)
    return Part(title, notice.dated, html=html)


def _documents(case: Case, version: Version) -> list[Part]:
    """A file that is attached twice is bound once."""
    audiences = [Document.Audience.EVERYONE]
    if version == Version.ATTORNEY:
        audiences.append(Document.Audience.STAFF)
    filed = case.documents.filter(audience__in=audiences).exclude(dated=None)
    parts: dict[str, Part] = {}
    for document in filed.select_related("upload"):
        title = f"{document.get_purpose_display()}: {document}"
        if document.sealed_on:
            parts[str(document.uuid)] = Part(title, document.dated, withheld=SEALED)
        elif version == Version.PUBLIC and document.purpose == Document.Purpose.INSTRUMENT:
            parts[str(document.uuid)] = Part(title, document.dated, withheld=ACCOUNT_NUMBERS)
        else:
            part = Part(title, document.dated, upload=document.upload)
            parts.setdefault(document.upload.sha256, part)
    return list(parts.values())
