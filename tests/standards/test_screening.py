from datetime import date
from decimal import Decimal

import pytest

from standards import screening
from standards.screening import LikelySource, Measured
from tests.standards.law import LAW

RULES = LAW.discharge.screening


@pytest.mark.parametrize(
    ("key", "on_the_level", "beyond"),
    [
        ("ph", "6", "5.99"),
        ("ph", "9", "9.01"),
        ("chlorine", "0", "0.01"),
        ("phenol", "0", "0.01"),
        ("ammonia", "0.1", "0.11"),
        ("detergents", "0.5", "0.51"),
        ("copper", "0.1", "0.11"),
        ("potassium", "10", "10.1"),
        ("e_coli", "10000", "10001"),
    ],
)
def test_a_reading_exceeds_only_beyond_its_action_level(key, on_the_level, beyond):
    assert not screening.exceeds(RULES.readings[key], Measured.read(on_the_level))
    assert screening.exceeds(RULES.readings[key], Measured.read(beyond))


@pytest.mark.parametrize(
    ("key", "written", "beyond", "unclear"),
    [
        ("chlorine", "<0.02", False, False),
        ("chlorine", "ND", False, False),
        ("copper", "<0.1", False, False),
        ("copper", "<0.5", False, True),
        ("e_coli", ">10,000", True, False),
        ("e_coli", ">2,419.6", False, True),
        ("ph", "<6", True, False),
        ("ph", "7.0", False, False),
    ],
)
def test_a_result_past_a_tests_range_is_judged_by_what_it_proves(key, written, beyond, unclear):
    reading, value = RULES.readings[key], Measured.read(written)
    assert str(value) == written
    assert screening.exceeds(reading, value) is beyond
    assert screening.is_unclear(reading, value) is unclear


def test_fluoride_has_no_action_level():
    assert not screening.exceeds(RULES.readings["fluoride"], Measured.read("1,000"))


@pytest.mark.parametrize(
    ("values", "source"),
    [
        ({"detergents": "0.26", "ammonia": "2.01", "potassium": "2"}, LikelySource.SEWAGE),
        ({"detergents": "0.26", "ammonia": "2", "potassium": "2"}, LikelySource.WASH_WATER),
        ({"detergents": "0.26", "ammonia": "0.1", "potassium": "0"}, LikelySource.SEWAGE),
        ({"detergents": "0.26", "ammonia": "0", "potassium": "0"}, LikelySource.WASH_WATER),
        ({"detergents": "0.26", "ammonia": "9"}, LikelySource.SEWAGE_OR_WASH_WATER),
        ({"detergents": "0.25", "fluoride": "0.26"}, LikelySource.TAP_WATER),
        ({"detergents": "0.25", "fluoride": "0.25"}, LikelySource.NATURAL_WATER),
        ({"detergents": "0.25", "ammonia": "9", "potassium": "1"}, None),
        ({"fluoride": "1"}, None),
        ({"detergents": ">0.25", "ammonia": ">2", "potassium": "2"}, LikelySource.SEWAGE),
        ({"detergents": "3", "ammonia": "ND", "potassium": "2"}, LikelySource.WASH_WATER),
        ({"detergents": "3", "ammonia": "1", "potassium": "<2"}, LikelySource.SEWAGE_OR_WASH_WATER),
        ({"detergents": "<0.25", "fluoride": "ND"}, LikelySource.NATURAL_WATER),
        ({"detergents": "<0.5", "fluoride": "1"}, None),
    ],
)
def test_the_likely_source_follows_the_flow_chart(values, source):
    measured = {key: Measured.read(value) for key, value in values.items()}
    assert screening.likely_source(RULES, measured) == source


@pytest.mark.parametrize(
    ("severities", "more", "rating"),
    [
        ([0, 0], {}, "unlikely"),
        ([2, 0], {}, "unlikely"),
        ([0], {"exceedances": 1}, "unlikely"),
        ([1, 1], {}, "potential"),
        ([1], {"exceedances": 1}, "potential"),
        ([2, 2, 2], {"exceedances": 4}, "potential"),
        ([3, 0], {}, "suspect"),
        ([0], {"obvious": True}, "obvious"),
    ],
)
def test_the_rating_goes_by_the_number_and_severity_of_indicators(severities, more, rating):
    assert screening.rate(severities, **more) == rating


@pytest.mark.parametrize(
    ("diameter", "acres", "industrial", "major"),
    [
        ("36", None, False, True),
        ("35.9", "50", False, False),
        (None, "50.01", False, True),
        ("12", None, True, True),
        (None, "2", True, True),
        ("11.9", "1.99", True, False),
        (None, None, True, False),
    ],
)
def test_an_outfall_is_major_by_its_pipe_or_its_land(diameter, acres, industrial, major):
    size = {"diameter_in": diameter and Decimal(diameter), "drainage_ac": acres and Decimal(acres)}
    assert screening.is_major(RULES, industrial=industrial, **size) is major


@pytest.mark.parametrize(
    ("major", "priority", "last", "due"),
    [
        (True, False, date(2024, 6, 3), date(2029, 6, 3)),
        (True, True, date(2024, 6, 3), date(2025, 6, 3)),
        (False, True, date(2024, 2, 29), date(2025, 2, 28)),
        (True, False, None, date(2027, 3, 1)),
        (False, False, date(2024, 6, 3), None),
    ],
)
def test_major_outfalls_fall_due_in_five_years_and_priority_ones_in_one(major, priority, last, due):
    years = screening.interval_years(RULES, major=major, priority=priority)
    assert screening.next_due(years, last_screened=last, listed_on=date(2027, 3, 1)) == due
