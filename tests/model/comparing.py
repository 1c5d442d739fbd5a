"""Takes a walk through the model and the portal together, and compares them after each step."""

from collections import Counter
from contextlib import contextmanager
from dataclasses import dataclass, field

from django.core.exceptions import PermissionDenied
from django.db import connection, transaction
from django_fsm.signals import post_transition

from casework.notices.models import Email
from casework.refusals import Refused
from casework.timers.sweep import keep_time, sweep
from tests.model import transitions
from tests.model.ordinance.terms import Forbidden
from tests.model.walks import WAIT, take


@dataclass
class Tally:
    steps: Counter = field(default_factory=Counter)
    acts: set = field(default_factory=set)
    transitions: set = field(default_factory=set)


@contextmanager
def noting(taken):
    """Not for a refused act, which may move a case before it is rolled back."""

    def note(instance, name, **kwargs):
        taken.add(transitions.name_of(type(instance), name))

    post_transition.connect(note)
    try:
        yield
    finally:
        post_transition.disconnect(note)


def compare(office_class, walks, people, on):
    tally = Tally()
    for walk in walks:
        with transaction.atomic():
            on(walk.begins_on)
            _walk(office_class, walk, people, on, tally)
            transaction.set_rollback(True)
    return tally


def _walk(office_class, walk, people, on, tally):
    model = office_class.MODEL(walk.begins_on, **walk.variant)
    office = office_class(people, **walk.variant)
    story, is_swept = [f"From {walk.begins_on}, with {walk.variant}:"], True
    try:
        _must_agree(office, model)
        for step in walk.steps:
            try:
                take(model, step)
                is_allowed = True
            except Forbidden:
                is_allowed = False
            story.append(f"{model.today} {step}{'' if is_allowed else ' is forbidden'}")
            if step.name == WAIT:
                if step.arguments["days"]:
                    on(f"{model.today} {step.arguments['hour']}")
                is_swept = False
                tally.steps["waits"] += 1
                if not step.arguments["sweep"]:
                    continue  # The next act finds deadlines that nothing has settled.
            elif is_allowed:
                with noting(tally.transitions):
                    office.do(step)
                tally.steps["acts"] += 1
                tally.acts.add(step.name)
            else:
                _must_refuse(office, step, is_swept)
                tally.steps["refusals"] += 1
                if is_swept:
                    continue  # No row has changed, so there is nothing new to compare.
            if not is_swept:
                with noting(tally.transitions):
                    assert keep_time().failed == 0
                is_swept = True
            _must_agree(office, model)
        story.append("The whole sweep, with its outbox.")
        assert sweep().failed == 0
        _must_agree(office, model)
        # That of a letter which was canceled first is never sent.
        assert not Email.objects.filter(sent_at=None, notice__canceled_on=None).exists()
    except Exception as error:
        error.add_note("\n".join(story))
        raise


def _must_agree(office, model):
    shown, expected = office.view(), model.view()
    differences = [
        f"{name}: the portal has {shown[name]}, and the model {expected[name]}"
        for name in shown | expected
        if shown[name] != expected[name]
    ]
    assert not differences, "\n".join(differences)


def _must_refuse(office, step, is_swept):
    """A refused act still settles what has run out, so only swept records stay just the same."""
    office.witness.forget()
    try:
        with connection.execute_wrapper(office.witness):
            office.do(step)
    except (Refused, PermissionDenied):
        changed = office.witness.changed()
        assert not (is_swept and changed), f"The refusal changed {changed}."
    else:
        raise AssertionError("The portal allowed it.")
