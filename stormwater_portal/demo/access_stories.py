"""Premises cut off from the storm sewer: one made amends, and one is with the attorney."""

from django.utils import timezone

from casework.costs.models import CostItem
from idde.abatement import entering
from idde.abatement.models import Entry
from idde.access import standing
from idde.access.actions import reinstating, suspending, terminating
from idde.access.models import Suspension
from idde.discharges import removal
from idde.discharges.models import Discharge
from idde.remedies.actions import compensating, referring
from idde.remedies.models import Forgone, Proceeding
from stormwater_portal.demo.cast import CARPETS, CLERK, DIRECTOR, GARAGE, REVIEWER
from stormwater_portal.demo.discharge_steps import Premises, found, reckon
from stormwater_portal.demo.scene import Scene
from stormwater_portal.demo.timeline import Story

Danger, Finding, Kind = Suspension.Danger, Discharge.Finding, CostItem.Kind


def terminated_and_reinstated(scene: Scene) -> Story:
    yield scene.office_days_ago(45)
    nature = "The vans' tanks of dirty wash water are emptied into a yard drain."
    discharge, director = found(Premises(CARPETS, 64), Finding.DISCHARGE, nature), DIRECTOR.user
    terminating.propose(
        discharge,
        director,
        connection="The 6-inch pipe from the yard drain to the storm sewer.",
        finding="It is the only path by which the wash water reaches the creek.",
    )
    scene.mail_letters(discharge)

    first_day = standing.earliest(discharge.terminations.get()).day
    assert first_day
    yield scene.calendar.add_business_days(first_day, 1)
    today = timezone.localdate()
    terminating.terminate(discharge, director, on=today, method="Plugged at the manhole.")
    how = "By telephone: the pipe is plugged, and the yard is still to be cleaned."
    removal.tell_state(discharge, REVIEWER.user, on=today, how=how)
    scene.mail_letters(discharge)

    yield scene.office_days_ago(7)
    statement = "The vans now empty into the sanitary sewer, and the yard has been cleaned."
    reinstating.ask(discharge, CLERK.user, statement=statement, received_on=timezone.localdate())
    reinstating.approve(
        discharge,
        director,
        reason="We saw the new dump station in use.",
        conditions=["Let nothing but rain into the yard drain."],
    )
    compensating.impose(
        discharge,
        director,
        task=scene.law.discharge.compensatory_actions[0],
        terms="Along Legend Lane. Send us photos of the work.",
        due_on=scene.office_days_ahead(30),
        forgone=[Forgone.FINE, Forgone.PROSECUTION],
    )
    scene.mail_letters(discharge)


def suspended_and_referred(scene: Scene) -> Story:
    shop = Premises(GARAGE, 65)
    yield scene.office_days_ago(14)
    nature = "Paint thinner runs from the shop's trench drain to the storm sewer."
    discharge, director = found(shop, Finding.DISCHARGE, nature), DIRECTOR.user
    suspending.suspend(
        discharge,
        director,
        dangers=[Danger.PERSONS, Danger.WATERS],
        grounds="Flammable vapor fills the sewer, and solvent is reaching the river.",
        terms="All use of the trench drain.",
        release_terms="Seal the drain, and show us how the solvent is disposed of.",
    )
    today = timezone.localdate()
    entering.abate_summarily(
        discharge,
        director,
        reasons="The vapor could ignite, and rain tonight would carry the solvent to the river.",
        description="Pumped out the trench drain and two catch basins.",
        entered_on=today,
        access=Entry.Access.EMERGENCY,
        particulars="With the fire department.",
        finished_on=today,
    )
    scene.mail_letters(discharge)

    yield scene.office_days_ago(7)
    today = timezone.localdate()
    reckon(
        discharge,
        shop,
        (Kind.CONTRACTOR, "Vacuum truck, and disposal of the waste", 2_960),
        (Kind.LABOR, "Two of the road crew, for four hours", 320),
    )
    findings = "The drain is in use again, and smells of thinner."
    suspending.record_disobedience(discharge, REVIEWER.user, on=today, findings=findings)
    referring.refer(
        discharge,
        director,
        proceedings=[Proceeding.INJUNCTION, Proceeding.PROSECUTION],
        referred_on=today,
        terms="Ask the court to order the drain sealed.",
    )
    scene.mail_letters(discharge)


STORIES = (terminated_and_reinstated, suspended_and_referred)
