"""Where orders, forfeitures and costs join a violation's life. They register in `ready()`."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from casework.acts import Act
    from enforcement.violations.models import Violation

# The code of the decision that a notice of violation is.
NOTICE = "violation.notice"

# Each names what must be dealt with before a violation is closed or dismissed, or returns "".
BEFORE_CLOSING: list[Callable[[Violation], str]] = []

# Each is called with the violation locked, after its first day, last day or state has changed.
ON_CHANGE: list[Callable[[Violation, Act], None]] = []


def changed(violation: Violation, act: Act) -> None:
    """Saved first, so that a follower that reads the database sees the change."""
    violation.save()
    for follow in ON_CHANGE:
        follow(violation, act)
