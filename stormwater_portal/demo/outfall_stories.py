"""The inventory of outfalls, and a season of screening them."""

from decimal import Decimal
from typing import Any, NamedTuple
from uuid import uuid4

from django.utils import timezone

from idde.outfalls import actions, inventory
from idde.outfalls.models import Outfall, Screening
from standards.calendar import DAY
from standards.screening import Measured
from standards.wording import SQUARE_FEET_PER_ACRE
from stormwater_portal.demo.cast import REVIEWER
from stormwater_portal.demo.discharge_steps import beside
from stormwater_portal.demo.projects import place
from stormwater_portal.demo.scene import Scene
from stormwater_portal.demo.timeline import Story

Flow = Screening.Flow
WATERS = {"FC": "Fable Creek", "MR": "Mirage River", "WP": "Wishing Pond"}
YEAR = 365 * DAY
DRY_HOURS = 96


class Pipe(NamedTuple):
    code: str
    location: str
    lot: int
    inches: int
    acres: int
    screened_years_ago: float | None = None
    priority_reason: str = ""
    industrial: bool = False


PIPES = (
    Pipe("FC-01", "Rinse Road culvert", 61, 36, 64, 1.2, "Old shops, built before the sewer."),
    Pipe("FC-02", "Fable Court, behind the cul-de-sac", 70, 18, 9),
    Pipe("FC-03", "Storybook Lane bridge", 71, 42, 88, 4.9),
    Pipe("FC-04", "Legend Lane, at the church", 72, 24, 21, 1.3, "Septic systems uphill."),
    Pipe("FC-05", "Daydream Drive footpath", 73, 15, 6),
    Pipe("MR-01", "Ladle Lane, below the foundry", 66, 24, 14, 1.4, "Industry drains here.", True),
    Pipe("MR-02", "Whey Way ditch", 67, 15, 5, 5.3, industrial=True),
    Pipe("MR-03", "Pretend Parkway, north ramp", 74, 48, 130, 5.2),
    Pipe("MR-04", "Mirage Road boat landing", 75, 36, 55),
    Pipe("MR-05", "Tall Tale Road cross culvert", 76, 30, 72, 2.1),
    Pipe("WP-01", "Wishing Well Way, at the beach", 77, 21, 17, 0.9, "People swim here."),
    Pipe("WP-02", "Example Plaza parking lot", 78, 12, 2),
)


def listed(scene: Scene, code: str) -> Outfall:
    """It is added to the inventory by whichever story first needs it."""
    if outfall := Outfall.objects.filter(code=code).first():
        return outfall
    pipe = next(pipe for pipe in PIPES if pipe.code == code)
    years = pipe.screened_years_ago
    return inventory.add(
        REVIEWER.user,
        code=code,
        location=pipe.location,
        place=beside(place(pipe.lot)),
        diameter_in=Decimal(pipe.inches),
        drainage_sf=Decimal(pipe.acres * SQUARE_FEET_PER_ACRE),
        industrial=pipe.industrial,
        receiving_water=WATERS[code[:2]],
        priority=bool(pipe.priority_reason),
        priority_reason=pipe.priority_reason,
        screened_before=scene.today - years * YEAR if years else None,
    )


def readings(scene: Scene, **values: str) -> dict[str, Measured]:
    """Those of them that the profile asks for."""
    asked = scene.law.discharge.screening.readings
    return {key: Measured.read(value) for key, value in values.items() if key in asked}


def screen(scene: Scene, code: str, flow: Screening.Flow, **entries: Any) -> Screening:
    return actions.screen(
        listed(scene, code),
        REVIEWER.user,
        key=uuid4(),
        screened_on=timezone.localdate(),
        dry_hours=DRY_HOURS,
        flow=flow,
        **entries,
    )


def screening_season(scene: Scene) -> Story:
    yield scene.office_days_ago(150)
    for pipe in PIPES:
        listed(scene, pipe.code)
    screen(scene, "FC-02", Flow.NONE)
    screen(scene, "MR-02", Flow.NONE, indicators={"damage": {"severity": 1, "kind": "Corrosion"}})
    clean = readings(
        scene, ph="7.4", chlorine="<0.02", ammonia="ND", detergents="0.1", fluoride="0.1"
    )
    screen(scene, "MR-05", Flow.TRICKLE, readings=clean, notes="Clear and cold, like groundwater.")

    yield scene.office_days_ago(3)
    screen(scene, "WP-02", Flow.STANDING)
    screening = screen(
        scene,
        "MR-01",
        Flow.MODERATE,
        indicators={
            "odor": {"severity": 2, "kind": "Sewage"},
            "color": {"severity": 2, "kind": "Gray"},
        },
        readings=readings(
            scene, ph="7.1", ammonia="9", detergents="1.2", potassium="6", e_coli="24000"
        ),
        notes="Gray growth on the apron.",
    )
    actions.open_investigation(screening, REVIEWER.user)


STORIES = (screening_season,)
