import pytest

from casework.people.models import STAFF
from tests import builders


@pytest.fixture
def people(on, db, monkeypatch):
    """The sweep prints no PDF, which would take longer than all the rest."""
    monkeypatch.setattr("casework.notices.pdf._weasyprint", lambda: None)
    on("2026-01-02")
    staff = {role.value: builders.person(role.value, role) for role in sorted(STAFF)}
    return staff | {name: builders.person(name) for name in ("party", "stranger")}
