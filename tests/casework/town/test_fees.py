from datetime import date
from decimal import Decimal

import pytest
from django.urls import reverse

from casework.ledger.models import Purpose
from casework.town.models import FeeSchedule, SettingsChange
from tests import builders
from tests.pages import text

NEW = reverse("add_fee_schedule")


@pytest.fixture
def client(on, director, as_user):
    return as_user(director)


def save(client, effective_on, base="$1,000.00", url=NEW, **more):
    """Post the form as it was prefilled, with another base for a warehouse."""
    prefilled = {field.name: field.value() or "" for field in client.get(url).context["form"]}
    typed = {"effective_on": effective_on, "resolution": "2027-04", "nonresidential-base": base}
    return client.post(url, prefilled | typed | more)


def fee(application):
    return application.ledger.balance(Purpose.PERMIT_FEE)


def page_of(name):
    return reverse(name, args=[FeeSchedule.objects.first().pk])


def test_new_fees_apply_from_their_first_day(on, client, applicant):
    save(client, "3/10/27", **{"nonresidential-per_impervious_sf": "0.0025"})
    on("2027-03-09")
    assert fee(builders.filed(applicant)) == 700
    on("2027-03-10")
    # $1,000, four acres at $50, and 130,680 square feet at a quarter of a cent.
    assert fee(builders.filed(applicant)) == Decimal("1526.70")


def test_saving_again_for_today_replaces_todays_fees_but_no_bill(client, applicant):
    before = builders.filed(applicant)
    save(client, "3/1/27", "800")
    between = builders.filed(applicant)
    save(client, "3/1/27", "900")
    assert [fee(before), fee(between), fee(builders.filed(applicant))] == [700, 1000, 1100]
    assert FeeSchedule.objects.count() == 2


@pytest.mark.parametrize("day", ["3/1/27", "4/1/27"])
def test_repeated_post_saves_the_fees_once(client, day):
    assert [save(client, day).status_code for _ in range(2)] == [302, 302]
    assert (FeeSchedule.objects.count(), SettingsChange.objects.count()) == (2, 1)


def test_fees_cannot_start_in_the_past(client):
    page = save(client, "2/28/27")
    assert "First day: New fees cannot start in the past." in text(page)
    assert b'value="$1,000.00"' in page.content
    assert FeeSchedule.objects.count() == 1


@pytest.mark.parametrize("base", ["", "-5", "1.005", "lots", "1e99"])
def test_bad_amount_is_named_with_its_activity(client, base):
    assert "other nonresidential, base fee:" in text(save(client, "4/1/27", base))


def test_fees_not_yet_in_force_can_be_changed_and_deleted(client):
    save(client, "4/1/27")
    url = page_of("change_fee_schedule")
    assert [save(client, "5/3/27", "1,250", url).status_code for _ in range(2)] == [302, 302]
    changed, _ = FeeSchedule.objects.all()
    assert changed.effective_on == date(2027, 5, 3)
    assert "$1,250.00 plus $50.00 per disturbed acre" in text(client.get(reverse("settings_fees")))

    url = page_of("delete_fee_schedule")
    assert [client.post(url).status_code for _ in range(2)] == [302, 302]
    assert (FeeSchedule.objects.count(), SettingsChange.objects.count()) == (1, 3)


def test_new_fees_do_not_silently_replace_others_to_come(client):
    save(client, "4/1/27")
    assert "Other fees already start" in text(save(client, "4/1/27", "5"))


def test_fees_that_took_effect_can_be_neither_moved_nor_deleted(on, client):
    save(client, "3/2/27")
    on("2027-03-02")
    assert "have taken effect" in text(save(client, "4/1/27", url=page_of("change_fee_schedule")))
    assert "have taken effect" in text(client.post(page_of("delete_fee_schedule"), follow=True))
    assert FeeSchedule.objects.first().effective_on == date(2027, 3, 2)


@pytest.mark.parametrize(("typed", "owed"), [("", "2506.80"), ("0.005", "1853.40"), ("0", "1200")])
def test_redevelopment_pays_its_own_rate_only_where_one_is_set(client, applicant, typed, owed):
    """$1,000, four acres at $50, and 130,680 square feet at a cent or at the other rate."""
    rates = {"per_impervious_sf": "0.01", "per_redeveloped_sf": typed}
    save(client, "3/1/27", **{f"nonresidential-{part}": rate for part, rate in rates.items()})
    assert fee(builders.filed(applicant, development="redevelopment")) == Decimal(owed)
