from datetime import date
from decimal import Decimal

import pytest
from django.core.exceptions import ValidationError
from hypothesis import given
from hypothesis import strategies as st

from casework.fields import AreaField, DateField, MoneyField
from casework.parcels import numbers
from tests.standards.law import LAW


@pytest.mark.parametrize(
    "typed",
    [
        *("3/5/27", "03/05/2027", " 3-5-27 ", "3.5.2027", "2027-03-05", "5-Mar-27"),
        *("March 5, 2027", "Mar. 5th, 2027", "5 March 2027", "Friday, March 5, 2027"),
    ],
)
def test_dates_are_read_month_first(typed):
    assert DateField().clean(typed) == date(2027, 3, 5)


@pytest.mark.parametrize("typed", ["13/5/27", "2/30/27", "3/5", "3/5/227", "3/5/0226", "soon"])
def test_an_impossible_or_partial_date_is_refused(typed):
    with pytest.raises(ValidationError):
        DateField().clean(typed)


@pytest.mark.parametrize("typed", ["1200", "1,200", "$1,200.00", " $ 1200. "])
def test_money_is_read_as_people_type_it(typed):
    assert MoneyField().clean(typed) == 1200


@pytest.mark.parametrize("typed", ["1,20", "1.200,00", "12.345", "-5", "1e3", "NaN", "$", "0,500"])
def test_money_is_never_guessed(typed):
    with pytest.raises(ValidationError):
        MoneyField().clean(typed)


@pytest.mark.parametrize(
    "typed",
    [".5", "0.5 ac", "0.50 Acres", "21,780 sq ft", "21780sf", "21,780 sq. ft.", "21780 ft²"],
)
def test_areas_are_acres_unless_square_feet_are_named(typed):
    assert AreaField().clean(typed) == 21_780


@pytest.mark.parametrize(("typed", "why"), [("21,780", "add “sq ft"), ("2 ha", "Enter acres")])
def test_an_area_in_doubt_is_refused_with_the_fix(typed, why):
    with pytest.raises(ValidationError, match=why):
        AreaField().clean(typed)


@given(st.decimals(0, 400_000_000, places=4))
def test_an_area_shown_and_saved_again_is_unchanged(area_sf):
    assert AreaField().clean(AreaField().prepare_value(Decimal(area_sf))) == area_sf


@given(st.text("0123456789,.-/$ acresqft\n\x00²٣", max_size=40) | st.text(max_size=12))
def test_any_text_gets_a_value_or_a_message(typed):
    for field, kind in [(AreaField(), Decimal), (MoneyField(), Decimal), (DateField(), date)]:
        try:
            answer = field.clean(typed)
        except ValidationError as error:
            answer = error
        assert isinstance(answer, kind | ValidationError)


@pytest.mark.parametrize(
    "typed",
    [
        "59024000001, 59024000002",
        "59024-000001\n59024 000002\n",
        "59024000001 59024000002 59024000001",
        "#59024000001 and #59024000002",
    ],
)
def test_parcel_lists_are_read_as_people_type_them(typed):
    assert numbers.split(typed, LAW) == ["59024000001", "59024000002"]
