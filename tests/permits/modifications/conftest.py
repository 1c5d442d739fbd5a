import pytest

from permits.modifications import triage
from tests.permits.modifications import changes


@pytest.fixture
def proposed(permit, on, applicant):
    """A larger Pond A, proposed on Monday, March 8, 2027. Day 30 from there is April 19."""
    on("2027-03-08")
    return changes.proposed(permit, applicant, changes.to_pond(description="A whole acre"))


@pytest.fixture
def in_review(proposed, reviewer):
    triage.require_review(proposed, reviewer)
    return proposed
