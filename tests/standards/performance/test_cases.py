"""Whole plans, with model-labelled findings."""

import json
from pathlib import Path

import pytest

from standards.performance import check
from standards.plan import Plan
from tests.standards.law import LAW

CASES = json.loads(Path(__file__).with_name("plans.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_whole_plan_gets_the_findings_that_the_ordinance_gives_it(case):
    report = check(Plan.model_validate(case["plan"]), LAW)
    assert report.determination.coverage == case["expect"]["coverage"]
    for standard, expected in case["expect"]["findings"].items():
        assert {key: getattr(report.finding(standard), key) for key in expected} == expected
