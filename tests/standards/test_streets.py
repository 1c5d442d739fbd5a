import pytest

from standards.streets import Street, streets_in


@pytest.mark.parametrize(
    ("address", "streets"),
    [
        ("ditch across from N6120 Rinse Rd.", {Street("rinse road", 6120)}),
        ("1512 N. 40th St", {Street("40th street", 1512)}),
        ("Mill Road at Hwy 42", {Street("mill road", None), Street("42", None)}),
        ("W300 County Road J", {Street("j", 300)}),
        ("CTH J by the road", {Street("j", None)}),
        ("behind the school", set()),
    ],
)
def test_streets_are_found_however_they_are_written(address, streets):
    assert streets_in(address) == streets


def test_houses_far_apart_on_one_street_do_not_adjoin():
    house = Street("mill road", 100)
    assert house.adjoins(Street("mill road", 300))
    assert not house.adjoins(Street("mill road", 301))
