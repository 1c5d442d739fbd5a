"""Two processes reach for one record. `test_races.py` runs these on each database."""

from collections import Counter
from datetime import date
from decimal import Decimal
from functools import partial
from itertools import chain
from uuid import uuid4

import pytest
from django.core.cache import cache
from django.test import Client

from casework.cases.models import Case
from casework.decisions.models import Stay
from casework.ledger.actions import record_payment
from casework.ledger.models import Purpose
from casework.notices.models import Email
from casework.timers.sweep import keep_time
from enforcement.appeals.actions import pending
from idde.assessments import liens
from idde.reports.models import Report
from permits.applications.actions import deciding
from permits.construction.actions import issuing
from permits.guarantees.actions import releasing
from tests import builders
from tests.casework.hearings import steps as hearings
from tests.drills.processes import overlapping, together
from tests.enforcement.appeals import steps as appeals
from tests.idde.assessments import steps as assessments
from tests.idde.steps import confirmed
from tests.permits.guarantees import steps as guarantees

pytestmark = pytest.mark.usefixtures("transactional_db", "on")


@pytest.fixture(scope="session")
def django_db_keepdb(django_db_keepdb):
    """On PostgreSQL too, the database is a copy of one that is already migrated."""
    return True


def test_approval_against_deemed_approval_leaves_whichever_came_first(
    on, applicant, clerk, director
):
    def approve(application):
        on("2027-04-12 23:59")
        deciding.approve(application, director)

    def sweep():
        on("2027-04-13 00:00")
        assert keep_time().failed == 0

    def decided(application):
        decisions = list(application.decisions.values_list("code", "decided_on"))
        return application.reread().state, decisions

    early = builders.under_review(applicant, clerk)
    assert overlapping(partial(approve, early), sweep) == ("done", "done")
    assert decided(early) == ("approved", [("application.approved", date(2027, 4, 12))])
    assert not early.notices.filter(kind="deemed_approval").exists()

    late = builders.under_review(applicant, clerk)
    assert overlapping(sweep, partial(approve, late)) == ("done", "refused")
    by_law = [("application.deemed_approved", date(2027, 4, 13))]
    assert decided(late) == ("deemed_approved", by_law)
    assert late.notices.filter(kind="deemed_approval").count() == 1
    assert Case.objects.filter(kind="permit").count() == 2


def test_two_releases_cannot_give_back_more_than_is_held(applicant, clerk, director):
    required = guarantees.amounts(50_000, 2_400)
    permit = builders.permit(applicant, clerk, director, guarantee=required)
    guarantees.post(permit, clerk, guarantees.CASH, 50_000, 2_400)
    issuing.issue_permit(permit, director)
    letters = permit.notices.count()

    release = partial(
        releasing.release_for_stage, permit, director, stage="Graded", amount=Decimal(30_000)
    )
    assert overlapping(release, release) == ("done", "refused")
    assert guarantees.held(permit) == guarantees.amounts(20_000, 2_400)
    assert permit.notices.count() == letters + 1


def test_an_appeal_is_filed_once_and_the_board_decides_it_once(on, applicant, clerk, director):
    refusal = appeals.refused(applicant, clerk, director)
    file = partial(appeals.appealed, refusal, applicant)
    assert overlapping(file, file) == ("done", "refused")
    appeal = refusal.appeals.get()
    assert Stay.objects.count() == 1

    item = hearings.docketed(appeal, clerk, hearings.meeting(clerk))
    on("2027-03-24 19:00")
    hearings.call_roll(item, clerk)
    grounds = {"facts": ["The pond is large enough."], "reasons": "It was measured wrongly."}
    reverse = partial(hearings.move, item, clerk, "yyyyy", remedy="reverse", **grounds)
    affirm = partial(hearings.move, item, clerk, "yyyyy", remedy="affirm", **grounds)
    assert overlapping(reverse, affirm) == ("done", "refused")
    assert item.motions.count() == 1

    decide = partial(hearings.file, appeal, clerk)
    assert overlapping(decide, decide) == ("done", "refused")
    assert appeal.history.filter(code="hearing.decision_filed").count() == 1
    assert (appeal.reread().state, refusal.case.reread().state) == ("decided", "approval_ordered")

    # Another is withdrawn just as its decision is being filed.
    second = appeals.refused(applicant, clerk, director)
    appeal = appeals.appealed(second, applicant)
    withdraw = partial(pending.withdraw, appeal, applicant)
    item = hearings.docketed(appeal, clerk, hearings.meeting(clerk, "2027-04-21 18:30"))
    on("2027-04-21 19:00")
    hearings.call_roll(item, clerk)
    hearings.move(item, clerk, "yyyyy", remedy="reverse", **grounds)
    assert overlapping(withdraw, partial(hearings.file, appeal, clerk)) == ("done", "refused")
    assert (appeal.reread().state, second.case.reread().state) == ("withdrawn", "disapproved")


def test_money_for_an_abatement_is_counted_once(on, clerk, director):
    discharge = confirmed(director)
    bill = assessments.noticed(discharge, director)  # For $1,200.
    paid = discharge.ledger.filter(kind="payment").values_list("amount_cents", flat=True)

    check = {"purpose": Purpose.ABATEMENT, "amount": Decimal(200), "received_on": date(2027, 3, 1)}
    one_form = partial(record_payment.once, uuid4(), discharge, clerk, **check)
    assert overlapping(one_form, one_form) == ("done", "done")
    assert list(paid.all()) == [-200_00]

    # The levy must see the payment that it waited for.
    on("2027-04-05")
    pay = partial(assessments.pay, discharge, clerk, 300)
    assert overlapping(pay, partial(assessments.levy, bill, clerk)) == ("done", "done")
    lien = bill.assessments.get()
    assert lien.amount == 700

    in_full = {"lien": lien, "at_office": True, "paid_on": date(2027, 4, 5)}
    satisfy = partial(liens.satisfy, discharge, clerk, **in_full)
    assert overlapping(satisfy, satisfy) == ("done", "refused")
    assert sorted(paid.all()) == [-700_00, -300_00, -200_00]
    assert discharge.ledger.balance(Purpose.ABATEMENT) == 0


def test_the_rate_limits_count_every_process(applicant):
    def six_processes_post(times, path, fields):
        def post():
            pages = [Client().post(path, fields) for _ in range(times)]
            return [(page.status_code, page.text) for page in pages]

        return list(chain(*together(post, 6)))

    cache.clear()
    reports = six_processes_post(4, "/report/", {"address": "Mill Road", "sight": "oil"})
    assert Counter(status for status, _ in reports) == {302: 15, 429: 9}
    numbers = sorted(Report.objects.values_list("discharge__number", flat=True))
    assert numbers == [f"IDD-2027-{n:04}" for n in range(1, 16)]

    guess = {"login": applicant.email, "password": "a wrong guess"}
    guesses = six_processes_post(3, "/accounts/login/", guess)
    assert 1 <= sum("do not match" in page for _, page in guesses) <= 5

    six_processes_post(3, "/accounts/password/reset/", {"email": applicant.email})
    assert 1 <= Email.objects.filter(to=applicant.email).count() <= 5
