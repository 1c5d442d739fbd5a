"""Uploaded files and letters against the hashes that were taken when they were made."""

import hashlib
from collections.abc import Iterator
from typing import Any

from casework.documents.models import Document, Upload
from casework.history.models import LetterHash
from casework.notices.models import Notice
from stormwater_portal.keeping.archive import stored_sha256
from stormwater_portal.keeping.checks.fault import Fault
from stormwater_portal.keeping.rows import BATCH, in_batches


def documents_named(facts: Any) -> Iterator[tuple[str, str]]:
    """The id and hash of each `Document.fingerprint` among a history entry's facts."""
    if isinstance(facts, dict) and facts.keys() == {"id", "version", "sha256"}:
        yield facts["id"], facts["sha256"]
    elif isinstance(facts, dict | list):
        for each in facts.values() if isinstance(facts, dict) else facts:
            yield from documents_named(each)


def check_documents(named: set[tuple[int, str, str]]) -> Iterator[Fault]:
    """So a file cannot be swapped along with the hash beside it."""
    for batch in in_batches(sorted(named)):
        found = Document.objects.filter(uuid__in=[uuid for _, uuid, _ in batch])
        hashes = {str(uuid): sha for uuid, sha in found.values_list("uuid", "upload__sha256")}
        for case_id, uuid, expected in batch:
            if hashes.get(uuid) != expected:
                how = "replaced" if uuid in hashes else "removed"
                yield Fault(case_id, f"The document {uuid}, which the history names, was {how}.")


def check_uploads() -> Iterator[Fault]:
    for upload in Upload.objects.order_by("pk").iterator(BATCH):
        if how := _damage(upload.file.name, upload.sha256):
            text = f"The file “{upload.name}” ({upload.file.name}) {how}."
            cases: set[int | None] = set(upload.documents.values_list("case", flat=True))
            # The sweep may have discarded an unused one since its row was read.
            if cases or Upload.objects.filter(pk=upload.pk).exists():
                yield from (Fault(case_id, text) for case_id in cases or [None])


def check_letters() -> Iterator[Fault]:
    for batch in in_batches(Notice.objects.iterator(BATCH)):
        hashes = LetterHash.objects.in_bulk([notice.uuid for notice in batch])
        for notice in batch:
            made = hashes.get(notice.uuid)
            words = hashlib.sha256(notice.html.encode()).hexdigest()
            if not made or (made.case_id, made.html_sha256) != (notice.case_id, words):
                yield Fault(notice.case_id, f"The letter “{notice}” was altered or added.")
            elif (notice.pdf or made.pdf_sha256) and (
                how := _damage(notice.pdf.name, made.pdf_sha256)
            ):
                yield Fault(notice.case_id, f"The PDF of “{notice}” ({notice.pdf.name}) {how}.")
    for made in LetterHash.objects.exclude(letter__in=Notice.objects.values("uuid")):
        yield Fault(made.case_id, f"The letter {made.letter} was removed.")


def _damage(name: str | None, expected: str) -> str:
    found = stored_sha256(name or "")
    return "" if found == expected else "was altered" if found else "is missing"
