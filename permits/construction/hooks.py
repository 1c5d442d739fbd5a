"""Where the apps that build on a permit join its life. They register in `AppConfig.ready()`."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from datetime import date

    from casework.acts import Act
    from casework.cases.succession import Successor
    from permits.construction.models import Permit

# Each names, by key, what any of these permits still waits for, such as "the fee in lieu".
BEFORE_ISSUING: list[Callable[[Sequence[Permit]], Mapping[int, str]]] = []
BEFORE_CLOSING: list[Callable[[Sequence[Permit]], Mapping[int, str]]] = []

# Each is called with the permit locked.
ON_OPENING: list[Callable[[Permit, Act], None]] = []
ON_PLAN_CHANGE: list[Callable[[Permit, Act], None]] = []
ON_TRANSFER: list[Callable[[Permit, Act, Successor, date], None]] = []
ON_CLOSING: list[Callable[[Permit, Act], None]] = []
ON_VOIDING: list[Callable[[Permit, Act], None]] = []
