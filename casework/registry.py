"""What the floors above register in `AppConfig.ready()`, so that nothing here imports them."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from datetime import date

    from casework.acts import Act
    from casework.cases.act_view import ActView
    from casework.cases.views import CasePage
    from casework.deadlines.models import Deadline
    from casework.notices.models import Notice

# By kind of case: its page, and the acts that the page may offer.
CASE_PAGES: dict[str, type[CasePage]] = {}
ACT_PAGES: dict[str, list[type[ActView]]] = {}

# By kind of case: what follows when its balance changes.
ON_BALANCE_CHANGE: dict[str, Callable[[Any, Act], None]] = {}

# By kind of deadline: what the law does once its last day has passed.
ON_LAPSE: dict[str, Callable[[Any, Act, Deadline], None]] = {}

# By kind of deadline: what a reminder says will happen if the day passes.
AT_STAKE: dict[str, Callable[[Any], str]] = {}

# By kind of notice: what takes effect when a letter that waited for its mailing is mailed.
ON_MAILING: dict[str, Callable[[Any, Act, Notice, date], None]] = {}
