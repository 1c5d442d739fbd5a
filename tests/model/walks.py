"""Random walks through a model. They are plain data, made without the portal."""

import inspect
import pickle
import traceback
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from random import Random

from tests.model.ordinance.days import DAY
from tests.model.ordinance.terms import Forbidden, Unmodeled

FIRST_DAY = date(2027, 1, 1)
SEED, AMONG, LENGTH = "1", 80, 32
WAIT = "wait"
# Just after midnight, at the desk, and when it is already tomorrow in UTC.
HOURS = ("00:01", "10:00", "23:50")


@dataclass(frozen=True)
class Step:
    name: str
    arguments: dict
    by: str = ""
    by_right: bool = True

    def __str__(self):
        said = ", ".join(f"{name}={value}" for name, value in self.arguments.items())
        return f"{self.by or 'time'}: {self.name}({said})"


@dataclass
class Walk:
    begins_on: date
    variant: dict
    steps: list = field(default_factory=list)
    # Each kind of thing that happens on it, by which walks are chosen.
    meets: set = field(default_factory=set)
    # Its acts, each with the state that it led to if that was new. These count for more.
    moves: set = field(default_factory=set)


def acts_of(model_class):
    return dict(inspect.getmembers(model_class, lambda member: hasattr(member, "draws")))


def twin(model):
    """A deep copy, made the quick way."""
    return pickle.loads(pickle.dumps(model))


def take(model, step):
    """Raises `Forbidden` or `Unmodeled`, and leaves the model as it was, or else does it."""
    if step.name == WAIT:
        model.today += step.arguments["days"] * DAY
    elif step.by_right:
        getattr(model, step.name)(**step.arguments)
    else:
        raise Forbidden
    model.take_effect()


def draw_wait(model, dice):
    """Often to a last day or the day after it. No days at all is a second sweep."""
    days = dice.choice([0, 1, 1, 2, 3, 7, 20, 45, 400 if dice.random() < 0.3 else 1])
    if (running := model.running()) and dice.random() < 0.6:
        days = (dice.choice(running)[1] - model.today).days + dice.choice([0, 1, 1])
    hour = dice.choice(HOURS) if days else None
    return Step(WAIT, {"days": days, "hour": hour, "sweep": not days or dice.random() < 0.5})


def why_not(model, step):
    """The lines of the model that forbid the step. If none does, it is taken."""
    try:
        take(model, step)
    except Forbidden as refusal:
        return tuple(line for _, line in traceback.walk_tb(refusal.__traceback__))[2:]
    return None


def draw_walk(model_class, dice):
    walk = Walk(FIRST_DAY + dice.randrange(731) * DAY, dice.choice(model_class.VARIANTS))
    model, acts = model_class(walk.begins_on, **walk.variant), acts_of(model_class)
    names, weights, idle = list(acts), [act.weight for act in acts.values()], 0
    while len(walk.steps) < LENGTH and (idle := idle + 1) < 150:
        before = model.state
        if idle == 1 and dice.random() < 0.4:
            take(model, wait := draw_wait(model, dice))
            walk.steps.append(wait)
            walk.meets.add((WAIT, wait.arguments["sweep"], before, model.state))
            continue
        [name] = dice.choices(names, weights)
        arguments = {key: draw(model, dice) for key, draw in acts[name].draws.items()}
        rightful, *others = acts[name].by
        step = Step(name, arguments, rightful)
        try:
            if others and dice.random() < 0.05:
                # Only what the right person could do says anything about the wrong one.
                if why_not(twin(model), step) is None:
                    walk.steps.append(Step(name, arguments, dice.choice(others), by_right=False))
                    walk.meets.add((name, "by the wrong person"))
            elif (lines := why_not(model, step)) is None:
                walk.steps.append(step)
                walk.meets.add((name, before, model.state))
                walk.moves |= {name, (name, model.state != before and model.state)}
                idle = 0
            elif dice.random() < (0.02 if (name, lines) in walk.meets else 0.25):
                walk.steps.append(step)
                walk.meets.add((name, lines))
        except Unmodeled:
            pass
    return walk


def is_a_day_early(model, step):
    """Whether the model would allow it tomorrow, or with its dates a day later."""
    tomorrow = twin(model)
    tomorrow.today += DAY
    dates = {name: day + DAY for name, day in step.arguments.items() if isinstance(day, date)}
    later = replace(step, arguments=step.arguments | dates)
    with suppress(Unmodeled):
        return not (why_not(tomorrow, step) and why_not(twin(model), later))
    return False


def add_refusals(model_class, walk, dice):
    """After each step, try whatever the model forbids for a new reason, or by just one day."""
    model, steps, tried = model_class(walk.begins_on, **walk.variant), [], set()
    acts = acts_of(model_class)
    for step in walk.steps:
        steps.append(step)
        why_not(model, step)
        if step.name == WAIT and not step.arguments["sweep"]:
            continue  # The walk's own next act is to be the one that finds nothing settled.
        trial = twin(model)
        for name, act in acts.items():
            for _ in range(6 if act.draws else 1):
                arguments = {key: draw(model, dice) for key, draw in act.draws.items()}
                probe = Step(name, arguments, act.by[0])
                with suppress(Unmodeled):
                    if (lines := why_not(trial, probe)) is None:
                        trial = twin(model)
                    elif (reason := (name, lines, is_a_day_early(model, probe))) not in tried:
                        tried.add(reason)
                        steps.append(probe)
    return replace(walk, steps=steps)


def choose(model_class, walks, *, seed=SEED, steps=LENGTH, through_every_move=False):
    """Walks cost little to draw and much to run, so take those that each meet the most news.

    With `through_every_move`, go on until no walk that was drawn has an act or a move to add.
    """
    dice = Random(f"{model_class.__name__} {seed}")
    drawn = [draw_walk(model_class, dice) for _ in range(max(AMONG, 5 * walks))]
    chosen, met = [], set()
    owed = set().union(*(walk.moves for walk in drawn if through_every_move))
    while len(chosen) < walks or owed:
        among = drawn if len(chosen) < walks else [walk for walk in drawn if walk.moves & owed]
        best = max(among, key=lambda walk: len(walk.meets - met) + 3 * len(walk.moves - met))
        drawn.remove(best)
        chosen.append(best)
        met |= best.meets | best.moves
        owed -= best.moves
    cut = (replace(walk, steps=walk.steps[:steps]) for walk in chosen)
    return [add_refusals(model_class, walk, dice) for walk in cut]
