"""A violation that continues, and what has come before the board of appeals."""

from decimal import Decimal

from django.utils import timezone

from casework.hearings.actions import file_decision
from casework.notices import certified
from casework.parcels.models import Parcel
from casework.people.models import Role
from enforcement.appeals.actions import filing
from enforcement.appeals.models import Appeal
from enforcement.forfeitures.actions import set_rate
from enforcement.orders.actions import site
from enforcement.violations import citing, investigating, opening, warning
from permits.applications.actions import deciding
from permits.plans import variances
from standards.calendar import DAY
from standards.hearings import WEEK
from standards.site import Activity
from stormwater_portal.demo import meetings, photos, steps
from stormwater_portal.demo.cast import (
    APPLICANT,
    BUILDER,
    CLERK,
    DIRECTOR,
    FARMER,
    GROCER,
    NEIGHBOR,
    REVIEWER,
)
from stormwater_portal.demo.designs import Design
from stormwater_portal.demo.projects import Project, parcel_number
from stormwater_portal.demo.scene import Scene
from stormwater_portal.demo.timeline import Story

CERTIFIED_NUMBER = "7000 0000 0000 0000 0016"


def unpermitted_grading(scene: Scene) -> Story:
    yield scene.days_ago(17)
    today = timezone.localdate()
    nature = "About three acres were stripped and graded with no permit. Mud runs to the ditch."
    words = "Bulldozers have been at it since last week, and my culvert is half full of mud."
    violation = opening.open_violation(
        REVIEWER.user,
        title="Grading on Tall Tale Road",
        address="2250 Tall Tale Road",
        parcels=[Parcel(number=parcel_number(31))],
        successor=APPLICANT.as_successor,
        nature=nature,
        began_on=today,
        initiated_on=today - WEEK,
        complainant=opening.Complainant(today, words, FARMER.name, FARMER.details["phone"]),
    )
    assert violation
    photo = photos.grading(f"{violation.title}, {today:%m/%d/%Y}")
    investigating.add_evidence(
        violation,
        REVIEWER.user,
        description="From the road: bare soil, two stockpiles and no silt fence.",
        observed_on=today,
        staff_only=False,
        uploads=[scene.keep("grading.jpg", photo, REVIEWER.user)],
    )
    text = "Stop grading until you have a permit."
    warning.record_verbal(
        violation, REVIEWER.user, given_on=today, given_to=APPLICANT.name, text=text
    )

    yield scene.days_ago(12)
    remedies = [
        citing.Remedy(text, scene.cure_by(scene.today + time))
        for text, time in (
            ("Put up silt fence, and mulch the bare soil.", 5 * DAY),
            ("Apply for a permit, or restore the old grade.", 3 * WEEK),
        )
    ]
    further = [
        action
        for action in scene.law.enforcement.further_actions
        if action.section != scene.law.sections.revocation
    ]
    citing.issue_notice(
        violation, DIRECTOR.user, nature=nature, steps=remedies, further_actions=further
    )
    letter = certified.on(violation).get()
    certified.record_mailing(
        violation, CLERK.user, numbers={letter: CERTIFIED_NUMBER}, sent_on=timezone.localdate()
    )

    yield scene.days_ago(6)
    today, signed = timezone.localdate(), f"Signed for by {APPLICANT.name}"
    certified.record_result(
        violation, CLERK.user, delivery=letter, delivered=True, day=today, remarks=signed
    )
    site.stop_work(
        violation,
        DIRECTOR.user,
        grounds="Grading has gone on with no permit since the notice of violation.",
        terms="All grading and hauling, except work to control erosion.",
        release_terms="Stabilize the soil, and get a permit.",
    )
    where = f"At the field entrance, by {REVIEWER.name}."
    site.record_posting(violation, REVIEWER.user, posted_on=today, where=where)
    least = Decimal(scene.law.enforcement.least_forfeiture)
    set_rate(violation, DIRECTOR.user, daily=least, reason="It is a first violation.")


def refusal_affirmed(scene: Scene) -> Story:
    project = Project(
        "Notreal Motors sales lot", GROCER, 32, "Pretend Parkway", 2.4, design=Design.SMALL_POND
    )
    yield scene.days_ago(140)
    case = scene.file_and_pay(project)
    yield scene.days_ago(130)
    reason = scene.reason("peak", "The pond is too small to hold the peak flow to its old rate.")
    deciding.disapprove(case, DIRECTOR.user, reasons=[reason])
    yield scene.days_ago(120)
    petition = filing.Petition(
        GROCER.as_successor,
        grievance="A larger pond would take a fifth of our display lot.",
        grounds="The highway ditch has room for the added flow.",
        relief="Reverse the refusal.",
    )
    appeal = filing.file_appeal(GROCER.user, petition, decision=case.decisions.latest("pk"))
    meeting = yield from meetings.noticed(scene, Role.ZONING_BOARD, scene.days_ago(80), [appeal])
    yield meeting.day + DAY
    meetings.decide(
        meeting,
        GROCER,
        "The ditch has not overflowed in the ten years that we have owned the land.",
        remedy=Appeal.Result.AFFIRMED.value,
        reasons="The appellant's own model shows a higher peak than the ordinance allows.",
    )
    yield scene.in_days(3)
    signed = steps.scan(scene, project, "Signed decision", CLERK, meeting.board.name)
    file_decision(appeal, CLERK.user, filed_on=timezone.localdate(), uploads=[signed])


def meeting_next_week(scene: Scene) -> Story:
    project = Project(
        "Storybook Lane townhomes", BUILDER, 33, "Storybook Lane", 2.8, Activity.MULTIFAMILY
    )
    yield scene.days_ago(55)
    case = scene.file_and_pay(project)
    yield scene.days_ago(38)
    deciding.approve(case, DIRECTOR.user)
    yield scene.days_ago(26)
    petition = filing.Petition(
        NEIGHBOR.as_successor,
        grievance="I live next door, downhill. The pond's outlet points at my garden.",
        grounds="The plan shows a ditch along our lot line that was filled in years ago. The "
        "water would have nowhere to go but across my yard.",
        relief="Send the plan back, to have the outlet piped to the road.",
    )
    appeal = filing.file_appeal(NEIGHBOR.user, petition, decision=case.decisions.latest("pk"))
    cases = [appeal, _ask_for_variance(scene)]
    monday = scene.today - scene.today.weekday() * DAY + WEEK
    day = scene.calendar.add_business_days(monday, 1)
    business = ["Approve the minutes of the last meeting", "Set the dates of coming meetings"]
    yield from meetings.noticed(scene, Role.ZONING_BOARD, day, cases, business)


def _ask_for_variance(scene: Scene) -> Appeal:
    petition = filing.Petition(
        APPLICANT.as_successor,
        grievance="We own the land.",
        grounds="The lot is a narrow strip between the road and Fable Creek, on shallow bedrock. "
        "No plan that meets the standard leaves room for a building.",
        relief="Use porous pavement, and plant the creek's bank with native shrubs.",
    )
    standards = variances.standards(scene.law)
    key = next((key for key in standards if "protective" in key), next(iter(standards)))
    return filing.ask_for_variance(
        APPLICANT.user,
        petition,
        standard=key,
        section=standards[key][1],
        parcels=[Parcel(number=parcel_number(34))],
        address="30 Fable Court",
    )


STORIES = (unpermitted_grading, refusal_affirmed, meeting_next_week)
