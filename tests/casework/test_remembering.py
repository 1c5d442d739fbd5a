"""What is remembered or summed ahead is never out of date."""

from datetime import date

from django.db import transaction

from casework.acts import official_act
from casework.ledger import balances
from casework.ledger.models import LedgerEntry, OpenBalance, Purpose
from casework.people.models import Role
from casework.remembering import remembering
from casework.town.models import Town


def test_a_page_asks_once_and_asks_again_after_a_change(reviewer, django_assert_num_queries):
    with remembering():
        with django_assert_num_queries(1):
            assert reviewer.roles() == reviewer.roles() == {"reviewer"}
        with transaction.atomic():
            reviewer.groups.clear()
            assert reviewer.roles() == set()
            transaction.set_rollback(True)
        assert reviewer.roles() == {"reviewer"}
    with django_assert_num_queries(2):
        assert Town.get() is not Town.get()


def test_one_persons_answer_is_never_anothers(reviewer, clerk):
    with remembering():
        assert (reviewer.powers(), clerk.powers()) == ({"reviewer"}, {"clerk"})


def test_an_act_rehearsed_by_a_page_remembers_nothing(under_review, reviewer):
    shared = []

    @official_act(by=Role.REVIEWER)
    def read_twice(case, act):
        shared.append(Town.get() is Town.get())

    with remembering():
        read_twice.rehearse(under_review, reviewer)
        assert Town.get() is Town.get()
    assert shared == [False]


def test_the_open_balances_follow_the_ledger_and_are_rebuilt_from_it(under_review):
    def enter(*amounts):
        same = {"case": under_review, "purpose": Purpose.REVIEW_COST, "date": date(2027, 3, 1)}
        LedgerEntry.objects.bulk_create(LedgerEntry(amount_cents=n, **same) for n in amounts)
        return list(OpenBalance.objects.values_list("purpose", "cents"))

    assert enter() == []  # Its fee is paid.
    assert enter(500, -200) == [("review_cost", 300)]
    assert enter(-300) == []
    assert enter(-50) == [("review_cost", -50)]
    OpenBalance.objects.update(cents=1)
    balances.install()
    assert enter() == [("review_cost", -50)]
