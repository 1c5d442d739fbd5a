"""The compliance sheet: one piece of HTML for the page, the PDF and the frozen copy."""

import logging
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.utils import timezone

from casework.decisions.models import Decision
from permits.applications import checklist
from permits.applications.models import Submittal
from permits.applications.models.application import UNANSWERED
from permits.plans import assessment, changes, drawings, inputs, judging, variances
from permits.plans.models import FrozenSheet
from standards.findings import PointPeaks, Status
from standards.hydrology.model import Model
from standards.hydrology.results import StormResult

logger = logging.getLogger(__name__)

# A larger diagram is too small to read on a page, and the table says the same.
MOST_NODES_DRAWN = 40


def applies_to(submittal: Submittal) -> bool:
    """A house or an exempt project files no plan, and has a sheet only if it gave figures."""
    parts = {item.part for item in checklist.table_items(submittal)}
    return bool(submittal.site and (submittal.plan or parts & {"plan", "site_plan"}))


@dataclass(frozen=True)
class Line:
    title: str
    status: Status
    to_revisit: bool = False


def summary(submittal: Submittal, *, with_judgments: bool = False) -> list[Line]:
    """Each standard's status: as it was frozen, or else as it stands."""
    if frozen := frozen_for(submittal):
        return [Line(finding["title"], Status(finding["status"])) for finding in frozen.findings]
    entries = (
        judging.judged(submittal, with_judgments=with_judgments) if applies_to(submittal) else []
    )
    return [Line(entry.finding.title, entry.status, bool(entry.lapsed)) for entry in entries]


def before_sending(copy: Submittal) -> dict[str, Any]:
    """What the task list tells the applicant of the engineering check."""
    lines = summary(copy)
    failing = [line for line in lines if line.status in judging.FAILING]
    return {"standards": lines, "entered": bool(copy.plan), "failing": failing}


def all_frozen(submittal: Submittal) -> QuerySet[FrozenSheet]:
    return submittal.frozen_sheets.filter(decision__voided_on=None).order_by("pk")


def frozen_for(submittal: Submittal) -> FrozenSheet | None:
    """What is before the Town again, after an appeal, is checked afresh."""
    application = submittal.application
    reopened = application.reopened_on and application.state in UNANSWERED
    return None if reopened and submittal == application.submittal else all_frozen(submittal).last()


def render(submittal: Submittal, *, with_judgments: bool, may_judge: bool = False) -> str:
    application, report = submittal.application, assessment.report(submittal)
    assert report
    received = application.submittals.exclude(number=None)
    earlier = received.filter(number__lt=submittal.number) if submittal.number else received
    previous = earlier.last()
    context = {
        "case": application,
        "law": application.law,
        "submittal": submittal,
        "today": timezone.localdate(),
        "determination": report.determination,
        "entries": judging.judged(submittal, with_judgments=with_judgments),
        "variances": variances.on_site(submittal),
        "points": [_point(point) for point in report.points],
        "previous": previous,
        "changes": changes.between(previous, submittal) if previous else [],
        "may_judge": may_judge,
    }
    return render_to_string("plans/sheet/sheet.html", context)


def _point(point: PointPeaks) -> dict[str, Any]:
    run = [(storm, storm.pre, storm.post) for storm in point.storms if storm.pre and storm.post]
    sides = [
        ("Before development", point.pre_as_entered, [pre for _, pre, _ in run]),
        ("After development", point.post, [post for _, _, post in run]),
    ]
    return {
        "peaks": point,
        "run": [storm for storm, _, _ in run],
        "charts": [
            (storm, drawings.hydrograph(pre, post))
            for storm, pre, post in run
            if not (pre.overtopped or post.overtopped)
        ],
        "models": [
            _model(title, model, results, point.name)
            for title, model, results in sides
            if model and results
        ],
    }


def _model(title: str, model: Model, results: list[StormResult], outlet: str) -> dict[str, Any]:
    small = len(model.catchments) + len(model.ponds) <= MOST_NODES_DRAWN
    return {
        "title": title,
        "inputs": inputs.describe(model),
        "network": drawings.network(model, outlet) if small else None,
        "catchments": [
            (c, sum(cover.area_ac for cover in c.covers), [r.nodes[c.name] for r in results])
            for c in model.catchments
        ],
        "ponds": [(pond, [r.nodes[pond.name] for r in results]) for pond in model.ponds],
    }


def freeze(decision: Decision, submittal: Submittal) -> None:
    """Keep the findings behind a decision. A fault here must never stop the decision itself."""
    if not applies_to(submittal):
        return
    try:
        html = render(submittal, with_judgments=True)
        findings = [
            {
                "standard": entry.finding.standard,
                "title": entry.finding.title,
                "section": entry.finding.section,
                "computed": entry.finding.status,
                "status": entry.status,
                "reason": entry.reason,
            }
            for entry in judging.judged(submittal)
        ]
    except Exception:
        logger.exception("Could not check the plan of %s", submittal.application.number)
        html, findings = "<p>The portal could not check this plan.</p>", []
    FrozenSheet.objects.create(decision=decision, submittal=submittal, html=html, findings=findings)
