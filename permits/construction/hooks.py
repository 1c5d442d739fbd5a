"""Where the apps that build on a permit join its life. They register in `AppConfig.ready()`."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from datetime import date

    from casework.acts import Act
    from casework.cases.succession import Successor
    from permits.construction.models import Permit

# Each names what a permit still waits for, such as "the fee in lieu", or returns "".
BEFORE_ISSUING: list[Callable[[Permit], str]] = []
BEFORE_CLOSING: list[Callable[[Permit], str]] = []

# Each is called with the permit locked.
ON_OPENING: list[Callable[[Permit, Act], None]] = []
ON_PLAN_CHANGE: list[Callable[[Permit, Act], None]] = []
ON_TRANSFER: list[Callable[[Permit, Act, Successor, date], None]] = []
ON_CLOSING: list[Callable[[Permit, Act], None]] = []
ON_VOIDING: list[Callable[[Permit, Act], None]] = []
