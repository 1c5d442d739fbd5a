import csv
import random
from collections import Counter
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal
from io import StringIO

import pytest
from django.core.management import call_command
from django.urls import reverse

from casework.refusals import Refused
from permits.guarantees import register
from permits.guarantees.account import Account
from permits.guarantees.actions import correcting, posting, releasing
from permits.guarantees.models import Line
from standards.guarantee import Part, pro_rata
from tests.pages import post_act, text
from tests.permits.guarantees import steps
from tests.permits.guarantees.steps import BOND, CASH, CREDIT, amounts, held
from tests.races import at_once


def release(permit, director, amount):
    return releasing.release_for_stage(permit, director, stage="Graded", amount=Decimal(amount))


def strike(permit, user, movement):
    return correcting.strike(permit, user, movement=movement, reason="Entered in error.")


def total_on(day):
    return sum(holding.held.total for holding in register.held_on(day))


def test_share_of_a_stage_is_rounded_half_up():
    assert pro_rata(Decimal("100.10"), Decimal(25)) == Decimal("25.03")


def test_struck_draw_restores_the_balance_and_the_cost_and_voids_its_letter(
    bonded, on, clerk, director, as_user
):
    steps.notice(bonded, director)
    work = steps.work(bonded, director)
    steps.draw(bonded, director, work)
    wrong = bonded.movements.last()
    on("2027-03-10")
    with pytest.raises(Refused, match="Only the Director"):
        strike(bonded, clerk, wrong)
    typed = {"movement": wrong.pk, "reason": "Wrong permit."}
    post_act(as_user(director), bonded, "guarantee-strike", typed)
    letter = bonded.movements.last().letter
    assert letter.canceled_on == letter.decision.voided_on == date(2027, 3, 10)
    assert (work.unrecovered, total_on(date(2027, 3, 1))) == (1_500, 52_400)
    with pytest.raises(Refused, match="already been struck"):
        strike(bonded, director, wrong)


def test_correction_cannot_overdraw_a_past_day(bonded, on, clerk, director):
    on("2027-03-05")
    release(bonded, director, 20_000)
    on("2027-03-10")
    steps.post(bonded, clerk, BOND, 30_000)
    with pytest.raises(Refused, match=r"-\$20,000.00 on Friday, March 5, 2027"):
        strike(bonded, clerk, bonded.movements.first())
    assert held(bonded) == amounts(60_000, 2_400)


def test_balance_does_not_return_to_an_instrument_that_was_handed_back(bonded, clerk, director):
    release(bonded, director, 20_000)
    old = bonded.instruments.get()
    posting.replace(bonded, clerk, instrument=old, paper=CREDIT, **steps.arrived(clerk))
    _, released, replaced = bonded.movements.all()
    with pytest.raises(Refused, match="has since been replaced"):
        strike(bonded, director, released)
    strike(bonded, director, replaced)
    strike(bonded, director, released)
    assert Account.of(bonded).held_in(old) == amounts(50_000, 2_400)
    assert bonded.deadlines.open().get(kind="guarantee_expiry").due_on == BOND.expires_on


def test_requests_at_once_cannot_take_a_balance_below_zero(transactional_db, bonded, director):
    steps.notice(bonded, director)
    work = steps.work(bonded, director, 30_000)
    one, two, three = (bonded.reread() for _ in range(3))
    results = at_once(
        lambda: release(one, director, 30_000),
        lambda: release(two, director, 30_000),
        lambda: steps.draw(three, director, work, amount=Decimal(30_000)),
    )
    assert Counter(type(result).__name__ for result in results) == {"Outcome": 1, "Refused": 2}
    assert held(bonded) == amounts(20_000, 2_400)


def test_draws_at_once_recover_a_cost_only_once(transactional_db, bonded, director):
    steps.notice(bonded, director)
    work, one, two = steps.work(bonded, director), bonded.reread(), bonded.reread()
    at_once(lambda: steps.draw(one, director, work), lambda: steps.draw(two, director, work))
    assert (work.recovered, held(bonded)) == (1_500, amounts(48_500, 2_400))


@pytest.mark.parametrize("seed", range(2))
def test_no_order_of_acts_breaks_the_ledger(seed, bonded, on, clerk, director):
    """The expected total is kept apart from the code: each act's effect, by its true date."""
    dice, today, done = random.Random(seed), date(2027, 3, 1), Counter()
    effects = {bonded.movements.get().pk: (today, Decimal(52_400))}
    steps.notice(bonded, director)
    work, scan = steps.work(bonded, director, 70_000), steps.arrived(clerk)["uploads"]

    for turn in range(45):
        on(today := today + timedelta(dice.choice([0, 0, 3, 20])))
        earlier = max(today - timedelta(dice.choice([0, 0, 10])), date(2027, 3, 1))
        amount, part = Decimal(dice.randrange(1, 3_000_000)) / 100, dice.choice(list(Part))
        paper = dice.choice([CASH, BOND, replace(CREDIT, number=f"LC-{turn}")])
        arrival = {"paper": paper, "received_on": earlier, "uploads": scan}
        instrument = dice.choice(list(bonded.instruments.all()))
        movement = dice.choice(list(bonded.movements.all())[-4:])
        name = dice.choice(["post", "stage", "handover", "draw", "replace", "strike"])
        try:
            if name == "post":
                posting.post(bonded, clerk, amounts=amounts(amount, amount), **arrival)
            elif name == "stage":
                release(bonded, director, amount)
            elif name == "handover":
                releasing.release_on_handover(bonded, director, amount=amount, kept_because="Wait.")
            elif name == "draw":
                steps.draw(bonded, director, work, part, amount=amount)
            elif name == "replace":
                posting.replace(bonded, clerk, instrument=instrument, **arrival)
            else:
                strike(bonded, director, movement)
        except Refused:
            done["refused"] += 1
        else:
            done[name] += 1
            if name == "strike":
                del effects[movement.pk]
            else:
                deposits = {"post": (earlier, 2 * amount), "replace": (earlier, 0)}
                effects[bonded.movements.latest("pk").pk] = deposits.get(name, (today, -amount))
        check_ledger(bonded, work, effects.values())

    assert len(done) >= 6
    for day in {day for day, _ in effects.values()}:
        assert total_on(day) == sum(change for dated, change in effects.values() if dated <= day)


def check_ledger(permit, work, effects):
    columns = ("instrument", "entry__purpose", "entry__date", "entry__amount_cents")
    rows = list(Line.objects.values_list(*columns))
    assert len(rows) == permit.ledger.count()
    for *pocket, day, _ in rows:
        assert sum(cents for *p, dated, cents in rows if p == pocket and dated <= day) >= 0
    account = Account.of(permit)
    assert account.held.total == sum(change for _, change in effects)
    assert account.posted == account.held + account.released + account.drawn
    assert account.drawn.total == work.recovered <= work.total
    watched = permit.deadlines.outstanding().filter(kind="guarantee_expiry")
    expiring = [h.instrument.pk for h in account.holdings if h.expires_on]
    assert Counter(watched.values_list("instrument", flat=True)) == Counter(expiring)


def test_register_shows_what_was_held_and_what_had_expired_on_any_day(
    bonded, on, clerk, director, applicant, as_user
):
    on("2027-06-01")
    release(bonded, director, 20_000)
    on("2028-03-10")
    terms = {"instrument": bonded.instruments.get(), **steps.arrived(clerk)}
    posting.renew(bonded, clerk, expires_on=date(2029, 3, 1), **terms)
    client, url = as_user(clerk), reverse("guarantee_register")
    for day, expected in {
        "2/28/2027": "held no guarantee",
        "5/31/2027": "All that is held $50,000.00 $2,400.00 $52,400.00",
        "6/1/2027": "All that is held $30,000.00 $2,400.00 $32,400.00",
        "3/9/2028": "$32,400.00 had expired",
        "3/11/2028": "That day has not come yet",
        "soon": "Enter a real date",
    }.items():
        assert expected in text(client.get(url, {"as_of": day}))
    assert "had expired" not in text(client.get(url))
    assert as_user(applicant).get(url).status_code == 403


def test_registers_csv_keeps_text_from_running_as_a_formula(waiting, clerk, as_user):
    steps.post(waiting, clerk, replace(BOND, issuer="=1+1"), 50_000)
    response = as_user(clerk).get(reverse("guarantee_register"), {"format": "csv"})
    (row,) = csv.DictReader(StringIO(response.content.decode("utf-8-sig")))
    assert (row["issuer"], row["maintenance"], row["total"]) == ("'=1+1", "0.00", "50000.00")


def test_export_shows_releases_and_draws_as_negative(bonded, director):
    release(bonded, director, 20_000)
    steps.notice(bonded, director)
    steps.draw(bonded, director, steps.work(bonded, director))
    call_command("export_records", "ledger", stdout=(written := StringIO()))
    rows = csv.DictReader(StringIO(written.getvalue()))
    assert [(row["kind"], row["amount"]) for row in rows if row["account"] == "guarantee"] == [
        ("posting", "50000.00"),
        ("posting", "2400.00"),
        ("release", "-20000.00"),
        ("draw", "-1500.00"),
    ]
