"""What the public has reported: some of it new, and some of it no violation."""

from decimal import Decimal

from django.utils import timezone

from idde.discharges import closing, observing
from idde.discharges.exemptions import Claim
from idde.discharges.models import Discharge, Observation
from idde.discharges.observing import Seen
from idde.reports import reporting
from idde.reports.models import Report
from idde.reports.reporting import Account
from stormwater_portal.demo import photos
from stormwater_portal.demo.cast import CLERK, DIRECTOR, NEIGHBOR, PASTOR, REVIEWER
from stormwater_portal.demo.discharge_steps import beside
from stormwater_portal.demo.projects import place
from stormwater_portal.demo.scene import Scene
from stormwater_portal.demo.timeline import Story

Sight, State = Report.Sight, Discharge.State


def drained_pool(scene: Scene) -> Story:
    yield scene.office_days_ago(62)
    account = Account(
        address="Storybook Lane, by the mailboxes",
        place=place(80),
        sight=Sight.PIPE,
        narrative="A blue hose has been running into the gutter since breakfast.",
        name=NEIGHBOR.name,
        email=NEIGHBOR.details["email"],
    )
    discharge, today = reporting.send(account).discharge, timezone.localdate()
    seen = Seen(today, "52 Storybook Lane", "The hose drains a swimming pool.")
    observing.visit(
        discharge, REVIEWER.user, seen=seen, entry=Observation.Entry.CONSENT, authority="The owner"
    )
    closing.close(
        discharge,
        REVIEWER.user,
        outcome=State.EXEMPT,
        on=today,
        reason="The pool had stood untreated for two weeks. We tested the water at the hose.",
        claim=Claim("pool", chlorine_ppm=Decimal("0.1")),
    )


def natural_sheen(scene: Scene) -> Story:
    yield scene.office_days_ago(45)
    account = Account(
        address="The marsh on Legend Lane",
        place=place(81),
        sight=Sight.OIL,
        narrative="There is a rainbow film and orange slime on the water.",
        name=PASTOR.name,
        phone=PASTOR.details["phone"],
    )
    today = timezone.localdate()
    closing.close(
        reporting.take(CLERK.user, account, received_on=today).discharge,
        REVIEWER.user,
        outcome=State.UNFOUNDED,
        on=today,
        reason="The film breaks into plates when stirred, and has no smell. It is iron bacteria.",
    )


def mud_on_the_highway(scene: Scene) -> Story:
    yield scene.office_days_ago(14)
    account = Account(
        address="Pretend Parkway, past the boundary sign",
        place=place(82),
        sight=Sight.MUD,
        narrative="Muddy water is being pumped from a trench into the ditch.",
    )
    closing.close(
        reporting.send(account).discharge,
        DIRECTOR.user,
        outcome=State.REFERRED,
        on=timezone.localdate(),
        reason="The trench and the ditch both lie in the next municipality.",
        referred_to="the Village of Nowhere's street department",
    )


def two_new_reports(scene: Scene) -> Story:
    yield scene.office_days_ago(1)
    reporting.send(
        Account(
            address="Daydream Drive, at the footbridge",
            place=beside(place(73)),
            sight=Sight.SUDS,
            narrative="The creek looks like milk.",
        )
    )
    photo = photos.outfall("White water on Daydream Drive", "#f1f0ea")
    account = Account(
        address="Behind 20 Daydream Drive",
        place=place(73),
        sight=Sight.SUDS,
        narrative="Something like white paint is coming out of the pipe.",
        ongoing=True,
    )
    reporting.send(account, [scene.keep("photo.jpg", photo, None)])


STORIES = (drained_pool, natural_sheen, mud_on_the_highway, two_new_reports)
