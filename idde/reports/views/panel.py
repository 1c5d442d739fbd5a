"""The reports on a discharge's page and in its whole record, for staff alone."""

from typing import Any

from django.template.loader import render_to_string

from casework.cases.views import CaseView, Panel
from casework.records.binding import Part
from casework.records.contents import SEALED, Version
from idde.discharges.models import Discharge
from idde.reports import merging, nearby
from idde.reports.models import Report, Reports
from idde.reports.views.staff import Merge


def _reports(discharge: Discharge) -> Reports:
    reports = Report.objects.about(discharge).select_related("discharge", "taken_by")
    return reports.prefetch_related("photos__upload")


def _merge_offer(here: Discharge, other: Discharge) -> tuple[str, str] | None:
    """The newer goes into the older, unless only the older can be merged."""
    newer, older = sorted((here, other), key=lambda case: case.pk, reverse=True)
    for duplicate, kept in ((newer, older), (older, newer)):
        if merging.is_mergeable(duplicate):
            label = f"Merge {duplicate.number} into {kept.number}"
            return label, f"{Merge.url(duplicate)}?into={kept.pk}"
    return None


def _facts(page: CaseView) -> dict[str, Any] | None:
    if not page.as_staff:
        return None
    case = page.case
    alike = nearby.likely_duplicates(case, page.user) if case.is_open else []
    offers = ((likeness, _merge_offer(case, likeness.other)) for likeness in alike)
    facts = {
        "reports": list(_reports(case)),
        "likely": [(likeness, *offer) for likeness, offer in offers if offer],
        "merged": list(case.duplicates.order_by("pk")),
    }
    return facts if any(facts.values()) else None


PANEL = Panel("reports", "Reports", "reports/panel.html", _facts, "reports/alert.html")


def record_parts(discharge: Discharge, version: Version) -> list[Part]:
    """The case's own photos are bound with its other files. Those of a duplicate are added."""
    if version != Version.ATTORNEY or not (reports := _reports(discharge)):
        return []
    html = render_to_string("reports/record.html", {"case": discharge, "reports": reports})
    return [Part("Reports from the public", html=html)] + [
        Part(
            f"Photo reported in {report.discharge.number}",
            photo.dated,
            upload=None if photo.sealed_on else photo.upload,
            withheld=SEALED if photo.sealed_on else "",
        )
        for report in reports
        if report.discharge != discharge
        for photo in report.photos.all()
    ]
