"""Inspections, and the Town's own equipment on the site (§ 266-26B(1) to (3))."""

from collections.abc import Sequence
from datetime import date

from casework.acts import Act, official_act
from casework.deadlines.models import Deadline
from casework.documents.models import Document, Upload
from casework.people.models import Role
from casework.refusals import Refused
from idde.facilities.actions.registering import is_open
from idde.facilities.models import VISIT, Device, Facility, Strikables
from standards.wording import long_date

REMINDERS = [7]


def planned(facility: Facility) -> Deadline | None:
    return facility.deadlines.outstanding().filter(kind=VISIT).first()


def _plan(facility: Facility, act: Act, on: date | None, name: str) -> None:
    if earlier := planned(facility):
        earlier.close(Deadline.Status.SUPERSEDED if on else Deadline.Status.VOID, act.today)
    if on:
        act.start_deadline(
            VISIT,
            act.future_date(on, name),
            title="Inspect the facility",
            section=facility.law.discharge.sections.facility_access,
            basis="The inspection was planned",
            owed_by=Deadline.OwedBy.TOWN,
            staff_only=True,
            starts_on=act.today,
            remind_days_before=REMINDERS,
        )
    summary = f"Planned an inspection by {long_date(on)}." if on else "No inspection is planned."
    act.record("facility.inspection_planned", summary, staff_only=True)


@official_act(by=Role.REVIEWER, when=is_open)
def plan(facility: Facility, act: Act, *, on: date | None) -> None:
    """The Town owes no notice of a visit, so the operator is not shown the day."""
    if not (on or planned(facility)):
        raise Refused("Enter a date.", "on")
    _plan(facility, act, on, "on")


@official_act(by=Role.REVIEWER, when=is_open)
def record_inspection(
    facility: Facility,
    act: Act,
    *,
    inspected_on: date,
    passed: bool,
    findings: str = "",
    wpdes_terms_met: bool | None = None,
    inspector: str = "",
    uploads: Sequence[Upload] = (),
    write: bool = False,
    next_on: date | None = None,
) -> None:
    on = act.true_date(inspected_on, "inspected_on")
    if passed and wpdes_terms_met is False:
        raise Refused("It cannot pass while the terms of its permit are not kept.", "passed")
    if not (passed or findings):
        raise Refused("Say what is wrong.", "findings")
    visit = facility.visits.create(
        inspected_on=on,
        inspector=inspector or str(act.officer),
        passed=passed,
        wpdes_terms_met=wpdes_terms_met,
        findings=findings,
    )
    visit.documents.set(act.file(uploads, Document.Purpose.PHOTO, dated=on))
    act.record("facility.inspected", f"{visit}.", on=on, findings=findings)
    if (due := planned(facility)) and on >= due.starts_on:
        due.close(Deadline.Status.MET if on <= due.due_on else Deadline.Status.VOID, on)
    if next_on:
        _plan(facility, act, next_on, "next_on")
    if write:
        summary = f"The letter gives the result of the inspection on {long_date(on)}."
        title = f"Inspection: {visit.result.lower()}"
        act.notify("facility_inspection", title, summary, visit=visit)


@official_act(by=Role.REVIEWER, when=is_open)
def set_up_device(facility: Facility, act: Act, *, description: str, on: date) -> None:
    device = facility.devices.create(description=description, installed_on=act.true_date(on, "on"))
    act.record("facility.device_set_up", str(device), on=on)


def in_place(facility: Facility) -> Strikables:
    return facility.devices.standing().filter(removed_on=None)


@official_act(by=Role.REVIEWER, when=lambda facility: in_place(facility).exists())
def remove_device(facility: Facility, act: Act, *, device: Device, on: date) -> None:
    act.true_date(on, "on", not_before=device.installed_on)
    if not in_place(facility).filter(pk=device.pk).update(removed_on=on):
        raise Refused("That device has already been removed.", "device")
    act.record("facility.device_removed", f"Removed a device: {device.description}", on=on)
