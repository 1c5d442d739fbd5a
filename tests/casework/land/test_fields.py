import pytest
from django.core.exceptions import ValidationError

from casework.land.fields import ParcelField, ParcelsField, on_record, refuse_retired
from casework.parcels import numbers
from casework.parcels.models import Parcel
from casework.refusals import Refused
from tests.casework.land.plats import FARM, lot, lots, renumber, typed

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("59024351001 to 59024351030", lots(1, 30)),
        ("59024-351001 THROUGH 59024-351003", lots(1, 3)),
        ("59024351001-59024351003", lots(1, 3)),
        ("59024-351001 \u2013 59024-351003", lots(1, 3)),
        ("59024351001\t59024351002\r\n59024351002; 59024 351 003", lots(1, 3)),
        ("59024351009 59024351001 to 59024351003 and 59024351007", [lot(9), *lots(1, 3), lot(7)]),
    ],
)
def test_lists_and_ranges_are_read_as_people_paste_them(text, expected):
    assert [parcel.number for parcel in ParcelsField().clean(text)] == expected
    assert not Parcel.objects.exists()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("59024351030 to 59024351001", "runs backward"),
        ("59024351001 to 30", "Write both numbers out in full"),
        ("59024351001 to", "a number at each end"),
        ("59024351001 to 59024951001", "more than 500"),
        ("59024351001 to 59024351400, 59024352001 to 59024352400", "more than 500"),
        ("5902435100", "59024 and six more digits"),
        ("9" * 5000, "comma or a new line"),
        (", ;", "Enter a parcel number"),
    ],
)
def test_a_doubtful_list_is_refused_with_its_cause(text, cause):
    with pytest.raises(ValidationError, match=cause):
        ParcelsField().clean(text)


def test_a_list_is_shown_in_a_form_that_reads_back_the_same():
    listed = [*lots(1, 30), *lots(40, 41), lot(999)]
    shown = ParcelsField().prepare_value(typed(listed))
    assert shown == "59024351001 to 59024351030, 59024351040, 59024351041, 59024351999"
    assert [parcel.number for parcel in ParcelsField().clean(shown)] == listed
    assert numbers.runs(["A8", "A9", "A10"]) == ["A10", "A8", "A9"]


def test_a_number_of_another_shape_is_taken_once_it_is_on_record():
    odd = Parcel.objects.create(number="59281A1")
    assert ParcelField().clean("59281-a1") == odd
    assert ParcelField(required=False).clean("") is None
    with pytest.raises(ValidationError, match="only one"):
        ParcelField().clean("59024351001, 59024351002")
    with pytest.raises(ValidationError, match="Not on record: 59024351001"):
        ParcelField(known_only=True).clean("59024351001")


def test_a_retired_number_is_refused_with_the_numbers_now_in_force(on, clerk):
    renumber(clerk, [FARM], lots(1, 2))
    renumber(clerk, [lot(2)], lots(3, 5))
    said = "retired on Mar 1, 2027. That land is now 59024351001 and 59024351003 to 59024351005"
    with pytest.raises(ValidationError, match=said):
        ParcelsField().clean(FARM)
    with pytest.raises(ValidationError, match=said):
        refuse_retired([lot(1), FARM])
    with pytest.raises(Refused, match=said):
        on_record(typed([FARM]))
