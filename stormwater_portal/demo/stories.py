"""What has happened in the invented town: one story for each application."""

from decimal import Decimal

from casework.cases.models import Party
from casework.correspondence.actions import add_note, send_message
from permits.applications.actions import deciding, filing, requests, review
from permits.construction.actions.issuing import sign_wetland_notice
from standards.profile import Provision
from standards.site import Activity
from stormwater_portal.demo.cast import (
    APPLICANT,
    BUILDER,
    CLERK,
    DIRECTOR,
    ENGINEER,
    FARMER,
    GROCER,
    NEIGHBOR,
    PASTOR,
    REVIEWER,
)
from stormwater_portal.demo.designs import Design
from stormwater_portal.demo.projects import Project
from stormwater_portal.demo.scene import Scene
from stormwater_portal.demo.timeline import Story

HOUSE, APARTMENTS, PLAT = Activity.ONE_TWO_FAMILY, Activity.MULTIFAMILY, Activity.SUBDIVISION


def permit_issued(scene: Scene) -> Story:
    project = Project("Fable Court dental clinic", APPLICANT, 1, "Fable Court", 1.8)
    yield scene.ago(3.2)
    case = scene.file(project)
    yield scene.ago(3.1)
    scene.pay(case)
    yield scene.ago(2.8)
    scene.comment(case, "peak", "Give the pond's stage-storage table.")
    requests.request_information(case, REVIEWER.user)
    yield scene.ago(2.6)
    scene.answer(case, project, ["The table is now on sheet C-1."])
    yield scene.ago(2.3)
    for comment in requests.awaiting_staff(case):
        requests.close_comment(case, REVIEWER.user, comment=comment)
    conditions = [
        "Finish and seed the pond before any paving.",
        "Call before the outlet is buried.",
    ]
    deciding.approve(case, DIRECTOR.user, special_conditions=conditions)
    yield scene.ago(2.2)
    assert case.standing_permit
    sign_wetland_notice(case.standing_permit, APPLICANT.user, name=APPLICANT.name)


def refused(scene: Scene) -> Story:
    project = Project(
        "Mirage Road truck stop", APPLICANT, 2, "Mirage Road", 5.5, design=Design.DIRTY_RUNOFF
    )
    yield scene.ago(1.2)
    case = scene.file_and_pay(project)
    yield scene.ago(0.35)
    reasons = [
        scene.reason("suspended", "The model shows the pond removing only 61% of the sediment."),
        scene.reason("fueling", "The fuel islands drain to the pond with no oil separator."),
    ]
    deciding.disapprove(case, DIRECTOR.user, reasons=reasons)


def due_next_business_day(scene: Scene) -> Story:
    project = Project("Makebelieve Commerce Park warehouse", APPLICANT, 3, "Pretend Parkway", 6.4)
    start = scene.start_for(scene.calendar.add_business_days(scene.today, 1))
    yield scene.calendar.add_business_days(start, -2)
    case = scene.file(project)
    scene.bring_in(case, APPLICANT, ENGINEER, Party.Role.ENGINEER)
    yield start
    scene.pay(case)
    yield scene.ago(0.8)
    review.refer(case, DIRECTOR.user, reviewer=REVIEWER.user, due_on=scene.ago(0.1))
    yield scene.ago(0.15)
    findings = "The pond meets the standards. I recommend approval, if it is built before paving."
    review.return_referral(case, REVIEWER.user, referral=case.referrals.get(), findings=findings)
    yield scene.ago(0.07)
    text = "The owner to the east called about water in her field. The outlet drains away from it."
    add_note(case, CLERK.user, text=text)


def second_round(scene: Scene) -> Story:
    project = Project(
        "Storybook Meadows apartments", APPLICANT, 4, "Daydream Drive", 4.2, APARTMENTS
    )
    answered_on = scene.start_for(scene.ahead(0.6), scene.law.review.period_after_information)
    yield scene.calendar.add_business_days(answered_on, -round(0.7 * scene.period_days))
    case = scene.file_and_pay(project)
    scene.bring_in(case, APPLICANT, ENGINEER, Party.Role.ENGINEER)
    yield scene.calendar.add_business_days(answered_on, -round(0.3 * scene.period_days))
    scene.comment(case, "peak", "The time of concentration is not shown on the map. Add its path.")
    scene.comment(case, "infiltration", "Give a soil boring at the pond, with the water table.")
    requests.request_information(case, REVIEWER.user)
    yield answered_on
    replies = ["The path is now on sheet C-1.", "We used the county soil survey instead."]
    scene.answer(case, project, replies)
    yield scene.ago(0.1)
    settled, unsettled = requests.awaiting_staff(case)
    requests.close_comment(case, REVIEWER.user, comment=settled)
    requests.carry_comment(case, REVIEWER.user, comment=unsettled)
    text = "The revised outlet has no emergency spillway. Show one, with its crest elevation."
    scene.comment(case, "conveyance", text, marking=project)
    introduction = "Thank you for the revised plans. Two points remain."
    requests.request_information(case, REVIEWER.user, introduction=introduction)


def unfinished_draft(scene: Scene) -> Story:
    yield scene.ago(0.07)
    scene.draft(Project("Legend Lane self-storage", APPLICANT, 5, "Legend Lane", 2.6))


def house_with_a_question(scene: Scene) -> Story:
    project = Project("Fictor residence", NEIGHBOR, 6, "Storybook Lane", 1.2, HOUSE)
    yield scene.start_for(scene.ahead(0.8))
    case = scene.file_and_pay(project)
    yield scene.ago(0)
    text = "May we put in the gravel driveway while we wait for the permit?"
    send_message(case, NEIGHBOR.user, text=text)


def found_exempt(scene: Scene) -> Story:
    title, street = "Storybook Lane ditch cleaning", "Storybook Lane"
    yield scene.ago(2.0)
    case = scene.file(Project(title, NEIGHBOR, 7, street, 1.1, routine_maintenance=True))
    yield scene.ago(1.85)
    deciding.exempt(
        case,
        DIRECTOR.user,
        section=scene.law.sections.routine_maintenance,
        explanation="The work only restores the ditch to its original line, grade and capacity.",
    )


def referred(scene: Scene) -> Story:
    project = Project(
        "Figment Ridge subdivision",
        BUILDER,
        8,
        "Tall Tale Road",
        18.5,
        PLAT,
        design=Design.INFLATED_CURVE_NUMBER,
    )
    yield scene.start_for(scene.ahead(0.33))
    case = scene.file_and_pay(project)
    yield scene.ago(0.4)
    send_message(case, BUILDER.user, text="Do you need paper copies of the plan set?")
    yield scene.ago(0.37)
    send_message(case, REVIEWER.user, text="No, the PDF is all that we need.")
    yield scene.ago(0.2)
    due_on = scene.calendar.add_business_days(scene.ahead(0.2), -1)
    instructions = "Please check the pond routing and the overland flow path."
    review.refer(
        case, DIRECTOR.user, reviewer=REVIEWER.user, due_on=due_on, instructions=instructions
    )
    work = "Consulting engineer's check of the model, 6 hours"
    review.bill_review_costs(case, DIRECTOR.user, amount=Decimal(870), work=work)


def extended(scene: Scene) -> Story:
    project = Project("Notreal Market", GROCER, 9, "Sample Street", 3.4, design=Design.SMALL_POND)
    yield scene.ago(1.3)
    case = scene.file_and_pay(project)
    yield scene.ago(0.5)
    text = "The county has not ruled on the driveway. Would you give us more time in writing?"
    send_message(case, DIRECTOR.user, text=text)
    yield scene.ago(0.45)
    filing.grant_extension(case, GROCER.user, until=scene.ahead(0.47))


def deemed_approved(scene: Scene) -> Story:
    project = Project("Daydream Drive duplex", BUILDER, 10, "Daydream Drive", 1.3, HOUSE)
    yield scene.start_for_silence(scene.ago(0.25))
    scene.file_and_pay(project)


def approval_claimable(scene: Scene) -> Story:
    project = Project("Phantom Car Wash", GROCER, 11, "Mirage Road", 1.5, practice="dry_pond")
    yield scene.start_for_silence(scene.ago(0.15))
    case = scene.file_and_pay(project)
    yield scene.ago(0.7)
    scene.comment(case, "protective", "Show the wetland boundary, and who delineated it.")
    requests.request_information(case, REVIEWER.user)


def fee_in_lieu(scene: Scene) -> Story:
    project = Project("Example Plaza shops", GROCER, 12, "Example Plaza", 2.1, practice="swale")
    yield scene.ago(0.95)
    case = scene.file_and_pay(project)
    yield scene.ago(0.2)
    findings = [
        Provision(section=finding.section, text=f"{finding.text}: see the Example Creek pond file.")
        for finding in scene.law.permit.fee_in_lieu_findings
    ]
    deciding.approve_with_fee_in_lieu(
        case, DIRECTOR.user, amount=Decimal(18_500), findings=findings
    )


def signed_but_not_mailed(scene: Scene) -> Story:
    project = Project("Parable Community Church addition", PASTOR, 13, "Legend Lane", 2.3)
    yield scene.start_for(scene.ahead(0.13))
    case = scene.file_and_pay(project)
    scene.mail_letters(case)
    yield scene.ago(0)
    conditions = ["Keep construction traffic off the pond's side slopes."]
    deciding.approve(case, DIRECTOR.user, special_conditions=conditions)


def paper_permit(scene: Scene) -> Story:
    yield scene.ago(2.9)
    case = scene.file_and_pay(
        Project("Yarnspinner house", FARMER, 14, "Tall Tale Road", 1.4, HOUSE)
    )
    scene.mail_letters(case)
    yield scene.ago(2.5)
    deciding.approve(case, DIRECTOR.user)
    scene.mail_letters(case)
    assert case.standing_permit
    scene.mail_letters(case.standing_permit)


def withdrawn(scene: Scene) -> Story:
    yield scene.ago(2.4)
    case = scene.file_and_pay(
        Project("Castle Air condominiums", BUILDER, 15, "Fable Court", 3.7, APARTMENTS)
    )
    yield scene.ago(1.9)
    filing.withdraw(case, BUILDER.user, reason="The sale of the land fell through.")


def found_incomplete(scene: Scene) -> Story:
    yield scene.ago(0.3)
    case = scene.file_and_pay(Project("Unicorn Feed and Seed", GROCER, 16, "Tall Tale Road", 2.9))
    yield scene.ago(0.23)
    absent = case.submittal.attachments.latest("pk").items[-1:]
    explanation = "The file holds only a cover page."
    review.find_absent(case, REVIEWER.user, items=absent, explanation=explanation)


def fee_unpaid(scene: Scene) -> Story:
    yield scene.ago(0.1)
    scene.file(Project("Figment Homes office and yard", BUILDER, 17, "Sample Street", 1.9))


STORIES = (
    permit_issued,
    refused,
    due_next_business_day,
    second_round,
    unfinished_draft,
    house_with_a_question,
    found_exempt,
    referred,
    extended,
    deemed_approved,
    approval_claimable,
    fee_in_lieu,
    signed_but_not_mailed,
    paper_permit,
    withdrawn,
    found_incomplete,
    fee_unpaid,
)
