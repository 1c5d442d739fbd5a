"""A facility's page, its part of the whole record, and its panel on an investigation."""

from typing import Any

from django.template.loader import render_to_string

from casework.cases.views import CasePage, CaseView, Panel
from casework.records.binding import Part
from casework.records.contents import Version
from idde.facilities.actions import escalating, inspecting
from idde.facilities.models import Facility, Requirement


def _particulars(facility: Facility, *, whole: bool) -> dict[str, Any]:
    """Unless it is `whole`, a warrant is loaded only once it has been executed."""
    files = "documents__upload"
    requirements = facility.requirements.select_related("deadline").prefetch_related("submissions")
    warrants = facility.warrants.prefetch_related(files)
    return {
        "whole": whole,
        "plan": facility.submissions.accepted().filter(kind=Requirement.Kind.PLAN).first(),
        "requirements": requirements.reverse(),
        "submissions": facility.submissions.prefetch_related(files),
        "visits": facility.visits.prefetch_related(files),
        "devices": facility.devices.all(),
        "refusals": facility.refusals.all(),
        "warrants": warrants if whole else warrants.exclude(executed_on=None),
    }


class FacilityPage(CasePage):
    template_name = "facilities/facility.html"
    lead_title = "Operator"

    def particulars(self) -> dict[str, Any]:
        facility = self.case
        shown = _particulars(facility, whole=self.as_staff)
        unmet = [requirement for requirement in shown["requirements"] if requirement.is_unmet]
        shown["owed"] = sorted(unmet, key=lambda requirement: requirement.due_on)
        if self.as_staff and facility.is_open:
            shown["planned"] = inspecting.planned(facility)
            shown["unattended"] = escalating.unattended(facility)
        return shown


def record_parts(facility: Facility, version: Version) -> list[Part]:
    context = {"case": facility, "law": facility.law}
    context |= _particulars(facility, whole=version == Version.ATTORNEY)
    html = render_to_string("facilities/record.html", context)
    return [Part("Details of the facility", html=html)]


def _origin(page: CaseView) -> dict[str, Any] | None:
    discharge = page.case
    if discharge.source != discharge.Source.FACILITY:
        return None
    found = {
        "visit": discharge.facility_visits.first(),
        "refusal": discharge.facility_refusals.first(),
        "requirement": discharge.facility_requirements.first(),
    }
    ground = next(filter(None, found.values()), None)
    if not (ground and ground.facility.roles_of(page.user)):
        return None
    return found | {"ground": ground}


ORIGIN = Panel("facility", "At the facility", "facilities/origin.html", _origin)
