import pytest

from permits.agreements import opening
from tests.permits.agreements import examples


@pytest.fixture
def no_pango(monkeypatch):
    """Also spares the tests that do not look at a PDF the second that it takes to make one."""
    monkeypatch.setattr("casework.notices.pdf._weasyprint", lambda: None)


@pytest.fixture
def agreement(permit):
    """The applicant's own document, filed with the application and not yet checked."""
    return opening.standing_for(permit)


@pytest.fixture
def recorded(permit, director):
    return examples.recorded(permit, director)
