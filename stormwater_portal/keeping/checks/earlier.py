"""The records against an earlier backup, which finds a change that was made with new hashes."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import Model

from casework.costs.models import CostItem, Work
from casework.documents.models import Document, Upload
from casework.history.models import HistoryEntry
from casework.ledger.models import LedgerEntry
from casework.notices.models import Notice
from permits.guarantees.models import Line
from stormwater_portal.keeping import rows
from stormwater_portal.keeping.archive import Archive, stored_sha256
from stormwater_portal.keeping.checks.fault import Fault, day_in_words

Row = dict[str, Any]


@dataclass(frozen=True)
class Lasting:
    """A table whose rows never go or change. If `only` names columns, the others may change."""

    model: type[Model]
    name: str
    only: tuple[str, ...] = ()


LASTING = (
    Lasting(HistoryEntry, "History entry {position}"),
    Lasting(LedgerEntry, "The ledger's {kind} of {date}"),
    Lasting(CostItem, "The cost “{description}”"),
    Lasting(Line, "The tie of ledger entry {entry_id} to its instrument"),
    Lasting(Notice, "The letter “{title}”", only=("id", "case_id", "kind", "title", "html")),
    Lasting(Document, "The document {uuid}", only=("id", "case_id", "uuid", "upload_id")),
)


def check_against(earlier: Archive) -> Iterator[Fault]:
    for lasting in LASTING:
        for batch in rows.in_batches(rows_in(earlier, lasting.model)):
            yield from _compare(lasting, batch)
    yield from _check_files(earlier)


def rows_in(earlier: Archive, model: type[Model]) -> Iterator[Row]:
    table = model._meta.db_table
    if columns := earlier.manifest.columns.get(table):
        found = (dict(zip(columns, row, strict=True)) for row in earlier.rows(table))
        # A document in a draft has no date, and may be thrown away.
        yield from (row for row in found if model is not Document or row["dated"])


def _compare(lasting: Lasting, batch: list[Row]) -> Iterator[Fault]:
    columns = [c for c in lasting.only or rows.fields_of(lasting.model) if c in batch[0]]
    records = lasting.model._base_manager.filter(pk__in=[row["id"] for row in batch])
    found = (
        dict(zip(columns, json.loads(line), strict=True)) for line in rows.lines(records, columns)
    )
    by_id = {row["id"]: row for row in found}
    for was in batch:
        now = by_id.get(was["id"])
        changed = [_in_words(c) for c in columns if now and now[c] != was[c]]
        if now is None or changed:
            how = f"has changed since the backup: {', '.join(changed)}" if now else "is gone"
            name = lasting.name.format_map(was | {"date": day_in_words(was.get("date"))})
            yield Fault(_case_of(was), f"{name} {how}.")


def _in_words(column: str) -> str:
    return column.removesuffix("_cents").removesuffix("_id").replace("_", " ")


def _case_of(row: Row) -> int | None:
    if "work_id" in row:
        return Work.objects.filter(pk=row["work_id"]).values_list("case", flat=True).first()
    if "entry_id" in row:
        return LedgerEntry.objects.filter(pk=row["entry_id"]).values_list("case", flat=True).first()
    return row.get("case_id")


def _check_files(earlier: Archive) -> Iterator[Fault]:
    """An upload's own hash has been checked against its file, so that is not read again."""
    hashes, differs = earlier.files, "is not the one in the backup"
    cases = {row["upload_id"]: row["case_id"] for row in rows_in(earlier, Document)}
    for batch in rows.in_batches(row for row in rows_in(earlier, Upload) if row["id"] in cases):
        uploads = Upload.objects.in_bulk([row["id"] for row in batch])
        for was in batch:
            if was["id"] not in uploads or uploads[was["id"]].sha256 != was["sha256"]:
                yield Fault(cases[was["id"]], f"The file “{was['name']}” {differs}.")
            elif uploads[was["id"]].name != was["name"]:
                yield Fault(cases[was["id"]], f"The file “{was['name']}” was renamed.")
    for was in rows_in(earlier, Notice):
        if was["pdf"] in hashes and stored_sha256(was["pdf"]) != hashes[was["pdf"]]:
            yield Fault(was["case_id"], f"The PDF of “{was['title']}” {differs}.")
