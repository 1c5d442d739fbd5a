"""What each export holds. It is the staff's view, and leaves out only drafts."""

from collections.abc import Iterator

from django.db.models import Exists, Min, OuterRef

from casework.cases.models import Case
from casework.deadlines.models import Deadline
from casework.formats import Row, Table
from casework.land.export import PARCELS
from casework.ledger.models import CASH_KINDS, LedgerEntry
from casework.ledger.payers import how_paid, payer_of, with_payers
from casework.notices.models import Delivery, Email, Notice
from idde.outfalls.export import OUTFALLS
from stormwater_portal.exports.portable import GUARANTEES, PERMITS, PRACTICES


def _cases() -> Iterator[Row]:
    for case in Case.objects.filed().order_by("number").iterator():
        url = case.get_absolute_url()
        yield case.number, case.kind, case.state, case.title, url, case.address, case.filed_on


DEADLINE = ("kind", "section", "starts_on", "due_on", "status", "closed_on", "owed_by", "title")


def _deadlines() -> Iterator[Row]:
    deadlines = Deadline.objects.order_by("case__number", "pk")
    return deadlines.values_list("case__number", *DEADLINE).iterator()


def _notices() -> Iterator[Row]:
    emails = Email.objects.filter(notice=OuterRef("pk"))
    notices = (
        Notice.objects.order_by("case__number", "pk")
        .values("pk")
        .annotate(
            served_on=Min("deliveries__served_on"),
            failed=Exists(emails.failed()),
            queued=Exists(emails.filter(sent_at=None, dismissed_at=None)),
            unserved=Exists(Delivery.objects.filter(notice=OuterRef("pk"), served_on=None)),
        )
    )
    fields = ("case__number", "kind", "dated", "title", "hold", "canceled_on", "served_on")
    for row in notices.values_list(*fields, "failed", "queued", "unserved").iterator():
        number, kind, dated, title, hold, canceled_on, served_on, failed, queued, unserved = row
        if canceled_on:
            status = "canceled"
        elif hold:
            status = "held"
        elif failed:
            status = "failed"
        else:
            status = "waiting" if queued or unserved or not served_on else "sent"
        yield number, kind, dated, status, hold, served_on, title


LEDGER = ("account", "date", "amount", "kind", "purpose", "memo")


def _ledger() -> Iterator[Row]:
    """It names the payer and the method as the receipts do. A reversal has those of its entry."""
    entries = with_payers(LedgerEntry.objects.order_by("case__number", "pk"))
    for entry in entries.iterator(chunk_size=2000):
        first = entry.reverses or entry
        paid = (payer_of(first), *how_paid(first)) if first.kind in CASH_KINDS else ("", "", "")
        yield entry.case.number, *(getattr(entry, name) for name in LEDGER), *paid


TABLES = {
    "parcels": PARCELS,
    "outfalls": OUTFALLS,
    "permits": PERMITS,
    "practices": PRACTICES,
    "guarantees": GUARANTEES,
    "cases": Table(("number", "kind", "state", "title", "url", "address", "filed_on"), _cases),
    "deadlines": Table(("case", *DEADLINE), _deadlines),
    "notices": Table(("case", "kind", "dated", "status", "hold", "served_on", "title"), _notices),
    "ledger": Table(("case", *LEDGER, "name", "method", "reference"), _ledger),
}
