"""What has happened on the building sites: one story for each permit that is still open."""

from dataclasses import replace
from datetime import timedelta
from decimal import Decimal

from django.utils import timezone

from casework.costs.actions import Cost
from casework.costs.models import CostItem
from casework.inspections.actions import corrections, visits
from casework.inspections.models import Inspection
from permits.agreements.actions import drafts, recording
from permits.construction.actions import notices, transfers
from permits.guarantees.actions import drawing, posting, releasing
from permits.guarantees.models import Instrument
from permits.modifications import triage
from standards.guarantee import Part
from stormwater_portal.demo import steps
from stormwater_portal.demo.cast import APPLICANT, BUILDER, DIRECTOR, GROCER, REVIEWER
from stormwater_portal.demo.projects import Project
from stormwater_portal.demo.scene import Scene
from stormwater_portal.demo.timeline import Story


def held_for_guarantee(scene: Scene) -> Story:
    title = "Tall Tale Brewing taproom"
    project = Project(title, APPLICANT, 18, "Tall Tale Road", 2.2, own_agreement=True)
    yield from steps.approved(scene, project, scene.ago(0.6), secured=True)


def under_construction(scene: Scene) -> Story:
    project = Project("Pretend Parkway medical offices", APPLICANT, 19, "Pretend Parkway", 4.8)
    expires_on = scene.today + timedelta(days=24)
    credit = posting.Paper(
        Instrument.Kind.LETTER_OF_CREDIT, "First Fictional Bank", "LC-0042", expires_on
    )
    dug, outlet = "Digging the pond", "Setting the outlet structure"
    permit = yield from steps.begun(scene, project, 170, credit, milestones=[dug, outlet])
    yield scene.days_ago(105)
    remarks = "The excavator was available early, so we began this morning."
    today = timezone.localdate()
    notices.notify_milestone(permit, APPLICANT.user, milestone=dug, event_on=today, remarks=remarks)
    yield scene.days_ago(80)
    schedule = "Rough-graded before other work, and finished once the east drive has its base."
    change = "Build the east drive's gravel base before finishing the pond."
    reason = "Trucks need a firm way in to haul the spoil."
    minor = steps.propose(permit, APPLICANT, change, reason, installation_schedule=schedule)
    yield scene.in_days(4)
    explanation = "Only the order of work changes. The pond is still finished before paving."
    triage.accept_as_minor(minor, DIRECTOR.user, explanation=explanation)
    yield scene.days_ago(45)
    stage = "Pond dug and storm sewer laid"
    releasing.release_for_stage(permit, DIRECTOR.user, stage=stage, percent=Decimal(40))
    yield scene.ago(0.07)
    set_on = scene.ahead(0.2)
    notices.notify_milestone(permit, APPLICANT.user, milestone=outlet, event_on=set_on)
    purpose = Inspection.Purpose.CONSTRUCTION
    visits.schedule(permit, REVIEWER.user, purpose=purpose, on=set_on, inspector=REVIEWER.user)
    yield scene.ago(0)
    description = "At the low corner of the site, with its outlet on the north bank."
    change, reason = "Move the outlet 20 feet north.", "We struck bedrock where it was drawn."
    steps.propose(permit, APPLICANT, change, reason, description=description)


def transferred(scene: Scene) -> Story:
    project = Project("Daydream Drive business center", BUILDER, 20, "Daydream Drive", 3.1)
    permit = yield from steps.begun(scene, project, 230)
    yield scene.days_ago(190)
    steps.record(scene, project, steps.agreement_of(permit))
    yield scene.days_ago(70)
    buyer, reason = APPLICANT.as_successor, "The unfinished project was sold."
    transfers.request_transfer(permit, BUILDER.user, successor=buyer, reason=reason, uploads=[])
    yield scene.in_days(5)
    today = timezone.localdate()
    transfers.transfer(permit, DIRECTOR.user, successor=buyer, on=today, reason=reason)
    yield scene.ago(0.3)
    description = "Along the south line, longer and narrower. It takes all roofs and pavement."
    change, reason = "Move the pond to the south line.", "Our tenant needs a loading dock."
    modification = steps.propose(permit, APPLICANT, change, reason, description=description)
    yield scene.ago(0.2)
    explanation = "The pond would lie nearer to Fable Creek, so its routing must be checked."
    triage.require_review(modification, REVIEWER.user, explanation=explanation)


def failed_final_inspection(scene: Scene) -> Story:
    project = Project("Storybook Child Care", APPLICANT, 21, "Storybook Lane", 1.6)
    permit = yield from steps.begun(scene, project, 260)
    yield scene.days_ago(200)
    steps.record(scene, project, steps.agreement_of(permit))
    yield scene.days_ago(18)
    steps.finish(permit, project)
    yield scene.days_ago(9)
    steps.inspect(
        scene,
        permit,
        "The pond is at grade, but runoff has cut a gully in its south bank.",
        erosion="Fill the gully in the south bank, and cover it with seed and erosion mat.",
        outlet="Install the trash rack that sheet C-1 shows on the outlet.",
    )


def release_owed(scene: Scene) -> Story:
    project = Project("Legend Lane veterinary clinic", APPLICANT, 22, "Legend Lane", 1.7)
    permit = yield from steps.begun(scene, project, 290, steps.CASH)
    yield scene.days_ago(220)
    steps.record(scene, project, steps.agreement_of(permit))
    yield scene.days_ago(12)
    steps.finish(permit, project)
    yield scene.days_ago(4)
    steps.file_as_builts(scene, permit, project)


def ready_to_close(scene: Scene) -> Story:
    project = Project("Sample Street credit union", APPLICANT, 23, "Sample Street", 2.0)
    permit = yield from steps.begun(scene, project, 330)
    yield scene.days_ago(270)
    steps.record(scene, project, agreement := steps.agreement_of(permit))
    yield scene.days_ago(120)
    purpose = "To keep the pond's banks in native plants, mowed once a year."
    recording.amend(agreement, APPLICANT.user, purpose=purpose)
    amendment = agreement.amendments.get()
    plan = (
        "Inspect each spring and after heavy rain. Clear the outlet, mow the native plants once a "
        "year, and remove sediment when it is a foot deep."
    )
    terms = amendment.particulars
    facilities = tuple(replace(facility, schedule=plan) for facility in terms.facilities)
    drafts.revise(amendment, APPLICANT.user, particulars=replace(terms, facilities=facilities))
    drafts.submit(amendment, APPLICANT.user)
    yield scene.in_days(6)
    drafts.approve(amendment, DIRECTOR.user)
    yield scene.in_days(14)
    steps.record(scene, project, amendment)
    yield from steps.passed(scene, permit, project, 24)


def drawn_on(scene: Scene) -> Story:
    project = Project("Mirage Road mini-mall", GROCER, 24, "Mirage Road", 2.7)
    bond = steps.bond("B-7731", scene.today + timedelta(days=300))
    permit = yield from steps.begun(scene, project, 350, bond)
    yield scene.days_ago(300)
    steps.record(scene, project, steps.agreement_of(permit))
    yield scene.days_ago(150)
    steps.finish(permit, project)
    yield scene.days_ago(140)
    change = "Rebuild the washed-out bank at the outlet, and armor it with riprap."
    steps.inspect(scene, permit, "The bank has washed out beside the outlet.", embankment=change)
    yield scene.days_ago(100)
    owed, starts_on = list(corrections.outstanding(permit)), scene.in_days(35)
    corrections.order_town_work(permit, DIRECTOR.user, corrections=owed, starts_on=starts_on)
    failure = "The bank at the outlet was not rebuilt by the date that the inspection set."
    drawing.give_notice(permit, DIRECTOR.user, failures=[failure], cure_by=scene.in_days(14))
    yield scene.days_ago(55)
    corrections.record_town_work(
        permit,
        DIRECTOR.user,
        description="Rebuilt and armored the bank at the outlet",
        finished_on=timezone.localdate(),
        costs=[
            Cost(CostItem.Kind.LABOR, "Crew of three, 9 hours", Decimal(1_296)),
            Cost(CostItem.Kind.MATERIALS, "Riprap, 22 tons, and fabric", Decimal("1184.50")),
            Cost(CostItem.Kind.EQUIPMENT, "Excavator, 8 hours", Decimal(920)),
        ],
        corrections=owed,
        uploads=[steps.photo(scene, "The rebuilt bank", DIRECTOR)],
    )
    yield scene.days_ago(48)
    work, notice = permit.works.get(), permit.default_notices.get()
    drawing.draw(permit, DIRECTOR.user, work=work, part=Part.CONSTRUCTION, notice=notice)
    yield scene.days_ago(40)
    steps.inspect(scene, permit, "The rebuilt bank is sound.")


STORIES = (
    held_for_guarantee,
    under_construction,
    transferred,
    failed_final_inspection,
    release_owed,
    ready_to_close,
    drawn_on,
)
