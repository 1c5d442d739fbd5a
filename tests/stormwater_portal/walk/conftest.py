from dataclasses import dataclass
from datetime import datetime

import pytest
import time_machine
from django.db import transaction

from casework.notices import pdf
from tests.conftest import CENTRAL
from tests.stormwater_portal.walk import addresses, knocking, scene


@dataclass(frozen=True)
class Town:
    people: dict
    cases: dict
    neighbors: dict
    addresses: dict


def morning(day):
    return datetime.fromisoformat(f"{day} 10:00").replace(tzinfo=CENTRAL).timestamp()


@pytest.fixture(scope="package")
def built(django_db_setup, django_db_blocker):
    """Built once, in a transaction that every test here runs inside."""
    with django_db_blocker.unblock(), transaction.atomic():
        with (
            time_machine.travel(morning("2027-03-01")) as clock,
            pytest.MonkeyPatch.context() as patch,
        ):
            patch.setattr(pdf, "_weasyprint", lambda: None)
            scene.number_cases_from(1_000_000)
            people = scene.people()
            cases = scene.applicants_cases(lambda day: clock.move_to(morning(day)), **people)
            found = {each.name: each for each in addresses.addresses(cases, people)}
            neighbors = scene.neighbors_cases(**people)
        yield Town(people, cases, neighbors, found)
        transaction.set_rollback(True)


@pytest.fixture
def town(built, db, on):
    on("2027-04-12 11:00")
    return built


@pytest.fixture
def knock(town, settings, monkeypatch):
    return knocking.Door(town.people, settings, monkeypatch).knock
