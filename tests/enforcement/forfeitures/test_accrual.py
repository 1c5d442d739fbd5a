from datetime import date, timedelta
from decimal import Decimal

import pytest
from django.db.models import Sum
from django.urls import reverse

from casework.cases.chores import Desk
from casework.cases.models import Case
from casework.cases.succession import Successor
from casework.ledger.models import Purpose
from casework.records.contents import chapter_of
from casework.refusals import Refused
from enforcement.forfeitures import accrual, actions, chores
from enforcement.forfeitures.models import Judgment
from enforcement.forfeitures.statement import Statement
from enforcement.violations import ending
from tests import builders
from tests.enforcement.appeals.steps import appealed, decide
from tests.enforcement.violations.steps import cited, ended, opened
from tests.pages import carried, post_act, text
from tests.races import at_once


def march(day):
    return date(2027, 3, day)


def rate(violation, director, daily=500):
    actions.set_rate(violation, director, daily=Decimal(daily), reason="A first offense.")
    return violation


def accrued(violation):
    standing = violation.ledger.standing().filter(purpose=Purpose.EXPOSURE)
    return sorted(standing.values_list("date", flat=True))


def exposure(violation):
    return violation.ledger.balance(Purpose.EXPOSURE)


def listed(find, user, today):
    return [chore.text for chore in find(Desk(user, today, user.powers(), Case.objects.all()))]


def test_march_1_to_10_is_ten_offenses_and_then_stops_growing(on, director, as_user):
    violation = cited(director)
    assert listed(chores.to_do, director, march(1)) == ["Pick the daily forfeiture rate"]
    on("2027-03-10")
    ended(violation, director, march(10))
    on("2027-03-20")
    staff, url = as_user(director), reverse("forfeiture_statement", args=[violation.uuid])
    said = "10 offenses, for which a court could impose $5,000.00 to $10,000.00"
    assert said in text(staff.get(url))
    for outside in ("499.99", "1,000.01"):
        page = post_act(staff, violation, "forfeiture-rate", {"daily": outside, "reason": "Harm."})
        assert "must be from $500.00 to $1,000.00 a day" in text(page)
    post_act(staff, violation, "forfeiture-rate", {"daily": "$1,000", "reason": "Harm."})
    again = staff.get(reverse("forfeiture-rate", args=[violation.uuid]))
    assert "The rate is now $1,000.00 a day" in text(again)
    shown = staff.get(url)
    preview = staff.post(shown.context["send_url"], carried(shown))
    assert "This is not a bill." in text(preview)
    assert not violation.notices.filter(kind="forfeiture_statement").exists()

    on("2027-06-01")
    builders.run_timers()
    assert accrued(violation) == [march(day) for day in range(1, 11)]
    assert exposure(violation) == 10_000
    assert violation.ledger.balances() == {}
    post_act(as_user(director), violation, "forfeiture-send")
    [part] = [p for p in chapter_of(violation).parts if p.title.startswith("Statement")]
    for html in (violation.notices.last().html, part.html):
        assert "This is not a bill." in html
        assert ">Note<" not in html
        assert html.count("$1,000.00</td>") == 10


@pytest.mark.parametrize("change", [date(2027, 3, 14), date(2027, 11, 7)])
def test_each_day_accrues_once_across_a_change_of_the_clocks(on, director, change):
    days = [change + timedelta(days=n) for n in (-1, 0, 1)]
    on(days[0])
    violation = rate(opened(director), director)
    for count, day in enumerate(days, start=1):
        for hour in ("00:00", "01:30", "03:00", "19:30", "23:59"):
            on(f"{day} {hour}")
            builders.run_timers()
            assert accrued(violation) == days[:count]
    assert violation.ledger.count() == 3


def test_years_are_caught_up_in_bulk(on, director, django_assert_max_num_queries):
    violation = rate(opened(director), director)
    lines = violation.history.count()
    on("2030-03-01")
    with django_assert_max_num_queries(30):
        assert accrual.accrue(violation) == 1096
    assert (accrual.accrue(violation), list(accrual.behind())) == (0, [])
    assert (exposure(violation), violation.history.count()) == (1097 * 500, lines)
    assert listed(chores.waiting, director, date(2030, 3, 1)) == [
        "Possible forfeiture accruing at $500.00 a day: day 1,097"
    ]


def test_days_accrued_by_a_fast_clock_are_taken_back(on, director):
    violation = rate(opened(director), director)
    for day, total in (("2027-03-09", 4_500), ("2027-03-02", 1_000)):
        on(day)
        builders.run_timers()
        assert exposure(violation) == total


def test_workers_at_once_accrue_each_day_once(transactional_db, on, director):
    violation = rate(opened(director), director)
    on("2027-03-10")
    assert sorted(at_once(*[lambda: accrual.accrue(violation)] * 3)) == [0, 0, 9]
    assert violation.ledger.count() == 10


def test_corrections_only_add_entries(on, director, clerk, neighbor):
    on("2027-03-10")
    violation = rate(cited(director, began_on=march(5)), director)
    kept = list(violation.ledger.values())

    def days(first, last):
        ending.set_days(violation, director, began_on=first, ended_on=last, reason="Photos.")
        return exposure(violation)

    assert exposure(violation) == 3_000
    assert days(march(1), None) == 5_000
    assert days(march(1), march(7)) == 3_500
    assert exposure(rate(violation, director, "750.50")) == Decimal("5253.50")
    assert days(march(3), None) == Decimal("6004.00")
    assert accrued(violation) == [march(day) for day in range(3, 11)]

    on("2027-03-12")
    appeal = appealed(violation.decisions.get(), neighbor)
    on("2027-03-14")
    decide(appeal, clerk, "affirm")
    on("2027-03-16")
    builders.run_timers()
    marked = [o.day for o in Statement(violation, march(16)).offenses if o.under_appeal]
    assert (marked, len(accrued(violation))) == ([march(12), march(13), march(14)], 14)

    ending.dismiss(violation, director, reason="It was exempt.")
    on("2027-03-17")
    builders.run_timers()
    assert (exposure(violation), accrued(violation)) == (0, [])
    assert list(violation.ledger.values())[: len(kept)] == kept


def test_a_judgment_fixes_its_days_and_is_paid(on, director, clerk, applicant, as_user):
    theirs = Successor(applicant.name, "9 Gravel Way", email=applicant.email, takes_email=True)
    violation = rate(cited(director, successor=theirs), director)
    on("2027-03-15")
    entry = {
        "kind": "judgment",
        "entered_on": "3/12/2027",
        "court": "Example Municipal Court",
        "first_day": "3/1/2027",
        "last_day": "3/10/2027",
        "forfeiture": "6,000",
        "prosecution": "250.25",
        "pay_by": "3/14/2027",
    }
    desk = as_user(clerk)
    for wrong, why in (
        ({"court": ""}, "Name the court"),
        ({"first_day": "2/28/2027"}, "correct its dates first"),
        ({"last_day": "3/13/2027"}, "cannot cover days after its own"),
        ({"first_day": "3/11/2027"}, "comes before the first"),
    ):
        assert why in text(post_act(desk, violation, "forfeiture-judgment", entry | wrong))
    post_act(desk, violation, "forfeiture-judgment", entry)
    assert "was due on <strong>Sunday, March 14" in violation.notices.last().html
    assert "already covers" in text(post_act(desk, violation, "forfeiture-judgment", entry))
    assert accrued(violation) == [march(day) for day in range(11, 16)]
    account = violation.ledger.filter(account="forfeiture").aggregate(sum=Sum("amount_cents"))
    assert account["sum"] == 2_500_00 + 6_000_00 + 250_25
    assert "$6,250.25 is owed" in text(as_user(applicant).get(violation.get_absolute_url()))
    days = text(desk.get(reverse("forfeiture_statement", args=[violation.uuid])))
    assert days.count("Sum fixed") == 10
    assert "was to be paid by" in listed(chores.to_do, director, march(15))[0]
    for purpose in (Purpose.FORFEITURE, Purpose.PROSECUTION):
        builders.pay(violation, clerk, purpose=purpose)
    assert listed(chores.to_do, director, march(15)) == []

    judgment = violation.judgments.get()
    struck = {"judgment": judgment.pk, "reason": "Set aside."}
    post_act(as_user(director), violation, "forfeiture-strike", struck)
    assert (exposure(violation), violation.ledger.balance(Purpose.FORFEITURE)) == (7_500, -6_000)
    with pytest.raises(Refused):
        actions.strike_judgment(violation, director, judgment=judgment, reason="Again.")
    outcome = actions.record_judgment(
        violation,
        director,
        kind=Judgment.Kind.SETTLEMENT,
        entered_on=march(15),
        first_day=march(1),
        last_day=march(15),
        forfeiture=Decimal(6_000),
    )
    assert "$7,500.00 to $15,000.00" in outcome.warnings[0]
    assert (exposure(violation), violation.ledger.balance(Purpose.FORFEITURE)) == (0, 0)
