import pytest

from permits.construction.actions import issuing
from tests import builders
from tests.permits.guarantees import steps


@pytest.fixture
def waiting(on, applicant, clerk, director):
    """Approved on March 1, 2027, and held for $50,000 of construction and $2,400 of upkeep."""
    return builders.permit(applicant, clerk, director, guarantee=steps.amounts(50_000, 2_400))


@pytest.fixture
def bonded(waiting, clerk, director):
    """The same, issued on one bond for both parts, which is good through March 1, 2028."""
    steps.post(waiting, clerk, steps.BOND, 50_000, 2_400)
    issuing.issue_permit(waiting, director)
    return waiting
