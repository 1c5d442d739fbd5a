"""What inspecting means for each kind of case. The app that owns the kind registers a `Scope`."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from casework.acts import Act
from casework.cases.models import Case
from casework.inspections.models import Inspection


@dataclass(frozen=True)
class Checklist:
    subject: str
    items: Sequence[str]


class Scope:
    purposes: Sequence[Inspection.Purpose]

    def __init__(self, case: Any) -> None:
        self.case = case

    @property
    def is_open(self) -> bool:
        raise NotImplementedError

    @property
    def section(self) -> str:
        """What lets the Town require changes."""
        raise NotImplementedError

    @property
    def work_section(self) -> str:
        """What lets it make them itself."""
        raise NotImplementedError

    @property
    def is_towns_own(self) -> bool:
        """The Town writes itself no letters."""
        return False

    @property
    def first_day(self) -> date | None:
        """The earliest on which it can have been inspected, if the record says."""
        return None

    def checklists(self) -> list[Checklist]:
        raise NotImplementedError

    def doubts(self, purpose: Inspection.Purpose) -> list[str]:
        """What should give an inspector pause before passing it."""
        return []

    def link(self, act: Act) -> Any:
        """A way to answer a letter with no account, if this kind of case has one."""
        return None

    def follow(self, act: Act) -> None:
        """Bring the case into line, after any change to its inspections or corrections."""


SCOPES: dict[str, type[Scope]] = {}


def scope_of(case: Case) -> Scope:
    return SCOPES[case.kind](case)


def is_open(case: Case) -> bool:
    return scope_of(case).is_open
