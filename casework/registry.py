"""What the floors above register in `AppConfig.ready()`, so that nothing here imports them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence, Set
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from datetime import date

    from django.db.models import QuerySet

    from casework.acts import Act
    from casework.cases.act_view import ActView
    from casework.cases.chores import Chore, Desk
    from casework.cases.models import Case, Party
    from casework.cases.succession import Successor
    from casework.cases.views import CasePage, Panel
    from casework.deadlines.models import Deadline
    from casework.decisions.models import Decision, Verdict
    from casework.land.charges import Charge
    from casework.notices.models import Notice
    from casework.parcels.models import Parcel
    from casework.people.models import User
    from casework.records.binding import Part
    from casework.records.contents import Version

# By kind of case: its page, the acts that the page may offer, and what other apps add to it.
CASE_PAGES: dict[str, type[CasePage]] = {}
ACT_PAGES: dict[str, list[type[ActView]]] = defaultdict(list)
PANELS: dict[str, list[Panel]] = defaultdict(list)

# For the dashboard: what this person should do, and where the next move is someone else's.
CHORES: list[Callable[[Desk], Iterable[Chore]]] = []
WAITING: list[Callable[[Desk], Iterable[Chore]]] = []

# By kind of case: what follows when its balance changes.
ON_BALANCE_CHANGE: dict[str, Callable[[Any, Act], None]] = {}

# By kind of deadline: what the law does once its last day has passed.
ON_LAPSE: dict[str, Callable[[Any, Act, Deadline], None]] = {}

# By kind of deadline: what a reminder says will happen if the day passes.
AT_STAKE: dict[str, Callable[[Any], str]] = {}

# The kinds of the Town's own deadlines that a party relies on, and is told of when they move.
PROMISED: set[str] = set()

# By kind of deadline: the reminder to give, where an e-mail to staff is not all that is owed.
ON_REMINDER: dict[str, Callable[[Any, Act, Deadline], None]] = {}

# By kind of notice: what takes effect when a letter that waited for its mailing is mailed.
ON_MAILING: dict[str, Callable[[Any, Act, Notice, date], None]] = {}

# By kind of notice: what is counted afresh when the day of that mailing is corrected.
ON_REDATING: dict[str, Callable[[Any, Act, Notice, date], None]] = {}

# By kind of case: what follows on each case of a parcel when that parcel has a new owner.
ON_NEW_OWNER: dict[str, Callable[[Any, Act, Parcel, Successor, date], None]] = {}

# By kind of case: what else follows when some of its parcels are retired, and others replace them.
ON_RENUMBERING: dict[str, Callable[[Any, Act, Sequence[Parcel], Sequence[Parcel], date], None]] = {}

# By kind of case: what else to undo when a sale is struck and the former party is back.
ON_SALE_STRUCK: dict[str, Callable[[Any, Act], None]] = {}

# By code of decision: what a board's verdict does to it, unless it affirms. One that returns
# False, or a code with no entry, leaves the Director a chore: to carry the verdict out.
ON_VERDICT: dict[str, Callable[[Any, Act, Decision, Verdict], bool]] = {}

# Further steps of the sweep. Each finds the cases that it has work on, and does it on one.
SWEEP_STEPS: list[tuple[Callable[[], Iterable[Case]], Callable[[Case], int]]] = []

# And those that concern no one case. They run before the outbox is emptied.
SWEEP_JOBS: list[Callable[[], object]] = []

# Each may take a courtesy e-mail, by its reader, case, subject and text, to send later.
KEEP_FOR_LATER: list[Callable[[User, Case, str, str], bool]] = []

# When someone's sessions are ended: what else lets them in unasked. Then who ended them, if anyone.
ON_ACCESS_ENDED: list[Callable[[User, User | None], None]] = []

# By kind of case: what else belongs in its whole record.
RECORD_PARTS: dict[str, list[Callable[[Any, Version], Iterable[Part]]]] = defaultdict(list)

# For every kind of case, registered or yet to be.
EVERY_PANEL: list[Panel] = []

# By kind of case: those that a staff member may not see as staff, although not a party to them.
KEPT_FROM: dict[str, Callable[[User], QuerySet[Any]]] = {}

# By kind of case: whether someone is on it by a right of their own, and not for its leading party.
IN_OWN_RIGHT: dict[str, Callable[[Party], bool]] = {}

# For a parcel's page: the liens and other charges on any of these parcels.
PARCEL_CHARGES: list[Callable[[Set[Parcel]], Iterable[Charge]]] = []
