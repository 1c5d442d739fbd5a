"""The changes of owner that a parcel file showed, and that wait for staff."""

from collections import defaultdict
from collections.abc import Iterable

from django.db import transaction
from django.db.models import Q
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils import timezone

from casework.cases.chores import Chore, Desk, Listing
from casework.cases.models import Case, Cases
from casework.cases.succession import Successor
from casework.land import owners
from casework.land.changes import ENDED, KEEPERS
from casework.people.models import User
from idde.discharges.models import Discharge
from permits.construction.models import Permit
from permits.maintenance.models import Practice
from stormwater_portal.imports.models import FoundOwner

# The cases on which a sale moves a duty, writes a letter or warns staff.
LIVE = (
    (Q(kind="practice") & ~Q(state=Practice.State.RETIRED))
    | (Q(kind="agreement") & ~Q(state__in=ENDED))
    | Q(kind="permit", state__in=Permit.OPEN)
    | Q(kind="discharge", state__in=Discharge.OPEN)
)


def cases_by_parcel(cases: Cases, numbers: Iterable[str]) -> dict[str, list[Case]]:
    """Those of these cases that are live, by the numbers of their parcels."""
    on_them = cases.filter(LIVE, parcels__number__in=list(numbers))
    found = defaultdict(list)
    pairs = list(on_them.order_by("number").values_list("parcels__number", "pk"))
    by_key = Case.objects.in_bulk([pk for _, pk in pairs])
    for number, pk in pairs:
        found[number].append(by_key[pk])
    return found


def chores(desk: Desk) -> list[Chore]:
    count = FoundOwner.objects.waiting().count() if desk.powers & KEEPERS else 0
    if not count:
        return []
    text = f"Record or dismiss {count} change{pluralize(count)} of owner"
    return [Chore(Listing("New owners in the parcel file", reverse("found_owners")), text)]


@transaction.atomic
def dismiss(found: FoundOwner, user: User) -> None:
    """It was no sale, and later files that say the same will not ask again.

    A parcel with no owner on record gets this one, as a record from which nothing follows.
    """
    waiting = FoundOwner.objects.waiting().filter(pk=found.pk)
    is_first = waiting.update(dismissed_on=timezone.localdate(), dismissed_by=user)
    if is_first and owners.owner_of(found.parcel) is None:
        successor = Successor(found.name, found.address)
        owners.record_owner(found.parcel, user, successor=successor, on=None)
        found.parcel.owners.current().update(from_file=found.file_name)
