"""An industrial facility, and two spills."""

from datetime import time
from typing import Any

from django.utils import timezone

from idde.facilities.actions import entering, inspecting, registering, requiring, submitting
from idde.facilities.models import Facility, Refusal, Requirement, Warrant
from idde.spills import following, opening
from idde.spills.models import Notification
from idde.spills.opening import Word
from standards.calendar import DAY
from stormwater_portal.demo.cast import CLERK, DAIRY, DIRECTOR, FOUNDRY, INSTALLER, REVIEWER
from stormwater_portal.demo.discharge_steps import Premises, paper
from stormwater_portal.demo.scene import Scene
from stormwater_portal.demo.timeline import Story

Kind, Method = Requirement.Kind, Notification.Method
THE_FOUNDRY = Premises(FOUNDRY, 66)


def foundry(scene: Scene) -> Story:
    yield scene.office_days_ago(62)
    reviewer = REVIEWER.user
    facility = registering.register(
        reviewer,
        title=THE_FOUNDRY.title,
        activity=Facility.Activity.INDUSTRIAL,
        site=THE_FOUNDRY.address,
        successor=FOUNDRY.as_successor,
        place=THE_FOUNDRY.place,
        parcels=THE_FOUNDRY.parcels,
    )
    assert facility
    permit = {"wpdes_number": "WI-S000000-1", "wpdes_expires_on": scene.today + 500 * DAY}
    _accept(scene, facility, Kind.PROOF, "Letter of permit coverage", **permit)
    requiring.require(facility, reviewer, kind=Kind.PLAN, due_on=scene.in_days(45))
    scene.mail_letters(facility)

    yield scene.office_days_ago(45)
    _accept(scene, facility, Kind.PLAN, "Pollution prevention plan")
    requiring.require(
        facility,
        reviewer,
        kind=Kind.MONITORING,
        text="Sample the yard's runoff for copper and pH.",
        due_on=scene.office_days_ahead(15),
        every_months=3,
    )
    scene.mail_letters(facility)

    yield scene.office_days_ago(14)
    _kept_out(facility)
    scene.mail_letters(facility)
    yield scene.office_days_ago(7)
    _inspected_under_warrant(scene, facility)
    scene.mail_letters(facility)


def _accept(
    scene: Scene, facility: Facility, kind: Requirement.Kind, title: str, **permit: Any
) -> None:
    uploads, today = [paper(scene, THE_FOUNDRY, title)], timezone.localdate()
    submitting.submit(facility, CLERK.user, about=kind, uploads=uploads, received_on=today)
    submission = facility.submissions.pending().get()
    submitting.review(facility, REVIEWER.user, submission=submission, accepted=True, **permit)


def _kept_out(facility: Facility) -> None:
    today = timezone.localdate()
    entering.record_refusal(
        facility,
        REVIEWER.user,
        kind=Refusal.Kind.REFUSED,
        on=today,
        by_whom="Gil Gatekeeper, the yard foreman",
        account="He would not open the scrap yard, and said to come back with a warrant.",
    )
    entering.seek_warrant(
        facility,
        DIRECTOR.user,
        refusal=facility.refusals.get(),
        grounds=[Warrant.Grounds.ROUTINE],
        showing="Each industrial yard is inspected once a year, and this one is due.",
        court="Exampleton Municipal Court",
        on=today,
    )


def _inspected_under_warrant(scene: Scene, facility: Facility) -> None:
    reviewer, today, warrant = REVIEWER.user, timezone.localdate(), facility.warrants.get()
    entering.record_ruling(facility, CLERK.user, warrant=warrant, issued=True, on=today)
    execution = f"Served on {FOUNDRY.name}, who walked the yard with us."
    entering.record_execution(facility, reviewer, warrant=warrant, on=today, execution=execution)
    findings = "Oily scrap stands in open bins beside the yard's inlet."
    inspecting.record_inspection(
        facility, reviewer, inspected_on=today, passed=False, findings=findings
    )
    text = "Cover the scrap bins, and move them away from the inlet."
    requiring.require(
        facility, reviewer, kind=Kind.PRACTICE, text=text, due_on=scene.office_days_ahead(25)
    )


def diesel_spill(scene: Scene) -> Story:
    yield scene.office_days_ago(45)
    today, reviewer = timezone.localdate(), REVIEWER.user
    yard = Premises(INSTALLER, 68)
    spill = opening.record(
        reviewer,
        hazardous=True,
        material="diesel fuel",
        amount="about 60 gallons",
        description="A loader backed into the yard's fuel tank.",
        site=yard.address,
        place=yard.place,
        from_business=True,
        learned_on=today,
        learned_at=time(7, 20),
        words=[
            Word(Method.DISPATCH, today, time(7, 25), INSTALLER.name),
            Word(Method.TELEPHONE, today, time(8, 5), INSTALLER.name),
        ],
        successor=INSTALLER.as_successor,
    )
    assert spill
    response = "The fire department boomed the ditch, and a contractor dug out the soil."
    following.record_response(
        spill, reviewer, response=response, contained_on=today, cleaned_on=today
    )

    yield scene.office_days_ago(42)
    letter = paper(scene, yard, "Written confirmation of the spill")
    following.record_confirmation(
        spill, CLERK.user, mailed_on=today, received_on=timezone.localdate(), uploads=[letter]
    )
    following.close(spill, reviewer)


def whey_spill(scene: Scene) -> Story:
    yield scene.office_days_ago(1)
    today, dairy = timezone.localdate(), Premises(DAIRY, 67)
    spill = opening.record(
        CLERK.user,
        hazardous=False,
        material="whey",
        amount="about 300 gallons",
        description="A hose came off a tanker, and some of the load reached the ditch.",
        site=dairy.address,
        place=dairy.place,
        from_business=True,
        learned_on=scene.office_days_ago(2),
        learned_at=time(17, 40),
        words=[Word(Method.TELEPHONE, today, time(8, 15), DAIRY.name)],
        successor=DAIRY.as_successor,
    )
    assert spill
    following.send_duties(spill, CLERK.user)
    scene.mail_letters(spill)


STORIES = (foundry, diesel_spill, whey_spill)
