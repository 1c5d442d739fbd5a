import pytest

from casework import registry
from casework.cases import succession


@pytest.fixture
def duties_follow(monkeypatch):
    """A sale passes a permit to the buyer, with a letter, whatever the floors above do."""

    def follow(case, act, parcel, successor, on):
        succession.pass_to(act, successor, on, "The land was sold.")
        act.notify("withdrawal", "Your duties", "You are now responsible.")

    monkeypatch.setitem(registry.ON_NEW_OWNER, "permit", follow)
