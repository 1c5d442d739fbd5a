from dataclasses import replace
from datetime import date, timedelta

import pytest
from django.urls import reverse

from casework.notices.models import Email
from casework.refusals import Refused
from casework.timers.sweep import sweep
from permits.guarantees.account import Account
from permits.guarantees.actions import correcting, posting, releasing
from tests import builders
from tests.pages import post_act, text
from tests.permits.guarantees import steps
from tests.permits.guarantees.steps import BOND, amounts


def warned_on(permit):
    return list(permit.notices.filter(kind="guarantee_expiry").values_list("dated", flat=True))


def test_holder_and_staff_are_warned_90_60_and_30_days_ahead(bonded, on, clerk, director):
    days = [date(2027, 12, 2), date(2028, 1, 1), date(2028, 1, 31)]  # 2028 is a leap year.
    for day in days:
        for offset in (-1, 0, 1):
            on(day + timedelta(offset))
            sweep()
    assert warned_on(bonded) == days
    for person in (clerk, director):
        told = Email.objects.filter(to=person.email, subject__contains="guarantee expires in")
        assert [email.subject[-7:] for email in told] == ["90 days", "60 days", "30 days"]


def test_expired_instrument_with_a_balance_is_urgent_until_it_is_renewed(
    bonded, on, clerk, as_user
):
    on("2028-03-01")
    assert steps.chores(clerk) == []
    on("2028-03-02")
    client = as_user(clerk)
    assert "$52,400.00 had expired" in text(client.get(reverse("guarantee_register")))
    assert [chore.urgent for chore in steps.chores(clerk)] == [True]
    assert "expired on Wednesday, March 1, 2028" in steps.last_letter(bonded)

    typed = {"instrument": bonded.instruments.get().pk, "received_on": "3/2/2028"}
    renewal = {"expires_on": "3/1/2029", "uploads": builders.pdf_file()}
    post_act(client, bonded, "guarantee-renew", typed | renewal)
    assert steps.chores(clerk) == []
    assert bonded.instruments.get().expiry.remind_on == date(2028, 12, 1)


def test_renewal_must_move_the_date_forward(bonded, clerk):
    terms = {"instrument": bonded.instruments.get(), **steps.arrived(clerk)}
    with pytest.raises(Refused, match="already good through"):
        posting.renew(bonded, clerk, expires_on=date(2028, 3, 1), **terms)


def test_replacement_takes_over_the_balance_and_the_warnings(bonded, on, clerk, director, as_user):
    releasing.release_for_stage(bonded, director, stage="Graded", percent=40)
    old = bonded.instruments.get()
    typed = {
        "instrument": old.pk,
        "kind": "letter_of_credit",
        "issuer": "Sample Bank",
        "number": "LC-7",
        "expires_on": "3/1/2029",
        "received_on": "3/1/2027",
        "uploads": builders.pdf_file(),
    }
    post_act(as_user(clerk), bonded, "guarantee-replace", typed)
    account = Account.of(bonded)
    (holding,) = account.holdings
    assert (holding.instrument.number, holding.held) == ("LC-7", amounts(30_000, 2_400))
    assert (account.posted, account.released) == (amounts(50_000, 2_400), amounts(20_000))
    on("2028-03-02")
    sweep()
    assert warned_on(bonded) == []


def test_fully_released_instrument_gets_no_more_warnings(bonded, on, director):
    steps.file_as_builts(bonded)
    releasing.release_on_as_builts(bonded, director)
    on("2027-12-02")
    sweep()
    assert "It secures $2,400.00 for maintenance" in steps.last_letter(bonded)
    releasing.release_on_handover(bonded, director)
    for day in ("2028-01-01", "2028-03-02"):
        on(day)
        sweep()
    assert (warned_on(bonded), steps.chores(director)) == ([date(2027, 12, 2)], [])


def test_renewal_takes_an_unmailed_warning_out_of_the_clerks_pile(bonded, on, clerk):
    permit = steps.change(bonded, by_mail=True)
    on("2027-12-02")
    sweep()
    unmailed = permit.notices.to_mail().filter(kind="guarantee_expiry")
    assert unmailed.exists()
    terms = {"instrument": permit.instruments.get(), **steps.arrived(clerk)}
    posting.renew(permit, clerk, expires_on=date(2029, 3, 1), **terms)
    assert not unmailed.exists()


def test_mistyped_expiry_is_corrected_with_a_trace(bonded, clerk):
    right = replace(BOND, expires_on=date(2027, 9, 1))
    correcting.amend(
        bonded, clerk, instrument=bonded.instruments.get(), paper=right, reason="Typo."
    )
    assert bonded.deadlines.open().get(kind="guarantee_expiry").due_on == date(2027, 9, 1)
    assert "March 1, 2028, to read" in bonded.history.get(code="guarantee.amended").summary
