"""Notices of violation under Article II: one just served, one on appeal, one ended in a lien."""

from collections.abc import Generator
from datetime import date
from decimal import Decimal
from typing import Any

from django.utils import timezone

from casework.costs.models import CostItem
from casework.decisions.models import Decision
from casework.hearings.actions import file_decision
from casework.hearings.figures import Figures
from casework.hearings.models import Meeting
from casework.people.models import Role
from idde.abatement import entering, gate
from idde.abatement.models import Entry
from idde.assessments import billing, levying, liens
from idde.citations import citing, warning
from idde.discharges import closing, observing, removal
from idde.discharges.models import Discharge, Observation
from idde.discharges.observing import Seen
from idde.outfalls.actions import tie
from idde.outfalls.models import Screening
from idde.petitions.actions import filing
from idde.petitions.models import Petition
from idde.reports import merging, reporting
from idde.reports.models import Report
from standards.calendar import DAY
from stormwater_portal.demo import meetings, photos
from stormwater_portal.demo.cast import (
    APPLICANT,
    CLERK,
    DIRECTOR,
    FARMER,
    INSTALLER,
    LAUNDRY,
    PASTOR,
    REVIEWER,
)
from stormwater_portal.demo.discharge_steps import Premises, beside, confirm, found, paper, reckon
from stormwater_portal.demo.outfall_stories import readings, screen
from stormwater_portal.demo.scene import Scene
from stormwater_portal.demo.timeline import Story

Finding, Kind = Discharge.Finding, CostItem.Kind
THE_LAUNDRY = Premises(LAUNDRY, 61)


def from_report_to_lien(scene: Scene) -> Story:
    yield scene.office_days_ago(150)
    discharge = _reported_twice(scene)
    yield scene.office_days_ago(149)
    discharge = _traced(scene, discharge)
    citing.issue_notice(
        discharge,
        DIRECTOR.user,
        nature=discharge.nature,
        demands={
            "elimination": "Cap the floor drain, or pipe it to the sanitary sewer.",
            "cease": "Let no more wash water reach the floor drain.",
        },
        cure_by=scene.in_days(21),
    )
    scene.mail_letters(discharge)
    yield scene.office_days_ago(143)
    yield from _appeal_lost(scene, discharge)

    first_day = gate.right_to_enter(discharge.reread(), timezone.localdate()).first_day
    assert first_day
    yield scene.calendar.add_business_days(first_day, 1)
    _abate(discharge)
    yield scene.in_days(7)
    _bill(scene, discharge)
    yield scene.in_days(7)
    yield from _protest_heard(scene, discharge)

    bill, clerk = discharge.bills.get(), CLERK.user
    yield scene.calendar.add_business_days(bill.first_day_to_assess, 3)
    today = timezone.localdate()
    levying.levy(discharge, clerk, bill=bill, resolution=f"{today.year}-14", adopted_on=today)
    how = "By e-mail to the county treasurer."
    assessed = list(bill.assessments.all())
    liens.record_county_told(discharge, clerk, liens=assessed, told_on=today, how=how)
    scene.mail_letters(discharge)


def _reported_twice(scene: Scene) -> Discharge:
    photo = photos.outfall("Suds at the Rinse Road culvert", suds=True)
    online = reporting.Account(
        address="The culvert on Rinse Road",
        place=beside(THE_LAUNDRY.place),
        sight=Report.Sight.SUDS,
        narrative="Foam comes out every morning, although it has not rained all week.",
    )
    discharge = reporting.send(online, [scene.keep("photo.jpg", photo, None)]).discharge
    phoned = reporting.Account(
        address="Fable Creek, below Rinse Road",
        sight=Report.Sight.SUDS,
        narrative="The creek smells of soap.",
        name=PASTOR.name,
        phone=PASTOR.details["phone"],
    )
    second = reporting.take(CLERK.user, phoned, received_on=timezone.localdate())
    merging.merge(second.discharge, REVIEWER.user, into=discharge)
    return discharge


def _traced(scene: Scene, discharge: Discharge) -> Discharge:
    reviewer, today = REVIEWER.user, timezone.localdate()
    screening = screen(
        scene,
        "FC-01",
        Screening.Flow.TRICKLE,
        indicators={
            "floatables": {"severity": 3, "kind": "Suds"},
            "odor": {"severity": 2, "kind": "Detergent"},
        },
        readings=readings(scene, ph="9.3", ammonia="0.1", detergents="2.5", potassium="6"),
    )
    tie(discharge, reviewer, screening=screening)
    seen = Seen(today, "Manhole 12, Rinse Road", "Warm, gray water.", on_record=True)
    observing.sample(
        discharge, reviewer, seen=seen, readings=readings(scene, ph="9.6", detergents="3")
    )
    seen = Seen(today, LAUNDRY.street, "Two washers empty onto the floor.", on_record=True)
    observing.visit(
        discharge, reviewer, seen=seen, entry=Observation.Entry.CONSENT, authority=LAUNDRY.name
    )
    photo = scene.keep("dye.jpg", photos.outfall("Dye at outfall FC-01", "#52d43a"), reviewer)
    notes = "Dye reached the outfall in nine minutes."
    observing.trace(
        discharge,
        reviewer,
        seen=Seen(today, "The wash room's floor drain", notes, photos=[photo], on_record=True),
        method=Observation.Method.DYE,
        result=Observation.Result.SOURCE,
    )
    nature = "The wash room's floor drain is piped to the storm sewer."
    return confirm(discharge, THE_LAUNDRY, Finding.CONNECTION, nature, connected_in=1962)


def _appeal_lost(scene: Scene, discharge: Discharge) -> Story:
    how = "By e-mail to the regional office: an appeal will delay the work."
    removal.tell_state(discharge, REVIEWER.user, on=timezone.localdate(), how=how)
    appeal = _contest(
        scene,
        discharge,
        THE_LAUNDRY,
        grounds="The drain was lawful when it was built in 1962.",
        relief="Withdraw the notice.",
    )
    meeting = yield from _docketed(scene, appeal, scene.in_days(20))
    yield meeting.day + DAY
    _decide(
        scene,
        meeting,
        appeal,
        "My grandfather laid that pipe, and no one has complained until now.",
        remedy=Petition.Result.UPHELD.value,
        reasons="The dye test shows the connection, and the ordinance forbids one however old.",
    )


def _abate(discharge: Discharge) -> None:
    director, today = DIRECTOR.user, timezone.localdate()
    entering.abate(
        discharge,
        director,
        description="Dug up the drain, plugged it at the main and cleaned the culvert.",
        entered_on=today,
        access=Entry.Access.CONSENT,
        particulars=f"{LAUNDRY.name} unlocked the yard.",
        finished_on=today,
    )
    reason = "The outfall was dry with the washers running."
    closing.close(discharge, director, outcome=Discharge.State.ELIMINATED, on=today, reason=reason)


def _bill(scene: Scene, discharge: Discharge) -> None:
    reckon(
        discharge,
        THE_LAUNDRY,
        (Kind.CONTRACTOR, f"{INSTALLER.organization}, invoice 2207", 3_850),
        (Kind.SAMPLING, "Laboratory tests and dye", 240),
        (Kind.ADMINISTRATION, "Six hours of staff time", 390),
    )
    works, parcels = list(discharge.works.all()), discharge.parcels.in_force()
    billing.send_notice(discharge, DIRECTOR.user, works=works, parcels=parcels)
    scene.mail_letters(discharge)


def _protest_heard(scene: Scene, discharge: Discharge) -> Story:
    protest = _contest(
        scene,
        discharge,
        THE_LAUNDRY,
        grounds="The contractor also cleared years of road sand out of the culvert.",
        relief="Charge us for the drain alone.",
    )
    meeting = yield from _docketed(scene, protest, scene.in_days(14))
    yield meeting.day + DAY
    _decide(
        scene,
        meeting,
        protest,
        "The sand came from the plows, not from us.",
        remedy=Petition.Result.MODIFIED.value,
        terms="Take off $600 for clearing the sand.",
        reasons="The sand was not the owner's doing. The rest of the work was needed.",
        figures=Figures(Decimal(3_880), scene.in_days(30)),
    )


def _contest(
    scene: Scene, discharge: Discharge, premises: Premises, *, grounds: str, relief: str
) -> Petition:
    """The latest decision, by a letter that the clerk enters."""
    decision: Decision = discharge.decisions.latest("pk")
    filing.file_petition(
        discharge,
        CLERK.user,
        decision=decision,
        received_on=timezone.localdate(),
        uploads=[paper(scene, premises, "Letter to the board")],
        grounds=grounds,
        relief=relief,
    )
    return Petition.objects.get(decision=decision)


def _docketed(scene: Scene, petition: Petition, day: date) -> Generator[date, None, Meeting]:
    meeting = yield from meetings.noticed(scene, Role.TOWN_BOARD, day, [petition])
    scene.mail_letters(petition)
    return meeting


def _decide(scene: Scene, meeting: Meeting, petition: Petition, said: str, **motion: Any) -> None:
    meetings.decide(meeting, LAUNDRY, said, **motion)
    signed = paper(scene, THE_LAUNDRY, "Signed decision", meeting.board.name)
    file_decision(petition, CLERK.user, filed_on=timezone.localdate(), uploads=[signed])
    scene.mail_letters(petition)


def blocked_creek_on_appeal(scene: Scene) -> Story:
    farm = Premises(FARMER, 62)
    yield scene.office_days_ago(14)
    nature = "A crossing of broken concrete and brush dams Fable Creek, and floods the road ditch."
    discharge = found(farm, Finding.WATERCOURSE, nature)
    demands = {"remediation": "Take the concrete and brush out of the creek, and seed the banks."}
    citing.issue_notice(
        discharge,
        DIRECTOR.user,
        nature=nature,
        demands=demands,
        cure_by=scene.office_days_ahead(20),
    )
    scene.mail_letters(discharge)
    yield scene.office_days_ago(7)
    appeal = _contest(
        scene,
        discharge,
        farm,
        grounds="The crossing is the only way to my back field. Beavers brought the brush.",
        relief="Let me keep the crossing, and put a culvert through it.",
    )
    yield from _docketed(scene, appeal, scene.office_days_ahead(9))


def notice_just_served(scene: Scene) -> Story:
    yield scene.office_days_ago(7)
    nature = "Concrete trucks are washed out into the street inlet."
    discharge = found(Premises(APPLICANT, 63, "18 Fable Court"), Finding.DISCHARGE, nature)
    warning.record_verbal(
        discharge,
        REVIEWER.user,
        given_on=timezone.localdate(),
        given_to=APPLICANT.name,
        text="Wash the trucks out into a lined pit.",
    )
    yield scene.office_days_ago(2)
    citing.issue_notice(
        discharge,
        DIRECTOR.user,
        nature=f"{nature} It has gone on since a warning.",
        demands={
            "monitoring": "Test the pH at the inlet after each pour, and send us the results.",
            "cease": "Stop washing trucks in the street.",
            "remediation": "Clean the hardened slurry out of the inlet and its pipe.",
            "fine": "Two visits, and the testing of the water.",
            "practices": "Keep a lined washout pit on the site.",
        },
        fine=Decimal(350),
        cure_by=scene.in_days(21),
    )


STORIES = (from_report_to_lien, blocked_creek_on_appeal, notice_just_served)
