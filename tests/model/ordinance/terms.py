"""What every model is written in: who may act, what they may say, and what forbids it."""

from decimal import Decimal

from tests.model.ordinance.days import DAY, calendar_days

# The first person is the one who acts. The others must be turned away.
DIRECTOR = ("director", "reviewer", "clerk", "party")
REVIEWER = ("reviewer", "clerk", "party")
CLERK = ("clerk", "reviewer", "party")
STAFF = ("clerk", "party", "stranger")
PARTY = ("party", "reviewer", "stranger")
# Several acts in a row, each by its proper person, that another model takes one by one.
OTHERS = ("director",)


class Forbidden(Exception):
    """The portal must refuse this, and change nothing."""


class Unmodeled(Exception):
    """The model has no opinion, so this is not tried."""


def require(condition):
    """An act states all that it requires before it changes anything."""
    if not condition:
        raise Forbidden


def assume(condition):
    if not condition:
        raise Unmodeled


def act(by, weight=1.0, **draws):
    """Mark a method as an act. Each draw makes one argument from the model and the dice."""

    def mark(method):
        method.by, method.weight, method.draws = by, weight, draws
        return method

    return mark


def one_of(*values):
    return lambda model, dice: dice.choice(values)


def dollars(*amounts):
    return one_of(*map(Decimal, amounts))


def lately(model, dice):
    """The date on a paper: mostly today or just before, at times long ago or yet to come."""
    return model.today - dice.choice([0, 0, 0, 0, 1, 1, 2, 5, 12, 50, -1]) * DAY


def soon(model, dice):
    return model.today + dice.choice([-1, 0, 1, 3, 7, 14, 14, 30, 45]) * DAY


def around(name):
    """Within a day of one of the model's own dates, where an error of one day would show."""

    def draw(model, dice):
        day = getattr(model, name)
        return day + dice.choice([-1, 0, 0, 1]) * DAY if day else lately(model, dice)

    return draw


def either(*draws):
    return lambda model, dice: dice.choice(draws)(model, dice)


YES_OR_NO = one_of(True, False)


class Model:
    """One case, as the law has it."""

    # What is settled before the first step, and is given to both the model and the portal.
    VARIANTS = ({},)

    def __init__(self, today, state, letters=0):
        self.today, self.state, self.letters = today, state, letters
        self.appeals = []

    def decide(self, on=None):
        """Any decision can be appealed for 30 days (§ 266-15), and goes out in a letter."""
        self.appeals.append(calendar_days(on or self.today, 30))
        self.letters += 1
        return self.appeals[-1]

    def require_true(self, day, since=None):
        """Something that happened did so by today, and not before what led to it."""
        require((since or day) <= day <= self.today)

    def take_effect(self):
        """What the law does by itself, after any act and whenever days have passed."""

    def last_days(self):
        """Pairs of a kind of deadline and its last day. The day is None if it does not apply."""
        return []

    def figures(self):
        """Money, and anything else to compare."""
        return {}

    def running(self):
        every = [*self.last_days(), *(("appeal", day) for day in self.appeals)]
        return sorted((kind, day) for kind, day in every if day and day >= self.today)

    def view(self):
        shared = {"state": self.state, "letters": self.letters, "deadlines": self.running()}
        return shared | self.figures()
