"""§ 266-28. The office is closed on weekends, May 31, July 5 and November 25, 2027."""

from datetime import date, time

import pytest

from casework.acts import settle
from casework.refusals import Refused
from idde.spills import duties, following, opening
from tests.idde.spills.steps import WHEY, recorded, word


def status(spill, which):
    settle(spill)
    return getattr(spill.reread(), f"{which}_deadline").status


@pytest.mark.parametrize(
    ("known", "last_day", "day_after"),
    [
        ("2027-03-02", "2027-03-03", "2027-03-04"),
        ("2027-03-05", "2027-03-08", "2027-03-09"),  # A Friday.
        ("2027-03-06", "2027-03-08", "2027-03-09"),  # A Saturday.
        ("2027-05-28", "2027-06-01", "2027-06-02"),  # The Friday before Memorial Day.
        ("2028-02-28", "2028-02-29", "2028-03-01"),
    ],
)
def test_a_spill_is_reported_by_the_next_business_day(on, clerk, known, last_day, day_after):
    on(f"{known} 23:30")
    prompt, tardy = (recorded(clerk, learned_at=time(23, 15)) for _ in range(2))
    assert prompt.notice_deadline.due_on == date.fromisoformat(last_day)

    on(f"{last_day} 23:59")
    following.record_notice(prompt, clerk, word=word("fax", last_day, time(23, 58)))
    assert (status(prompt, "notice"), duties.shortfalls(prompt.reread())) == ("met", [])
    assert status(tardy, "notice") == "open"

    on(f"{day_after} 00:01")
    assert status(tardy, "notice") == "lapsed"
    following.record_notice(tardy, clerk, word=word("fax", day_after))
    assert duties.shortfalls(tardy.reread()) == ["The Town was told late"]
    assert not tardy.deadlines.outstanding()


@pytest.mark.parametrize(
    ("method", "told", "last_day", "day_after"),
    [
        ("telephone", "2027-03-04", "2027-03-09", "2027-03-10"),  # Fri, Mon, Tue.
        ("in_person", "2027-07-01", "2027-07-07", "2027-07-08"),  # Fri, Tue, Wed.
        ("telephone", "2027-11-24", "2027-11-30", "2027-12-01"),  # Fri, Mon, Tue.
        ("telephone", "2028-02-25", "2028-03-01", "2028-03-02"),  # Mon, the 29th, Wed.
    ],
)
def test_the_confirmation_is_mailed_within_three_business_days(
    on, clerk, method, told, last_day, day_after
):
    on(f"{told} 22:45")
    prompt, tardy = (recorded(clerk, word(method, told, time(22, 30))) for _ in range(2))
    on(f"{last_day} 23:59")
    assert status(prompt, "confirmation") == "open"
    on(f"{day_after} 00:01")
    assert status(prompt, "confirmation") == "lapsed"

    arrived = date.fromisoformat(day_after)
    for spill, mailed_on in ((prompt, date.fromisoformat(last_day)), (tardy, arrived)):
        following.record_confirmation(spill, clerk, mailed_on=mailed_on, received_on=arrived)
    assert (status(prompt, "confirmation"), duties.shortfalls(prompt.reread())) == ("met", [])
    assert duties.shortfalls(tardy.reread()) == ["The written confirmation was mailed late"]


@pytest.mark.parametrize("method", ["web", "email"])
def test_a_web_report_or_an_email_is_not_notice(on, clerk, method):
    spill = recorded(clerk, word(method, "2027-03-01"))
    assert (spill.notice_deadline.status, spill.confirmation_deadline) == ("open", None)
    on("2027-03-02")
    following.record_notice(spill, clerk, word=word("telephone", "2027-03-02"))
    assert spill.reread().confirmation_deadline.due_on == date(2027, 3, 5)


def test_only_a_fax_that_came_first_needs_no_confirmation(on, clerk):
    fax, call = word("fax", "2027-03-01", time(9)), word("telephone", "2027-03-01", time(9, 30))
    assert recorded(clerk, call, fax).confirmation_deadline is None
    earlier_call = word("telephone", "2027-03-01", time(8))
    assert recorded(clerk, fax, earlier_call).confirmation_deadline.due_on == date(2027, 3, 4)


def test_a_hazardous_release_goes_to_dispatch_and_has_no_next_business_day(on, clerk):
    on("2027-03-14 09:00")  # The clocks went forward at 2.
    spill = recorded(clerk, hazardous=True, known="2027-03-13", learned_at=time(23, 50))
    assert spill.notice_deadline is None
    assert duties.shortfalls(spill) == ["No call to emergency dispatch is on record"]
    following.record_notice(spill, clerk, word=word("dispatch", "2027-03-14", time(3, 10)))
    spill = spill.reread()
    assert spill.dispatch_call.delay_in_words == "2 hours 20 minutes"
    assert spill.confirmation_deadline is None


@pytest.mark.parametrize(
    ("day", "at", "delay"),
    [
        ("2027-02-26", time(8, 15), None),
        ("2027-02-26", time(8, 16), "16 minutes"),
        ("2027-02-26", None, None),
        ("2027-02-27", None, "on the day"),
    ],
)
def test_a_slow_call_to_dispatch_is_pointed_out(on, clerk, day, at, delay):
    call = word("dispatch", day, at)
    spill = recorded(clerk, call, hazardous=True, known="2027-02-26", learned_at=time(8))
    slow = [f"Emergency dispatch was called {delay} after it was known"]
    assert duties.shortfalls(spill) == (slow if delay else [])


@pytest.mark.parametrize(
    ("known", "last_day", "day_after"),
    [("2027-03-01", "2030-03-01", "2030-03-02"), ("2028-02-29", "2031-02-28", "2031-03-01")],
)
def test_a_business_keeps_its_record_for_three_years(on, reviewer, known, last_day, day_after):
    on(f"{known} 23:30")
    spill, last = recorded(reviewer), date.fromisoformat(last_day)
    following.send_duties(spill, reviewer)
    assert f"{last:%B} {last.day}, {last.year}</strong> (§ 266-28C)" in spill.notices.get().html
    on(day_after)
    following.check_record(spill, reviewer, seen=False, on=last)
    assert "The on-site record was not produced" in duties.shortfalls(spill.reread())
    with pytest.raises(Refused, match="kept only through"):
        following.check_record(spill, reviewer, seen=False, on=date.fromisoformat(day_after))


def test_a_household_keeps_no_record(on, reviewer):
    spill = recorded(reviewer, from_business=False)
    following.send_duties(spill, reviewer)
    assert "§ 266-28C" not in spill.notices.get().html
    assert not following.check_record.when(spill)


def test_corrections_count_the_deadlines_again(on, clerk):
    on("2027-03-04")
    spill = recorded(clerk, word("telephone", "2027-03-03"), known="2027-03-01")
    assert spill.notice_was_late
    following.send_duties(spill, clerk)

    right = WHEY | {"learned_on": date(2027, 3, 2), "reason": "Misheard."}
    assert "send another" in opening.correct(spill, clerk, **right).warnings[0]
    assert status(spill, "notice") == "met"

    following.strike(spill, clerk, entry=following.entries(spill)[0].key, reason="Wrong day.")
    assert (status(spill, "notice"), spill.reread().confirmation_deadline) == ("lapsed", None)
    following.record_notice(spill, clerk, word=word("telephone", "2027-03-02"))
    assert [d.due_on for d in spill.deadlines.outstanding()] == [date(2027, 3, 5)]

    opening.correct(spill, clerk, **right | {"hazardous": True})
    assert spill.reread().notice_deadline is None
    with pytest.raises(Refused, match="before it was known"):
        opening.correct(spill, clerk, **right | {"learned_on": date(2027, 3, 3)})


@pytest.mark.parametrize(
    ("told", "problem"),
    [
        (word("fax", "2027-03-02"), "in the future"),
        (word("fax", "2027-03-01", time(23, 45)), "has not come yet"),
        (word("fax", "2027-03-01", time(7)), "before it was known"),
    ],
)
def test_an_impossible_notice_is_refused_though_it_is_tomorrow_in_utc(on, clerk, told, problem):
    on("2027-03-01 23:30")
    with pytest.raises(Refused, match=problem):
        recorded(clerk, told, learned_at=time(8))


def test_closing_ends_the_deadlines_and_reopening_restores_them(on, reviewer):
    spill = recorded(reviewer, word("telephone", "2027-03-01"))
    with pytest.raises(Refused, match="No cleanup"):
        following.close(spill, reviewer)
    assert following.close(spill, reviewer, reason="It was rainwater.").warnings
    assert not spill.deadlines.outstanding()
    on("2027-03-05")
    following.reopen(spill, reviewer, reason="It was not.")
    assert status(spill, "confirmation") == "lapsed"
