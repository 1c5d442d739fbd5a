"""A violation's page, its panel on what it concerns, and its part of the whole record."""

from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.template.loader import render_to_string

from casework.cases.models import Case
from casework.cases.views import CasePage, CaseView, Panel
from casework.inspections.models import Correction, Inspection
from casework.notices import certified
from casework.notices.models import Delivery
from casework.records.binding import Part
from casework.records.contents import Version
from enforcement.violations import ending, opening
from enforcement.violations.models import Violation


def _particulars(violation: Violation, *, whole: bool) -> dict[str, Any]:
    """Unless it is `whole`, nothing for staff alone is loaded, nor that anyone complained."""
    evidence = violation.evidence.prefetch_related("documents__upload")
    return {
        "whole": whole,
        "evidence": evidence if whole else evidence.filter(staff_only=False),
        "complaints": violation.complaints.all() if whole else (),
        "warnings": violation.warnings.select_related("letter").defer("letter__html"),
        "steps": violation.steps.prefetch_related("photos__upload"),
        "stay": violation.stay,
    }


class ViolationPage(CasePage):
    template_name = "violations/violation.html"

    def particulars(self) -> dict[str, Any]:
        violation = self.case
        shown = _particulars(violation, whole=self.as_staff)
        shown["owed"] = [step for step in shown["steps"] if not step.outcome]
        if self.as_staff:
            letters = certified.on(violation)
            shown |= {
                "signed": violation.citations.unmailed().first(),
                "unmailed": letters.unmailed(),
                "come_back": letters.come_back(),
                "obstacles": ending.obstacles(violation) if violation.ended_on else (),
            }
        return shown


def _unsettled(case: Case) -> QuerySet[Inspection]:
    """Failed inspections with no violation, unless every change that they required is settled."""
    required = Correction.objects.filter(inspection=OuterRef("pk"))
    failed = case.inspections.standing().filter(passed=False, violations=None)
    return failed.filter(Exists(required.outstanding()) | ~Exists(required))


def _violations(page: CaseView) -> dict[str, Any] | None:
    found = page.case.violations.order_by("-pk")
    seen = [violation for violation in found if violation.roles_of(page.user)]
    if not (seen or (page.as_staff and opening.can_be_violated(page.case))):
        return None
    return {
        "all": seen,
        "continuing": [violation for violation in seen if violation.is_continuing],
        "failed": _unsettled(page.case)[:3] if page.as_staff else (),
    }


PANEL = Panel(
    "violations", "Violations", "violations/panel.html", _violations, "violations/alert.html"
)


def record_parts(violation: Violation, version: Version) -> list[Part]:
    whole = version == Version.ATTORNEY
    letters = Delivery.objects.on(violation).filter(method=Delivery.Method.CERTIFIED_MAIL)
    context = {"case": violation, "law": violation.law, "letters": letters.mailed()}
    html = render_to_string(
        "violations/record.html", context | _particulars(violation, whole=whole)
    )
    return [Part("Particulars of the violation", html=html)]
