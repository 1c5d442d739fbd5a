"""A sum and a date that a board may set. The portal acts on them, so they are not left to prose."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from casework.acts import FURTHEST_AHEAD
from casework.refusals import Refused
from casework.town.calendar import office_calendar
from standards.wording import dollars, in_a_row, long_date


@dataclass(frozen=True)
class Figures:
    amount: Decimal | None = None
    due_on: date | None = None

    @property
    def last_day(self) -> date | None:
        """Nobody can pay or report on a day when the office is closed."""
        return office_calendar().next_business_day(self.due_on) if self.due_on else None

    @property
    def grace(self) -> str:
        if not (self.due_on and self.last_day) or self.last_day == self.due_on:
            return ""
        return (
            f"The office is closed on {long_date(self.due_on)}, so the time runs through "
            f"{long_date(self.last_day)}."
        )


NO_FIGURES = Figures()


@dataclass(frozen=True)
class Blank:
    """A figure that a remedy leaves to be filled in. `most` limits a sum."""

    label: str
    needed: bool = False
    most: Decimal | None = None


@dataclass(frozen=True)
class Blanks:
    amount: Blank | None = None
    due_on: Blank | None = None

    def check(self, figures: Figures, decided_on: date, *, whole: bool = True) -> None:
        """A motion that fails need not be `whole`."""
        for name, noun in (("amount", "amount"), ("due_on", "date")):
            blank, given = getattr(self, name), getattr(figures, name) is not None
            if given and not blank:
                raise Refused(f"That decision sets no {noun}. Clear this, or choose another.", name)
            if whole and blank and blank.needed and not given:
                raise Refused(f"Give the {blank.label.lower()}.", name)
        most = self.amount.most if self.amount else None
        if figures.amount is not None and figures.amount < 0:
            raise Refused("The amount cannot be negative.", "amount")
        if figures.amount is not None and most is not None and figures.amount > most:
            raise Refused(f"It cannot be more than the {dollars(most)} that was billed.", "amount")
        if figures.due_on and figures.due_on < decided_on:
            message = f"That is before the day of the decision, {long_date(decided_on)}."
            raise Refused(message, "due_on")
        if figures.due_on and figures.due_on > decided_on + FURTHEST_AHEAD:
            raise Refused("That is more than two years away. Check the year.", "due_on")

    @property
    def advice(self) -> str:
        """What the board must or may put in its motion."""
        blanks = [blank for blank in (self.amount, self.due_on) if blank]
        if not blanks:
            return ""
        verb = "must" if blanks[0].needed else "may"
        return f"The motion {verb} give the {in_a_row(b.label.lower() for b in blanks)}"

    def in_words(self, figures: Figures) -> str:
        said = []
        if self.amount and figures.amount is not None:
            said.append(f"{self.amount.label}: {dollars(figures.amount)}.")
        if self.due_on and figures.due_on:
            said.append(f"{self.due_on.label}: {long_date(figures.due_on)}.")
            said.append(figures.grace)
        return " ".join(said).strip()
