from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest

from standards import hearings

# A Wednesday.
HEARING = date(2027, 3, 24)


def march(*days):
    return [date(2027, 3, day) for day in days]


def test_the_last_insertion_is_seven_days_before_and_the_first_a_week_earlier():
    assert hearings.last_days_to_publish(HEARING, 2, 7) == march(10, 17)
    assert hearings.next_insertion_by([], HEARING, 0, 7) is None


@pytest.mark.parametrize(
    ("published", "next_by", "fault"),
    [
        ((), 10, ""),
        ((10,), 17, ""),
        ((3,), 13, ""),
        ((10, 17), None, ""),
        ((3, 10, 22), None, ""),
        ((11, 18), 17, "at least 7 days before"),
        ((9, 11), 17, "consecutive weeks"),
        ((1, 15), 17, "Too few weeks"),
        ((16,), 17, "Too few weeks"),
    ],
)
def test_class_two_notice_is_two_timely_insertions_in_consecutive_weeks(published, next_by, fault):
    rule = (march(*published), HEARING, 2, 7)
    assert hearings.next_insertion_by(*rule) == (next_by and date(2027, 3, next_by))
    found = hearings.publication_fault(*rule)
    assert fault in found
    assert bool(found) == bool(fault)


def test_public_notice_is_24_real_hours_when_the_clocks_go_forward():
    central = ZoneInfo("America/Chicago")
    by = hearings.public_notice_by(datetime(2027, 3, 14, 18, tzinfo=central), 24)
    assert by == datetime(2027, 3, 13, 17, tzinfo=central)


def test_a_quorum_and_a_vote_each_take_more_than_half():
    assert [hearings.has_quorum(n, 5) for n in (2, 3)] == [False, True]
    assert [hearings.has_quorum(n, 6) for n in (3, 4)] == [False, True]
    assert [hearings.carries(*vote) for vote in ((2, 3), (2, 4), (3, 4))] == [True, False, True]
