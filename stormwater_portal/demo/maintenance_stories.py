"""What has happened to the practices that are built."""

from collections.abc import Generator
from datetime import date, timedelta
from decimal import Decimal
from typing import Any

from django.utils import timezone

from casework.costs.actions import Cost
from casework.costs.models import CostItem
from casework.inspections.actions import corrections
from casework.land import owners, renumbering
from casework.parcels.models import Parcel
from enforcement.recovery.actions import charging, invoicing
from enforcement.recovery.models import Invoice
from permits.construction.actions import closing
from permits.guarantees.actions import releasing
from permits.maintenance import schedule
from permits.maintenance.actions import inventory, reports, responsibility
from permits.maintenance.links import Link
from permits.maintenance.models import Duty, Keeper, Practice
from standards.calendar import months_after
from standards.site import Activity
from standards.wording import SQUARE_FEET_PER_ACRE
from stormwater_portal.demo import steps
from stormwater_portal.demo.cast import (
    APPLICANT,
    ASSOCIATION,
    CLERK,
    DIRECTOR,
    FARMER,
    GROCER,
    PASTOR,
    REVIEWER,
    Person,
)
from stormwater_portal.demo.projects import Project, parcel_number, place
from stormwater_portal.demo.scene import Scene
from stormwater_portal.demo.timeline import Story

YEAR = 365
# Clear of the stories' lots, and of the closed cases'.
PLATTED_LOTS = range(5_001, 5_031)
OUTLOT = 5_031


def subdivision(scene: Scene) -> Story:
    """It closed a month short of three years ago, so the third yearly report is coming due."""
    project = Project(
        "Wishing Well Estates", APPLICANT, 25, "Legend Lane", 16, Activity.SUBDIVISION
    )
    bond = steps.bond("B-5108", scene.today + timedelta(days=YEAR))
    permit = yield from steps.begun(scene, project, 3 * YEAR + 270, bond)
    yield scene.in_days(20)
    steps.record(scene, project, steps.agreement_of(permit))
    yield from steps.passed(scene, permit, project, 3 * YEAR - 15)
    yield scene.days_ago(3 * YEAR - 35)
    releasing.release_on_as_builts(permit, DIRECTOR.user)
    closing.close_permit(permit, DIRECTOR.user)
    pond = permit.built.get()
    yield scene.in_days(30)
    _plat(project, pond)
    yield scene.in_days(200)
    responsibility.hand_over(
        pond,
        DIRECTOR.user,
        maintained_by=Keeper.ASSOCIATION,
        successor=ASSOCIATION.as_successor,
        on=timezone.localdate(),
        reason="The developer deeded Outlot 1 to the association.",
    )
    scene.mail_letters(pond)
    yield scene.in_days(7)
    releasing.release_on_handover(permit, DIRECTOR.user)
    yield from _reported_by_link(scene, pond, ASSOCIATION)


def _plat(project: Project, pond: Practice) -> None:
    farm, outlot = _parcel(project.lot), _parcel(OUTLOT)
    [on_record] = pond.parcels.all()
    owners.record_owner(on_record, CLERK.user, successor=APPLICANT.as_successor, on=None)
    renumbering.renumber(
        CLERK.user,
        parents=[farm],
        successors=[*map(_parcel, PLATTED_LOTS), outlot],
        outlots=[outlot],
        on=timezone.localdate(),
        instrument=f"Plat of {project.title}",
    )
    kept = ("name", "project", "address", "description", "drainage_sf", "place", "built_on")
    details = {name: getattr(pond, name) for name in (*kept, "maintenance_plan")}
    inventory.correct_details(pond, CLERK.user, kind=pond.type, sits_on=outlot, **details)


def _reported_by_link(scene: Scene, practice: Practice, keeper: Person) -> Story:
    """Each reminder is mailed, and answered in time, but for one that is not yet due."""
    while True:
        deadline = schedule.owed_by_party(practice)[0].deadline
        assert deadline
        mailed_on = scene.calendar.add_business_days(deadline.remind_on or scene.today, 1)
        if mailed_on < scene.today:
            yield mailed_on
            scene.mail_letters(practice)
        if deadline.due_on >= scene.today:
            return
        yield deadline.due_on - timedelta(days=6)
        today = timezone.localdate()
        report = reports.Report(
            keeper.name,
            today,
            checklist=steps.checklist(practice),
            tasks=list(practice.duties.filter(kind=Duty.Kind.UPKEEP)),
            remarks="The banks were mowed twice, and we raked out the trash rack.",
            uploads=[steps.photo(scene, practice.title, None)],
        )
        reports.send_by_link(practice, Link.to(practice, today), report)


def sold_and_neglected(scene: Scene) -> Story:
    yield scene.days_ago(240)
    pond = _enter(scene, "Old Yarn Mill pond", "wet_pond", 26, "Tall Tale Road", 11, FARMER)
    recorded_on = date(scene.today.year - 14, 6, 12)
    inventory.enter_agreement(pond, CLERK.user, document_number="9800417", recorded_on=recorded_on)
    assert pond.sits_on
    owners.record_owner(pond.sits_on, CLERK.user, successor=FARMER.as_successor, on=None)
    yield scene.days_ago(130)
    buyer, today = APPLICANT.as_successor, timezone.localdate()
    owners.record_owner(pond.sits_on, CLERK.user, successor=buyer, on=today, deed="9900988")
    scene.mail_letters(pond)
    invoice = yield from _cleared_by_the_town(scene, pond.reread())
    yield scene.days_ago(38)
    steps.inspect(
        scene,
        pond.reread(),
        "Muskrats have burrowed into the embankment, and it has begun to slump.",
        embankment="Fill the burrows with compacted clay, and restore the slope.",
    )
    yield scene.days_ago(1)
    charging.put_on_roll(pond, CLERK.user, invoice=invoice)
    scene.mail_letters(pond)


def _cleared_by_the_town(scene: Scene, pond: Practice) -> Generator[date, None, Invoice]:
    """No guarantee stands behind so old a pond, so the whole cost is invoiced."""
    findings, change = "The outlet is choked with silt and cattails.", "Dig out the outlet."
    steps.inspect(scene, pond, findings, days=21, outlet=change)
    yield scene.days_ago(100)
    owed, starts_on = list(corrections.outstanding(pond)), scene.in_days(14)
    corrections.order_town_work(pond, DIRECTOR.user, corrections=owed, starts_on=starts_on)
    scene.mail_letters(pond)
    yield scene.days_ago(70)
    corrections.record_town_work(
        pond,
        DIRECTOR.user,
        description="Dug out the outlet, and hauled the silt away",
        finished_on=timezone.localdate(),
        costs=[
            Cost(CostItem.Kind.CONTRACTOR, "Imaginary Excavating, one day", Decimal(2_150)),
            Cost(CostItem.Kind.LABOR, "Oversight, 4 hours", Decimal(192)),
        ],
        corrections=owed,
    )
    work = pond.works.get()
    invoicing.send_invoice(pond, DIRECTOR.user, work=work)
    scene.mail_letters(pond)
    return work.invoices.get()


def older_practices(scene: Scene) -> Story:
    yield scene.days_ago(245)
    _enter(scene, "Example Creek regional pond", "wet_pond", 27, "Example Plaza", 85)
    _enter(scene, "Highway garage swale", "swale", 28, "Sample Street", 3)
    yield scene.days_ago(238)
    _enter(scene, "Parable Church rain garden", "bioretention", 29, "Legend Lane", 1, PASTOR)
    due_on, months = scene.today + timedelta(days=18), scene.law.maintenance.town_inspection_months
    name, last = "Notreal Plaza basin", months_after(due_on, -months)
    _enter(scene, name, "dry_pond", 30, "Pretend Parkway", 7, GROCER, inspected_before=last)


def _enter(
    scene: Scene,
    name: str,
    kind: str,
    lot: int,
    street: str,
    drains_ac: int,
    owner: Person | None = None,
    **more: Any,
) -> Practice:
    """A practice that is older than the portal. With no owner, it is the Town's."""
    more.setdefault("inspected_before", scene.days_ago(YEAR + 11 * lot))
    practice = inventory.enter_practice(
        REVIEWER.user,
        name=name,
        kind=scene.practice_kind(kind),
        address=f"{100 + 37 * lot} {street}",
        parcels=[_parcel(lot)],
        place=place(lot),
        drainage_sf=Decimal(drains_ac * SQUARE_FEET_PER_ACRE),
        built_on=date(scene.today.year - lot + 12, 9, 1),
        maintenance_plan="Inspect each spring. Mow, clear the outlet and remove sediment.",
        maintained_by=Keeper.OWNER if owner else Keeper.TOWN,
        successor=owner.as_successor if owner else None,
        **more,
    )
    assert practice
    return practice


def _parcel(serial: int) -> Parcel:
    return Parcel(number=parcel_number(serial))


STORIES = (subdivision, sold_and_neglected, older_practices)
