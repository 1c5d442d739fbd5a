"""What the permit's page shows of its guarantee."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Prefetch

from casework.cases.views import CaseView, Panel
from casework.documents.models import Document
from permits.guarantees.account import Account, Holding, unrecovered_work, went_without
from permits.guarantees.views import release_owed


def _facts(page: CaseView) -> dict[str, Any] | None:
    permit, account = page.case, Account.of(page.case)
    undecided = page.as_staff and went_without(permit)
    copies = list(permit.guarantee_copies.prefetch_related("documents__upload"))
    if not (permit.guarantee or account.lines or copies or undecided):
        return None
    visible = Document.objects.visible_to(page.roles).select_related("upload")
    instruments = permit.instruments.select_related("posted_by").prefetch_related(
        "renewals", Prefetch("documents", visible)
    )
    notices = permit.default_notices.select_related("letter", "party")
    return {
        "account": account,
        "undecided": undecided,
        "instruments": [Holding(i, account.held_in(i), account.today) for i in instruments],
        "movements": permit.movements.select_related("letter__case").prefetch_related(
            "lines__entry", "lines__instrument"
        ),
        "waiting_copies": [copy for copy in copies if not copy.answered_on],
        "declined": copies[-1] if copies and copies[-1].declined_because else None,
        "notices": notices.prefetch_related("letter__deliveries"),
        "works": unrecovered_work(permit) if account.held and page.as_staff else [],
        "owed": list(_owed(account)),
    }


def _owed(account: Account) -> Iterator[dict[str, Any]]:
    for kind, amount in account.releases_owed():
        page, why = release_owed(account.permit, kind)
        yield {"amount": amount, "why": why, "url": page.url(account.permit)}


PANEL = Panel(
    "guarantee", "Financial guarantee", "guarantees/section.html", _facts, "guarantees/alert.html"
)
