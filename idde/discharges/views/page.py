"""A discharge's page, and its part of the whole record."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from django.template.loader import render_to_string

from casework.cases import menu
from casework.cases.models import Case
from casework.cases.views import CasePage, CaseView, Panel
from casework.land.models import Ownership
from casework.notices.models import Notice
from casework.records.binding import Part
from casework.records.contents import Version
from idde.discharges import hooks, removal, samples
from idde.discharges.models import Discharge, Observation

HEADINGS = {menu.INSPECT: "Investigate"}
ORIGINS = ("reports", "spills", "facility", "outfalls")


@dataclass(frozen=True)
class Stage:
    title: str
    on: date | None


def _stages(discharge: Discharge) -> list[Stage]:
    """An open case also shows those to come."""
    stages = [
        Stage("Opened", discharge.filed_on),
        Stage("Confirmed", discharge.confirmed_on),
        Stage("Notice issued", discharge.cited_on),
        Stage("Eliminated", discharge.eliminated_on),
        Stage("Closed", discharge.closed_on),
    ]
    return [stage for stage in stages if stage.on or discharge.is_open]


def _particulars(discharge: Discharge, *, whole: bool) -> dict[str, Any]:
    """Unless it is `whole`, nothing for staff alone is loaded, nor how the Town came to know."""
    parcels = list(discharge.parcels.all())
    owners = Ownership.objects.current().filter(parcel__in=parcels) if whole else ()
    owner_of = {owner.parcel_id: owner for owner in owners}
    return {
        "whole": whole,
        "stages": _stages(discharge),
        "party": discharge.parties.current().leading().first(),
        "land": [(parcel, owner_of.get(parcel.pk)) for parcel in parcels],
    }


def _log(discharge: Discharge, *, whole: bool) -> list[tuple[Observation, Any]]:
    entries = discharge.observations.prefetch_related("documents__upload")
    rules = discharge.law.discharge.screening
    return [
        (entry, samples.results(entry.readings, rules))
        for entry in (entries if whole else entries.filter(staff_only=False))
    ]


def _investigation(page: CaseView) -> list[tuple[Observation, Any]] | None:
    log = _log(page.case, whole=page.as_staff)
    return log if log or (page.as_staff and page.case.is_open) else None


PANEL = Panel("log", "Investigation", "discharges/log.html", _investigation)


def _leading_groups(discharge: Discharge) -> tuple[str, ...]:
    """The groups of acts that hold the next step, as the case stands."""
    if not discharge.is_open:
        return menu.COSTS, menu.KEEP
    if hooks.abated_on(discharge):
        return menu.DECIDE, menu.COSTS
    if discharge.is_enforceable:
        return menu.ENFORCE, menu.DECIDE, menu.POWERS, menu.INSPECT
    if discharge.confirmed_on:
        return menu.DECIDE, menu.INSPECT
    return menu.INSPECT, menu.DECIDE


class DischargePage(CasePage):
    template_name = "discharges/discharge.html"
    # The file tells the story from its start. The alerts begin with what presses most.
    panel_order = (*ORIGINS, "log", "citations", "access", "petitions", "abatement", "remedies")
    alert_order = ("access", "abatement", "citations", "remedies", "costs", "petitions")

    def particulars(self) -> dict[str, Any]:
        shown = _particulars(self.case, whole=self.as_staff)
        shown["abated_on"] = hooks.abated_on(self.case)
        if kept := self.case.merged_into:
            shown["kept_case_opens"] = bool(kept.roles_of(self.user))
        if self.as_staff:
            shown["removal"] = removal.deadline_of(self.case)
            shown["acted_on"] = self.is_acted_on()
            shown["source_found"] = self.case.observations.filter(
                result=Observation.Result.SOURCE, struck_on=None
            ).exists()
        return shown

    def links(self) -> list[tuple[str, Case]]:
        """Appeals and protests have a panel of their own."""
        return [(label, other) for label, other in super().links() if other.kind != "petition"]

    def is_acted_on(self) -> bool:
        """Once enforcement has begun, its own panels say what comes next."""
        case = self.case
        signed = case.notices.held(Notice.Hold.MAILING)
        return signed.exists() or bool(hooks.abatements(case))

    def offers(self) -> dict[str, Any]:
        offers = super().offers()
        order = [menu.YOURS, *_leading_groups(self.case), *menu.ORDER]
        groups = sorted(offers["menu"], key=lambda group: order.index(group[0]))
        return offers | {"menu": [(HEADINGS.get(name, name), acts) for name, acts in groups]}


def record_parts(discharge: Discharge, version: Version) -> list[Part]:
    whole = version == Version.ATTORNEY
    shown = _particulars(discharge, whole=whole) | {"log": _log(discharge, whole=whole)}
    html = render_to_string(
        "discharges/record.html", {"case": discharge, "law": discharge.law} | shown
    )
    return [Part("Details of the investigation", html=html)]
