"""The one way in which a change to land reaches the cases on it.

An official act holds one case. A sale or a plat touches several, so it takes their locks in order
of primary key, which puts a permit before the cases that hang from it, and then the parcels'.
"""

import hashlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from casework.acts import Act, Outcome, settle
from casework.cases.models import Case, CaseLink, Cases
from casework.parcels.models import Parcel
from casework.people.models import Role, User
from casework.refusals import Refused
from standards.wording import long_date

KEEPERS = frozenset({Role.CLERK, Role.DIRECTOR})

# The kinds of case that bind or serve their parcels, and whose costs are shared among them.
BINDING = ("permit", "agreement", "practice")

# A case in one of these states no longer bears on the land, and stays with the old number.
ENDED = ("withdrawn", "disapproved", "void", "canceled", "overturned")


@dataclass
class Report(Outcome):
    """An outcome with a sentence for each thing that changed."""

    effects: list[str] = field(default_factory=list)

    @property
    def digest(self) -> str:
        shown = [super().digest, self.effects, self.warnings]
        return hashlib.sha256(repr(shown).encode()).hexdigest()


@dataclass(frozen=True)
class Change:
    """One staff member's turn on some land. `held` are the keys of the cases that are locked."""

    user: User
    today: date
    held: frozenset[int]
    report: Report = field(default_factory=Report)

    @contextmanager
    def acting_on(self, case: Case) -> Iterator[Act]:
        """Each case is read afresh, since what followed on an earlier one may have changed it."""
        settle(case)
        locked = case.locked()
        if Role.APPLICANT in locked.roles_of(self.user):
            raise Refused(f"You are a party to {case.number}, so a colleague must enter this.")
        yield Act(locked, self.user, self.today, self.report)
        locked.reindex()
        locked.save()
        settle(locked)  # A back-dated start may already have run out.

    def true_date(self, day: date, name: str) -> None:
        """A deed or a plat may be far older than the ordinance, so only the future is refused."""
        if day > self.today:
            raise Refused(f"{long_date(day)} is in the future. Check the year.", name)

    def tell(self, effect: str) -> None:
        self.report.effects.append(effect)

    def warn(self, message: str) -> None:
        self.report.warnings.append(message)


def cases_on(parcels: Iterable[Parcel]) -> Cases:
    on_them = Case.objects.filter(parcels__number__in=[parcel.number for parcel in parcels])
    return Case.objects.filed().filter(pk__in=on_them.values("pk")).order_by("pk")


def _within_reach(parcels: list[Parcel], also: Iterable[int]) -> frozenset[int]:
    """What follows on one case may go on to those that are linked to it."""
    own = {*cases_on(parcels).values_list("pk", flat=True), *also}
    links = CaseLink.objects.filter(Q(source__in=own) | Q(target__in=own))
    return frozenset(own.union(*links.values_list("source", "target")))


@contextmanager
def changing(
    parcels: Iterable[Parcel], user: User, *, also: Iterable[int] = ()
) -> Iterator[Change]:
    """One transaction, with the parcels and their cases locked. Read the parcels again inside."""
    if not user.powers() & KEEPERS:
        raise PermissionDenied
    parcels, also = list(parcels), list(also)
    with transaction.atomic():
        held = _within_reach(parcels, also)
        list(Case.objects.select_for_update().filter(pk__in=held).order_by("pk").values("pk"))
        list(Parcel.objects.select_for_update().filter(number__in=[p.number for p in parcels]))
        if not _within_reach(parcels, also) <= held:
            raise Refused("A case was put on this land just now. Send the form again.")
        yield Change(user, timezone.localdate(), held)
