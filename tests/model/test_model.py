"""The short run. `tests/drills/test_model.py` is the long one, and docs/proof.md explains both."""

import ast
import sys
from pathlib import Path

import pytest

from tests.model import comparing, ordinance, transitions, walks
from tests.model.machines import MACHINES, claimed_by


@pytest.mark.parametrize("machine", MACHINES)
def test_the_portal_agrees_with_the_model_after_every_step(machine, people, on):
    chosen = walks.choose(machine.MODEL, machine.SHORT_WALKS, steps=22)

    tally = comparing.compare(machine, chosen, people, on)

    assert tally.steps.keys() == {"acts", "refusals", "waits"}


def test_every_transition_belongs_to_a_machine():
    """The long run then checks that each machine takes those that it claims."""
    assert set().union(*map(claimed_by, MACHINES)) == transitions.declared()


def test_every_kind_of_case_has_a_machine():
    """Even one that has a state and, as yet, no transition."""
    modeled = {name for machine in MACHINES for name in machine.TAKES}

    assert {model.__name__ for model in transitions.machines()} == {"Case", *modeled}


def test_the_models_import_nothing_of_the_portal():
    imported = set()
    for source in Path(ordinance.__file__).parent.glob("*.py"):
        for node in ast.walk(ast.parse(source.read_text())):
            if isinstance(node, ast.Import):
                imported |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                imported.add(node.module)

    others = {name for name in imported if not name.startswith(ordinance.__name__)}
    assert others <= sys.stdlib_module_names
