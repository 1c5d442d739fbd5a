from decimal import Decimal
from fractions import Fraction

import pytest

from standards import fees
from standards.coverage import determine
from standards.profile import Rate
from standards.site import area_conflicts
from standards.submittals import complete_without_plan, required_items
from tests.standards.law import LAW, site


@pytest.mark.parametrize(
    ("project", "coverage", "section"),
    [
        (site(0.99, 0.6), "none", "A(1)"),
        (site(1, 0.6), "full", "A(1)"),
        (site(0.4, 0.3, designated_by_town=True), "full", "A(3)"),
        (site(10, 5, state_agency=True), "none", "C"),
        (site(10, 5, state_agency=True, designated_by_town=True), "none", "C"),
        (site(20, 2, activity="agricultural"), "none", "A(2)(b)"),
        (site(20, 0.5, 0.1, activity="agricultural"), "none", "A(2)(b)"),
        (site(20, 2, activity="agricultural", designated_by_town=True), "full", "A(3)"),
        (site(3, 0, underground_utility_only=True), "none", "A(2)(c)"),
        (site(4.9, 3, routine_maintenance=True), "none", "A(2)(d)"),
        (site(5, 3, routine_maintenance=True), "full", "A(1)"),
        (site(8, 0.9, 0.7), "protective_areas_only", "A(2)(a)"),
        (site(8, 0.9, 0.8), "full", "A(1)"),
        (site(3, 0.9, 0.3), "full", "A(1)"),  # 0.3 / 3 is under 10% in floating point.
        (site(20, 1, 0.5), "full", "A(1)"),
        (site(0.3, 0.1, 0, common_plan_ac=Fraction(1)), "full", "A(1)"),
        (site(0.3, 0.1, common_plan_ac=Fraction("0.9")), "none", "A(1)"),
    ],
)
def test_section_266_4_decides_whether_a_permit_is_needed(project, coverage, section):
    found = determine(project, LAW)
    assert (found.coverage, found.section) == (coverage, f"§ 266-4{section}")


def parts(project, *, plat=False, structural=True):
    items = required_items(project, LAW, grading_on_plat=plat, structural_practices=structural)
    return {item.part for item in items}


@pytest.mark.parametrize("activity", ["nonresidential", "multifamily", "subdivision"])
def test_table_1_asks_larger_projects_for_a_plan_grading_and_an_agreement(activity):
    assert parts(site(2, 1, activity=activity)) == {"plan", "grading_plan", "maintenance_agreement"}


def test_a_house_files_only_a_grading_plan_and_not_even_that_if_the_plat_has_one():
    house = site(1.5, 0.3, activity="one_two_family")
    assert parts(house) == {"grading_plan"}
    assert parts(house, plat=True) == set()
    assert complete_without_plan(house, LAW)


def test_a_small_lot_in_a_common_plan_is_not_flagged_for_a_plan():
    lot = site(0.3, 0.1, activity="one_two_family", common_plan_ac=Fraction(12))
    assert not complete_without_plan(lot, LAW)


def test_no_agreement_is_needed_without_a_structural_practice():
    assert parts(site(2, 1), structural=False) == {"plan", "grading_plan"}


def test_a_site_that_owes_protective_areas_only_files_a_site_plan():
    assert parts(site(8, 0.9, 0.7)) == {"site_plan"}


def test_a_designated_farm_files_as_nonresidential():
    assert "plan" in parts(site(2, 1, activity="agricultural", designated_by_town=True))


def test_each_line_of_a_fee_is_rounded_half_up():
    rate = Rate(base=500, per_disturbed_acre=Decimal("0.25"), per_impervious_sf=Decimal("0.01"))
    fee = fees.compute(site(2.5, 0.5), rate)
    assert [str(line.amount) for line in fee.lines] == ["500.00", "0.63", "217.80"]
    assert fee.total == Decimal("718.43")


def test_a_part_larger_than_its_whole_is_named():
    areas = {"site_ac": 2, "disturbed_ac": 3, "impervious_ac": 1, "connected_impervious_ac": 2}
    conflicts = area_conflicts(areas | {"common_plan_ac": 1})
    assert set(conflicts) == {"disturbed_ac", "connected_impervious_ac", "common_plan_ac"}
    assert "(3 acres) cannot be larger than the whole site (2 acres)" in conflicts["disturbed_ac"]
