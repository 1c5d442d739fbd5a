"""A plan's findings as JSON, which `check_plan` prints and the API returns."""

from decimal import Decimal
from typing import Any

from standards.findings import Finding, PointPeaks, Report
from standards.hydrology.results import StormResult

CHECK_FIELDS = ("subject", "section", "status", "requirement", "provided", "reason")


def report_json(report: Report) -> dict[str, Any]:
    determination = report.determination
    return {
        "coverage": determination.coverage,
        "coverage_section": determination.section,
        "coverage_reason": determination.reason,
        "findings": [_finding_json(finding) for finding in report.findings],
        "peaks": [_point_json(point) for point in report.points],
    }


def _finding_json(finding: Finding) -> dict[str, Any]:
    return {
        "standard": finding.standard,
        "title": finding.title,
        "section": finding.section,
        "status": finding.status,
        "reason": finding.reason,
        "required": _number(finding.required),
        "checks": [{key: getattr(one, key) for key in CHECK_FIELDS} for one in finding.checks],
        "notes": finding.notes,
    }


def _point_json(point: PointPeaks) -> dict[str, Any]:
    storms = [
        {
            "years": storm.years,
            "rain_in": storm.rain_in,
            "status": storm.status,
            "pre_cfs": _peak_cfs(storm.pre),
            "post_cfs": _peak_cfs(storm.post),
            "stated_pre_cfs": _number(storm.stated_pre_cfs),
            "stated_post_cfs": _number(storm.stated_post_cfs),
            "overtopped": [n for run in (storm.pre, storm.post) if run for n in run.overtopped],
        }
        for storm in point.storms
    ]
    return {"name": point.name, "distribution": point.distribution, "storms": storms}


def _number(value: Decimal | None) -> int | float | None:
    if value is None:
        return None
    return int(value) if value == int(value) else float(value)


def _peak_cfs(result: StormResult | None) -> float | None:
    return round(result.peak_cfs, 3) if result and not result.overtopped else None
