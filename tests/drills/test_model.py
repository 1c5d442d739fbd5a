"""The long run of `tests/model/`. MODEL_SEED chooses other walks, and MODEL_WALKS how many."""

import os

import pytest

from tests.model import comparing, walks
from tests.model.conftest import people  # noqa: F401
from tests.model.machines import MACHINES, claimed_by

SEED, WALKS = os.environ.get("MODEL_SEED", walks.SEED), int(os.environ.get("MODEL_WALKS", "4"))


@pytest.mark.parametrize("machine", MACHINES)
def test_the_portal_agrees_with_the_model_through_every_transition(machine, people, on):  # noqa: F811
    chosen = walks.choose(machine.MODEL, WALKS, seed=SEED, through_every_move=True)

    tally = comparing.compare(machine, chosen, people, on)

    print(f"\n{machine.__name__}: {len(chosen)} walks, {dict(tally.steps)}", flush=True)
    assert claimed_by(machine) <= tally.transitions
    assert tally.acts == walks.acts_of(machine.MODEL).keys()
