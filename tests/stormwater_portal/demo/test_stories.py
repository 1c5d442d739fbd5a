"""What the demo holds, which must be right on any day."""

import hashlib
import json
from collections import defaultdict
from datetime import date, timedelta
from fractions import Fraction
from itertools import product

import pytest
from django.core import mail
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from pypdf import PdfReader

from casework.cases.models import Case
from casework.deadlines.models import Deadline
from casework.decisions.models import Decision
from casework.documents.models import Upload
from casework.hearings import noticing
from casework.hearings.models import Board
from casework.history.models import HistoryEntry
from casework.land.shares import shares_of
from casework.notices.models import Email, Notice
from casework.parcels.models import Parcel
from casework.people.models import Role, User
from casework.timers.models import Timers
from casework.town.models import SettingsChange
from enforcement.recovery.models import SpecialCharge
from enforcement.violations.models import Violation
from idde.outfalls.models import Outfall
from permits.applications.models import Application
from permits.applications.models.application import State
from permits.guarantees.account import Account
from permits.maintenance.models import Practice
from permits.plans import assessment
from stormwater_portal.dashboard.agenda import Agenda
from stormwater_portal.demo import building, cast, maintenance_stories, stories
from stormwater_portal.demo.scene import Scene
from tests import words
from tests.pages import text
from tests.standards.law import VILLAGE
from tests.stormwater_portal.demo import crawl, discharges


def cases_of(account):
    return Case.objects.of_party(User.objects.get(email=f"{account}@example.org"))


def assert_numbers_are_gapless_and_follow_dates():
    last = {}
    for case in Case.objects.filed().order_by("number"):
        series, _, place = case.number.rpartition("-")
        count, filed_on = last.get(series, (0, date.min))
        assert (int(place), series[-4:]) == (count + 1, str(case.filed_on.year))
        assert case.filed_on >= filed_on
        last[series] = count + 1, case.filed_on


def assert_the_applicant_has_a_case_at_every_stage():
    states = defaultdict(set)
    for case in cases_of("applicant"):
        states[case.kind].add(case.state)
    assert states == {
        "application": {
            "approved",
            "disapproved",
            "draft",
            "information_requested",
            "under_review",
        },
        "permit": {"held", "issued", "under_construction", "completed", "closed"},
        "modification": {"accepted_as_minor", "proposed", "under_review"},
        "agreement": {"drafted", "approved", "recorded"},
        "practice": {"needs_correction"},
        "violation": {"cited"},
        "appeal": {"scheduled"},
        "discharge": {"cited"},
    }


def assert_the_subdivision_has_run_its_course():
    pond = Practice.objects.get(maintained_by="association")
    assert len(pond.parcels.in_force()) == 31
    assert sorted(shares_of(pond).values()) == [0] + [Fraction(1, 30)] * 30
    assert shares_of(pond)[pond.sits_on] == 0
    assert pond.under_permit.guarantee
    assert not Account.of(pond.under_permit).held
    assert pond.inspections.filter(purpose="owner").count() == 2
    assert not pond.deadlines.filter(kind="owner_inspection", status="lapsed").exists()


def assert_a_violation_is_accruing():
    violation, today = Violation.objects.get(), timezone.localdate()
    assert (violation.source, violation.steps.owed().count()) == ("complaint", 2)
    assert violation.orders.standing("stop_work").get().posted_on
    days = (today - violation.began_on).days + 1
    assert violation.ledger.count() == days > 14


def assert_the_board_meets_next_week():
    earlier, coming = Board.of(Role.ZONING_BOARD).meetings.order_by("starts_at")
    monday = timezone.localdate() - timedelta(timezone.localdate().weekday())
    assert 7 <= (coming.day - monday).days < 12
    assert coming.board.members.count() == 7
    assert coming.board.members.filter(user=cast.ZONING_BOARD.user).exists()
    appeal, variance, *business = coming.agenda()
    assert appeal.case.reread().is_brought_by(cast.NEIGHBOR.user)
    assert variance.case.reread().is_variance
    assert [item.case for item in business] == [None, None]
    decided = earlier.items.get()
    assert (decided.case.state, decided.ruling.remedy) == ("decided", "affirm")
    for item in (decided, appeal, variance):
        assert (noticing.faults(item), noticing.publish_by(item)) == ([], None)
        assert not item.brief.flags


def assert_the_land_fits_its_cases():
    assert not Parcel.objects.live().filter(cases__isnull=False, owners=None)
    [sold] = Case.objects.get(kind="permit", title__contains="business center").parcels.all()
    assert sold.owners.get().name == cast.APPLICANT.name
    [meadows] = Application.objects.get(title__contains="apartments").parcels.all()
    assert meadows.area_sf >= 5.4 * 43_560


def assert_the_demo_is_right(next_business_day):
    after_a_reversal = {State.OVERTURNED, State.APPROVAL_ORDERED}
    assert set(Application.objects.values_list("state", flat=True)) == set(State) - after_a_reversal
    reviews = Deadline.objects.open().filter(kind="review").order_by("due_on")
    first, second, *_ = (review.due_on for review in reviews)
    assert first == date.fromisoformat(next_business_day) < second
    lapsed = Deadline.objects.filter(owed_by="town", status="lapsed")
    assert sorted(d.case.state for d in lapsed) == ["deemed_approved", "information_requested"]
    assert not Deadline.objects.run_out(timezone.localdate()).exists()

    assert_the_applicant_has_a_case_at_every_stage()
    assert_the_subdivision_has_run_its_course()
    assert_a_violation_is_accruing()
    assert_the_board_meets_next_week()
    assert_the_land_fits_its_cases()
    discharges.assert_all_of_article_two_is_shown()
    assert SpecialCharge.objects.get().amount == 2_342
    assert cases_of("neighbor")
    assert not set(cases_of("neighbor")) & set(cases_of("applicant"))

    stamps = list(HistoryEntry.objects.order_by("pk").values_list("recorded_at", flat=True))
    assert stamps == sorted(stamps)
    assert stamps[-1] <= timezone.now()
    assert_numbers_are_gapless_and_follow_dates()
    timers = Timers.checked()
    assert (timers.doubt, timers.is_stale) == ("", False)
    assert not Notice.objects.held(Notice.Hold.TIMERS).exists()
    assert not Email.objects.filter(sent_at=None).exists()
    assert not Notice.objects.exclude(pdf="").exists()
    assert mail.outbox == []


@pytest.mark.drill
def test_the_demo_runs_in_a_village_with_no_word_of_the_town(on, demo, village, as_user):
    on("2026-12-25 00:01")  # Christmas, and a Friday, when this office is closed anyway.
    demo()
    assert_the_demo_is_right("2026-12-28")
    demo("--cases", "3")

    read = [
        (f"{model.__name__} {row['id']}", " ".join(map(str, row.values())))
        for model in (Notice, Email, HistoryEntry, Deadline, Decision, Case, Parcel)
        for row in model.objects.values()
    ]
    seen = set()
    for person in (cast.DIRECTOR, cast.APPLICANT, cast.ZONING_BOARD, cast.TOWN_BOARD):
        if person is cast.APPLICANT:  # A party's page of a case is not the one that staff see.
            seen = {(route, kind, form) for route, kind, form in seen if not kind}
        read += crawl.pages(as_user(person.user), reverse("after_sign_in"), seen)
    read += crawl.pages(Client(), "/", seen)
    assert [(where, hit) for where, text in read for hit in words.found_in(text)] == []
    assert len(seen) > 80
    everything = " ".join(text for _, text in read)
    for own in ("Village Engineer", "§ 41.08(3)(a)", "5 weeks", "999-0000-003", "Village Board"):
        assert own in everything
    assert {round(float(outfall.latitude), 1) for outfall in Outfall.objects.all()} == {44.6}


def test_every_review_in_weeks_starts_in_the_past_and_still_runs_on_any_day(on, village):
    periods = (VILLAGE.review.period, VILLAGE.review.period_after_information)
    for today in (date(2026, 12, 20) + timedelta(days) for days in range(35)):
        on(today)
        scene = Scene()
        for due_on, period in product((scene.office_days_ahead(1), scene.ahead(0.6)), periods):
            start = scene.start_for(due_on, period)
            assert start < today <= scene.calendar.count(start, period).due_on


def test_no_story_is_older_than_the_ordinance(on, demo, one_story, settings):
    settings.PROFILE_SOURCE = settings.PROFILE_SOURCE.replace("2018-10-16", "2026-01-05")
    building.STORIES.append(maintenance_stories.subdivision)
    demo()
    assert "warehouse" in Case.objects.get().title


def test_the_director_finds_every_kind_of_work_and_every_case_opens(on, demo, as_user):
    on("2026-12-31 23:30")  # Already the next year in UTC.
    demo()
    assert_the_demo_is_right("2027-01-04")
    demo("--cases", "3")
    client = as_user(cast.DIRECTOR.user)

    dashboard = text(client.get("/staff/"))
    for work in (
        "1 business day left",
        "Phantom Car Wash",
        "Mail the signed decision",
        "Reply to a message",
        "Ravi Sampleson: findings",
        "fee in lieu ($18,500.00)",
        "review costs ($870.00)",
        "Responsible party: financial guarantee of",
        "renew or replace the letter of credit",
        "Release the guarantee of",
        "Check the maintenance agreement",
        "Schedule the final inspection",
        "Responsible party: required changes",
        "Close the permit",
        "the Town may do the work",
        "Inspection by staff",
        "tax roll",
        "Look into a new report, still happening when sent",
        "outfalls in dry weather",
        "Send the cost notice",
        "The suspension order was not obeyed",
        "Attorney: legal proceedings",
    ):
        assert work in dashboard
    agenda = Agenda(cast.DIRECTOR.user, timezone.localdate())
    for chores in (agenda.chores(), agenda.waiting()):
        days = [chore.deadline.due_on for chore in chores if chore.deadline and not chore.urgent]
        assert days == sorted(days)
    assert "Sample the yard's runoff for copper and pH." in dashboard
    assert "Hearing: Tuesday, January 5, 2027" in text(
        as_user(cast.APPLICANT.user).get("/applications/")
    )
    assert 0 < len(SettingsChange.unconfirmed()) < 6
    for case in Case.objects.filed():
        assert case.title in text(client.get(case.get_absolute_url()))
    discharges.assert_a_visitor_can_follow_each_report(Client())
    mall = client.get(Case.objects.get(kind="permit", title__contains="mall").get_absolute_url())
    assert "$3,400.50 drawn" in text(mall)
    apartments = Application.objects.get(title__contains="apartments")
    assert "Carried to 2.1" in text(client.get(apartments.get_absolute_url()))
    with Upload.objects.get(name="mark-up.pdf").file.open() as file:
        (sheet,) = PdfReader(file).pages
        assert "emergency spillway" in " ".join(sheet.extract_text().split())


def test_closed_cases_are_whole_records(on, demo, one_story, as_user, monkeypatch):
    monkeypatch.setattr("stormwater_portal.demo.closed_cases.BATCH", 16)
    demo("--cases", "40")
    demo("--cases", "7")

    closed = Case.objects.filter(on_paper=True).reread().values()
    assert len(closed) == 47
    assert {f"{case.kind} {case.state}" for case in closed} == {
        *("application approved", "application disapproved", "application withdrawn"),
        *("permit closed", "discharge unfounded", "discharge referred"),
    }
    assert_numbers_are_gapless_and_follow_dates()
    for case in closed:
        assert not case.deadlines.open()
        assert set(case.ledger.balances().values()) <= {0}
        previous = None
        for entry in case.history.all():
            assert json.loads(entry.canonical)["previous"] == previous
            previous = hashlib.sha256(entry.canonical.encode()).hexdigest()
            assert entry.sha256 == previous
        assert previous
        indexed = case.search_text
        case.reindex()
        assert indexed.split() == case.search_text.split()
    case = Application.objects.filter(on_paper=True).last()
    page = as_user(cast.CLERK.user).get(reverse("submittal", args=[case.uuid, 1]))
    assert case.addressee.name in text(page)


def test_the_demo_holds_a_passing_plan_a_failing_one_and_an_inflated_curve_number(
    demo, monkeypatch
):
    told = [stories.due_next_business_day, stories.extended, stories.referred]
    monkeypatch.setattr(building, "STORIES", told)
    demo()
    reports = {
        a.title.split()[0]: assessment.report(a.submittal) for a in Application.objects.all()
    }
    assert {finding.status for finding in reports["Makebelieve"].findings} == {"met", "exempt"}
    assert reports["Notreal"].finding("peak").status == "not_met"
    inflated = reports["Figment"].finding("peak")
    assert inflated.status == "not_met"
    assert any("78" in note and "55" in note for note in inflated.notes)
