"""The demo: right on any day, harmless to real records, and absent from a real portal."""

import hashlib
import json
import re
from collections import defaultdict
from datetime import date, timedelta
from fractions import Fraction
from io import StringIO
from unittest.mock import Mock

import pytest
from django.core import mail
from django.core.management import CommandError, call_command
from django.db import IntegrityError, connection, transaction
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from pypdf import PdfReader

from casework.cases.models import Case
from casework.deadlines.models import Deadline
from casework.documents.models import Upload
from casework.hearings import noticing
from casework.hearings.models import Board
from casework.history.models import HistoryEntry
from casework.land.shares import shares_of
from casework.ledger.models import LedgerEntry
from casework.notices import outbox
from casework.notices.models import Email, Notice
from casework.people.models import Role, User
from casework.timers.models import Timers
from casework.town.models import SettingsChange, Town
from enforcement.recovery.models import SpecialCharge
from enforcement.violations.models import Violation
from permits.applications.models import Application
from permits.applications.models.application import State
from permits.guarantees.account import Account
from permits.maintenance.models import Practice
from permits.plans import assessment
from stormwater_portal import server
from stormwater_portal.demo import building, cast, maintenance_stories, stories
from stormwater_portal.management.commands import demo as command
from tests import builders
from tests.pages import text
from tests.stormwater_portal import demo_discharges

ACCOUNTS = ["applicant", "neighbor", "reviewer", "director", "clerk", "zoningboard", "townboard"]


@pytest.fixture
def demo(db, settings, tmp_path, monkeypatch):
    """Runs the command and returns what it printed. The test database is already migrated."""
    settings.MEDIA_ROOT = tmp_path
    monkeypatch.setattr(command, "call_command", Mock())

    def run(*arguments, serve=False):
        output = StringIO()
        call_command("demo", *arguments, no_serve=not serve, stdout=output)
        connection.check_constraints()  # As a commit would.
        return output.getvalue()

    return run


@pytest.fixture
def one_story(monkeypatch):
    monkeypatch.setattr(building, "STORIES", [stories.due_next_business_day])


@pytest.fixture
def demo_office(db):
    cast.open_accounts()
    cast.furnish_office()


def cases_of(account):
    return Case.objects.of_party(User.objects.get(email=f"{account}@example.org"))


def stored_files(folder):
    return {path for path in folder.rglob("*") if path.is_file()}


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
    demo_discharges.assert_all_of_article_two_is_shown()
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


# A whole demo is slow to build, so each of the tests that build one takes another awkward day.
@pytest.mark.parametrize(
    ("now", "next_business_day"),
    [
        ("2026-12-25 09:00", "2026-12-28"),  # Christmas.
        ("2026-12-31 23:30", "2027-01-04"),  # Already the next year in UTC.
    ],
)
def test_the_demo_is_right_on_any_day(on, demo, now, next_business_day):
    on(now)
    demo()
    assert_the_demo_is_right(next_business_day)


def test_the_stories_follow_a_profile_with_a_shorter_review(on, demo, settings):
    settings.PROFILE_SOURCE = settings.PROFILE_SOURCE.replace(
        'count = 30, unit = "business_days"', 'count = 15, unit = "business_days"'
    )
    on("2027-03-06 12:00")  # A Saturday.
    demo()
    assert_the_demo_is_right("2027-03-08")


def test_no_story_is_older_than_the_ordinance(on, demo, one_story, settings):
    settings.PROFILE_SOURCE = settings.PROFILE_SOURCE.replace("2018-10-16", "2026-01-05")
    building.STORIES.append(maintenance_stories.subdivision)
    demo()
    assert "warehouse" in Case.objects.get().title


def test_the_director_finds_every_kind_of_work_and_every_case_opens(on, demo, as_user):
    on("2027-01-05 00:01")
    demo()
    assert_the_demo_is_right("2027-01-06")
    demo("--cases", "3")
    client = as_user(cast.DIRECTOR.user)

    dashboard = text(client.get("/staff/"))
    for work in (
        "1 business day left",
        "Phantom Car Wash",
        "Mail the signed decision",
        "Reply to a message",
        "Ravi Sampleson: findings",
        "fee in lieu of $18,500.00",
        "review costs of $870.00",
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
    assert 0 < len(SettingsChange.unconfirmed()) < 6
    for case in Case.objects.filed():
        assert case.title in text(client.get(case.get_absolute_url()))
    demo_discharges.assert_a_visitor_can_follow_each_report(Client())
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

    closed = Application.objects.filter(on_paper=True)
    assert closed.count() == 47
    assert_numbers_are_gapless_and_follow_dates()
    for case in closed:
        assert not case.is_pending
        assert set(case.ledger.balances().values()) == {0}
        previous = None
        for entry in case.history.all():
            assert json.loads(entry.canonical)["previous"] == previous
            previous = hashlib.sha256(entry.canonical.encode()).hexdigest()
            assert entry.sha256 == previous
        assert previous
        indexed = case.search_text
        case.reindex()
        assert indexed.split() == case.search_text.split()
    page = as_user(cast.CLERK.user).get(reverse("submittal", args=[case.uuid, 1]))
    assert case.addressee.name in text(page)


@pytest.mark.parametrize("arguments", [[], ["--reset"], ["--cases", "5"]])
def test_a_database_with_real_records_is_refused_untouched(demo, applicant, arguments):
    with pytest.raises(CommandError, match="real records"):
        demo(*arguments)
    assert list(User.objects.all()) == [applicant]
    assert not Town.get().is_demo
    command.call_command.assert_not_called()


@pytest.mark.parametrize("arguments", [["--cases", "-1"], ["--port", "70000"]])
def test_a_bad_argument_is_named(demo, arguments):
    with pytest.raises(CommandError, match=arguments[0]):
        demo(*arguments)


def test_a_second_run_keeps_the_demo_and_reset_rebuilds_it(demo, one_story, tmp_path):
    demo()
    visitor, files = builders.person("visitor"), stored_files(tmp_path)
    assert "Kept the demo" in demo()
    assert User.objects.filter(email=visitor.email).exists()

    demo("--reset")
    assert not User.objects.filter(email=visitor.email).exists()
    assert Case.objects.get().number.endswith("-0001")
    assert not files & stored_files(tmp_path)
    with pytest.raises(IntegrityError), transaction.atomic():
        LedgerEntry.objects.update(amount_cents=0)


@pytest.mark.parametrize("rebuilding", [False, True])
def test_an_interrupted_fill_changes_nothing(demo, one_story, tmp_path, rebuilding):
    def interrupted(scene):
        yield scene.ago(0)
        raise KeyboardInterrupt

    def everything():
        rows = [list(model.objects.values()) for model in (User, Case, Town, HistoryEntry)]
        return rows, stored_files(tmp_path)

    if rebuilding:
        demo()
    before = everything()
    building.STORIES.append(interrupted)
    with pytest.raises(KeyboardInterrupt):
        demo("--reset")
    assert everything() == before


@pytest.mark.parametrize(("display", "browsers"), [("", 0), (":0", 1)])
def test_it_serves_the_port_in_its_links_and_opens_only_a_graphical_browser(
    demo, one_story, monkeypatch, settings, display, browsers
):
    settings.SITE_URL, settings.CSRF_TRUSTED_ORIGINS = "", []  # So that they are put back.
    for owner, name in ((server, "serve"), (server, "check_port"), (command.subprocess, "Popen")):
        monkeypatch.setattr(owner, name, Mock())
    monkeypatch.setattr(command, "sys", Mock(platform="linux"))
    monkeypatch.setenv("DISPLAY", display)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)

    demo("--port", "8123", "--open", serve=True)
    server.serve.assert_called_once_with(8123)
    assert "http://127.0.0.1:8123/cases/" in Email.objects.latest("pk").body
    assert command.subprocess.Popen.call_count == browsers


def test_a_real_portal_has_no_demo_page(client, director):
    assert client.post(reverse("demo_sign_in"), {"account": "director"}).status_code == 404
    assert client.get(reverse("demo_outbox")).status_code == 404
    assert "demo" not in text(client.get(reverse("account_login"))).lower()


def test_each_account_is_one_click_from_sign_in_and_from_the_banner(client, demo_office):
    page = client.get(reverse("account_login"))
    for account in ACCOUNTS:
        offered = re.findall(r'name="account" value="(\w+)"', page.content.decode())
        assert sorted(offered) == sorted(ACCOUNTS)
        page = client.post(reverse("demo_sign_in"), {"account": account}, follow=True)
        assert page.context["user"].email == f"{account}@example.org"
        assert page.context["user"].works_for_town == (account in {"reviewer", "director", "clerk"})


def test_one_click_needs_a_post_and_an_active_demo_account(client, demo_office):
    url = reverse("demo_sign_in")
    builders.person("visitor")
    User.objects.filter(email="clerk@example.org").update(is_active=False)
    assert client.get(url, {"account": "director"}).status_code == 405
    assert client.post(url, {"account": "visitor"}).status_code == 404
    assert "turned off" in text(client.post(url, {"account": "clerk"}, follow=True))
    assert "_auth_user_id" not in client.session


@pytest.mark.parametrize(
    ("wanted", "reached"), [("/staff/cases/", "/staff/cases/"), ("//example.org/", "/welcome/")]
)
def test_one_click_goes_on_only_within_the_portal(client, demo_office, wanted, reached):
    response = client.post(reverse("demo_sign_in"), {"account": "clerk", "next": wanted})
    assert response.url == reached


def test_a_visitor_can_register_and_verify_through_the_outbox(client, demo_office):
    details = {"name": "Vi Sitor", "email": "vi@example.org", "password1": builders.PASSWORD}
    client.post(reverse("account_signup"), details)
    outbox.queue("other@example.org", "Not for Vi", "<b>Hello</b>")

    page = client.get(reverse("demo_outbox"), {"to": "vi@"})
    assert "Not for Vi" not in text(page)
    link = re.search(r'href="(http://[^"]+confirm-email[^"]+)"', page.content.decode())[1]
    assert client.post(link, follow=True).context["user"].email == "vi@example.org"
    assert b"&lt;b&gt;Hello" in client.get(reverse("demo_outbox")).content


def test_outbox_links_lead_to_the_port_now_served(client, demo_office, settings):
    settings.SITE_URL = "http://127.0.0.1:8123"
    outbox.queue("vi@example.org", "Earlier", "See http://127.0.0.1:8000/staff/.")
    assert b'href="http://127.0.0.1:8123/staff/"' in client.get(reverse("demo_outbox")).content


def test_the_outbox_opens_an_owners_link_however_old_the_demo_is(on, demo, client, monkeypatch):
    monkeypatch.setattr(building, "STORIES", [maintenance_stories.sold_and_neglected])
    demo()
    on("2028-06-01")
    page = client.get(reverse("demo_outbox")).content.decode()
    link = re.search(r'href="(/[^"]+)">Old Yarn Mill pond', page)[1]
    assert "Fill the burrows" in text(client.get(link))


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
