import shutil
from datetime import date, datetime, time
from zoneinfo import ZoneInfo

import pytest
import time_machine
from django.db import connection
from django.test import Client
from hypothesis import settings as hypothesis_settings

from casework.cases.views import CasePage, Panel
from casework.history import triggers
from casework.people.models import Role
from casework.town.seed import seed
from standards import profile
from stormwater_portal.cli import collect_garbage_less_often
from tests import builders, migrated
from tests.permits import building

collect_garbage_less_often()
hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")

CENTRAL = ZoneInfo("America/Chicago")

# Sums, ordering and the lists' queries. The rest of the suite runs the same code on SQLite.
ON_POSTGRESQL = (
    "tests/casework/hearings/",
    "tests/enforcement/forfeitures/",
    "tests/enforcement/recovery/",
    "tests/enforcement/test_fair_hearing.py",
    "tests/idde/assessments/test_liens.py",
    "tests/permits/maintenance/test_register.py",
    "tests/stormwater_portal/test_dashboard.py",
    "tests/stormwater_portal/test_exports.py",
)
# Triggers and search are written once for each database.
BOTH_DATABASES = ("tests/casework/test_record.py", "tests/stormwater_portal/search/")


def pytest_collection_modifyitems(items):
    """Locks differ too, and every test that commits for real depends on them."""
    for item in items:
        commits = "transactional_db" in item.fixturenames and "chromium" not in item.fixturenames
        is_chosen = item.get_closest_marker("on_postgresql")
        if item.nodeid.startswith(BOTH_DATABASES) or (commits and not is_chosen):
            item.add_marker(pytest.mark.both_databases)
        if item.nodeid.startswith(ON_POSTGRESQL):
            item.add_marker(pytest.mark.on_postgresql)
        if item.nodeid.startswith("tests/drills/"):
            item.add_marker(pytest.mark.drill)


@pytest.fixture(scope="session")
def django_db_keepdb(django_db_modify_db_settings):
    """On SQLite the tests start from a copy, in their scratch folder, of a migrated database."""
    if connection.vendor != "sqlite":
        return False
    shutil.copy(migrated.database(), connection.settings_dict["TEST"]["NAME"])
    return True


@pytest.fixture
def transactional_db(transactional_db):
    """The triggers would refuse the flush that follows the test, which then puts them back."""
    yield
    triggers.remove()


@pytest.fixture(autouse=True)
def skipping_hides_nothing(monkeypatch):
    """On every case's page that any test draws, what `about` skips would not have been shown."""
    concerns = CasePage.concerns

    def checked(page, part):
        if concerns(page, part):
            return True
        if isinstance(part, Panel):
            assert part.facts(page) is None, f"{part.title} is about more than {part.about}."
        else:
            assert not part.act.when(page.case), f"{part} is about more than {part.about}."
        return False

    monkeypatch.setattr(CasePage, "concerns", checked)


@pytest.fixture
def on():
    """`on("2027-04-12")` or `on("2027-03-05 19:00")` moves the clock, in Central time.

    A test that asks for it starts on Monday, March 1, 2027. Day 30 from there is April 12.
    """

    def moment(when):
        if isinstance(when, str):
            when = datetime.fromisoformat(when) if " " in when else date.fromisoformat(when)
        if not isinstance(when, datetime):
            when = datetime.combine(when, time(10))
        return when.replace(tzinfo=CENTRAL).timestamp()

    with time_machine.travel(moment("2027-03-01")) as traveler:
        yield lambda when: traveler.move_to(moment(when))


@pytest.fixture
def village(db, settings):
    """The invented village's profile and office. Ask for it before any person or case."""
    settings.PROFILE_SOURCE = profile.read_source("village-of-example-falls")
    seed()


@pytest.fixture
def applicant(db):
    return builders.person("applicant")


@pytest.fixture
def neighbor(db):
    return builders.person("neighbor")


@pytest.fixture
def director(db):
    return builders.person("director", Role.DIRECTOR)


@pytest.fixture
def reviewer(db):
    return builders.person("reviewer", Role.REVIEWER)


@pytest.fixture
def clerk(db):
    return builders.person("clerk", Role.CLERK)


@pytest.fixture
def as_user():
    """`as_user(director)` is a client signed in just now, so that no jump in time expires it."""

    def sign_in(user):
        client = Client()
        client.force_login(user)
        return client

    return sign_in


@pytest.fixture
def under_review(on, applicant, clerk, director):
    """A warehouse, filed and paid on March 1, 2027. The Town must answer by April 12."""
    return builders.under_review(applicant, clerk)


@pytest.fixture
def paper_review(on, clerk, director):
    """The same, entered from paper, so that its letters go by mail."""
    return builders.under_review(clerk, clerk, on_paper=True)


@pytest.fixture
def permit(on, applicant, clerk, director):
    """The warehouse's permit, issued on March 1, 2027, with Pond A to build."""
    return builders.permit(applicant, clerk, director)


@pytest.fixture
def pond(permit, director):
    """Pond A, in the inventory since its permit closed on March 1, 2027."""
    return building.close(permit, director)
