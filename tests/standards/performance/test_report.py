"""What holds for every plan and every profile."""

import random
from contextlib import suppress
from decimal import Decimal
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin

import pytest
from pydantic import BaseModel, ValidationError

from standards import profile
from standards.findings import Status, worst
from standards.hydrology.model import Model
from standards.performance import check
from standards.plan import Plan, Stricter
from tests.standards.law import LAW, SOURCE, VILLAGE
from tests.standards.performance.plans import model, plan, point, stated
from tests.standards.performance.test_cases import CASES

ALWAYS = [
    *("tss", "peak", "conveyance", "infiltration", "infiltration_siting"),
    *("protective_area", "fueling", "considerations"),
]
FIGURES = ["0", "1e-300", "0.6", "1", "4.99", "5", "10", "40", "75", "80", "100"]
WORDS = ["", "North", "clay", "Onion River", "{0} %s <b>"]
MODELS = [
    model(land="woodland", soil="A"),
    model(land="cropland", soil="C", cn=100),
    model(land="off_site", soil="B"),
    model(1e-300, 1e-300, cn=1),
    model(20_000, 1440, cn=100),
    CASES[15]["plan"]["discharge_points"][0]["post"],
]


def invent(kind, rng):
    """A value of this type, read from the plan's own fields so that a new one is covered too."""
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return invent(arguments[0], rng)
    if origin in (Union, UnionType):
        return invent(arguments[0] if rng.random() < 0.8 else NoneType, rng)
    if origin is Literal:
        return rng.choice(arguments)
    if origin is list:
        return [invent(arguments[0], rng) for _ in range(rng.choice([0, 1, 1, 2, 4]))]
    if kind is Model:
        return rng.choice(MODELS)
    if issubclass(kind, Enum):
        return rng.choice(list(kind))
    if issubclass(kind, BaseModel):
        while True:
            fields = [
                (n, f)
                for n, f in kind.model_fields.items()
                if f.is_required() or rng.random() < 0.6
            ]
            with suppress(ValidationError):
                return kind(**{name: invent(field.annotation, rng) for name, field in fields})
    choices = {
        NoneType: [None],
        bool: [True, False],
        str: WORDS,
        int: [1, 2, 10, 100, 2501],
        float: [1e-300, 2.5, 6, 1e300],
        Decimal: FIGURES,
    }
    return rng.choice(choices[kind])


def test_any_valid_plan_gets_a_whole_report_that_stricter_terms_never_improve():
    rng, rank = random.Random(266), list(Status).index
    for _ in range(300):
        given = invent(Plan, rng)
        if rng.random() < 0.8:
            covered = given.site.model_copy(
                update={"designated_by_town": True, "state_agency": False}
            )
            given = given.model_copy(update={"site": covered})
        loose, tight = (
            check(
                given.model_copy(update={"town": given.town.model_copy(update={"stricter": s})}),
                LAW,
            )
            for s in (None, invent(Stricter, rng))
        )
        assert [finding.standard for finding in tight.findings][:8] == ALWAYS
        for finding in tight.findings:
            assert finding.reason
            assert finding.status is worst(one.status for one in finding.checks)
            assert any(finding.section.startswith(ground.section) for ground in LAW.grounds)
        for finding in loose.findings:
            assert rank(tight.finding(finding.standard).status) <= rank(finding.status)


def test_a_plan_that_raises_nothing_else_has_eight_findings():
    assert [finding.standard for finding in check(plan(), LAW).findings] == ALWAYS


def test_with_no_coverage_every_standard_is_exempt():
    given = plan({"state_agency": True}, town={"stricter": {"tss_pct": 90, "other": "More."}})
    assert {(f.status, f.required) for f in check(given, LAW).findings} == {("exempt", None)}


def crowded(catchments=1, ponds=0):
    field = model(cn=70)["catchments"][0]
    return {
        "catchments": [field | {"name": f"C{n}"} for n in range(catchments)],
        "ponds": [{"name": f"P{n}", "rating": [[0, 0, 0], [1, 9, 1]]} for n in range(ponds)],
    }


@pytest.mark.parametrize(
    ("points", "cause"),
    [
        ([point(), point()], 'named "East"'),
        ([point(stated_peaks=stated(1, 1, years=(2, 2)))], "2-year storm more than once"),
        ([point(name=name, post=crowded(500)) for name in "AB"], "1,002 catchments and ponds"),
        ([point(post=crowded(ponds=101))], "101 ponds"),
    ],
)
def test_an_ambiguous_or_endless_plan_is_refused(points, cause):
    with pytest.raises(ValidationError, match=cause):
        plan(discharge_points=points)


def test_another_town_sets_its_own_figures():
    law = profile.parse(SOURCE.replace("new = { value = 80", "new = { value = 90"))
    assert check(plan(tss={"reduction_pct": 85}), law).finding("tss").status == "not_met"


@pytest.mark.parametrize(
    ("right", "wrong", "named"),
    [
        ("\nlake = {", "\n# lake = {", "no row for lake"),
        ("A = 30, ", "", "no row for A"),
        ("connected_up_to_pct = 80", "connected_up_to_pct = 30", "tiers must rise"),
    ],
)
def test_a_profile_with_a_gap_in_a_table_is_refused(right, wrong, named):
    with pytest.raises(profile.ProfileError, match=named):
        profile.parse(SOURCE.replace(right, wrong))


def test_a_profile_can_ask_as_much_of_redevelopment_as_of_a_new_site():
    rebuilt = plan(tss={"reduction_pct": 60}, site={"development": "redevelopment"})
    assert check(rebuilt, LAW).finding("tss").status == "met"
    assert check(rebuilt, VILLAGE).finding("tss").status == "not_met"
