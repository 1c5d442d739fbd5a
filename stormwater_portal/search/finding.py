"""What a person's words find, among the records that they may open."""

import re
from dataclasses import dataclass
from typing import Any

from django.db.models import F, FilteredRelation, OuterRef, Q, QuerySet, Subquery

from casework.cases.index import read_through
from casework.cases.models import Case, Party, hidden_from, party_to
from casework.cases.words import plain
from casework.land import lookup
from casework.parcels.models import Parcel
from casework.people.models import User
from idde.outfalls.models import Outfall
from permits.construction.models import Permit
from permits.maintenance.models import Practice

MOST_COUNTED = 200
NUMBER = re.compile(r"([a-z]+)([0-9]{4})([0-9]{1,9})")


@dataclass(frozen=True)
class Group:
    """The first few records of one sort. Counting stops just past `MOST_COUNTED`."""

    key: str
    title: str
    rows: list[Any]
    count: int

    @property
    def count_in_words(self) -> str:
        return f"more than {MOST_COUNTED}" if self.count > MOST_COUNTED else str(self.count)

    @property
    def has_more(self) -> bool:
        return self.count > len(self.rows)


def case_number(typed: str) -> str:
    """As the portal writes it, if this is one with or without its dashes and zeros."""
    parts = NUMBER.fullmatch("".join(plain(typed)))
    return f"{parts[1].upper()}-{parts[2]}-{int(parts[3]):04d}" if parts else ""


def exactly(user: User, typed: str) -> Case | Parcel | Outfall | None:
    """The record that has this number, or had it before it was imported, unless several have."""
    if not any(sign.isdecimal() for sign in typed):
        return None  # A word, even one that is also an ID, may mean much else.
    cases, number = Case.objects.visible_to(user), case_number(typed)
    found: list[Any] = list(cases.filter(number=number)) if number else []
    for imported in () if found else (Permit, Practice):
        bearing = imported.objects.filter(old_id__in=[typed, typed.upper()])
        if keys := list(bearing.values_list("pk", flat=True)):
            found += cases.filter(pk__in=keys)[:2]
    if user.works_for_town:
        found += Parcel.objects.filter(number__in=[typed, "".join(plain(typed)).upper()])
        found += Outfall.objects.filter(code__iexact=typed)
    return found[0] if len(found) == 1 else None


def groups(user: User, typed: str, *, shown: int, only: str = "") -> list[Group]:
    """Those with anything in them."""
    if not plain(typed):
        return []
    sorts: dict[str, tuple[str, QuerySet[Any]]] = {"own": ("Your own cases", _own(user, typed))}
    if user.works_for_town:
        enough = MOST_COUNTED + 1 + len(hidden_from(user))
        cases = Case.objects.for_staff(user).matching(typed, newest=enough)
        sorts = {
            "cases": ("Cases", cases.order_by("-pk")),
            **sorts,
            "parcels": ("Parcels", lookup.matching(typed, as_staff=True)),
            "outfalls": ("Outfalls", outfalls_matching(typed)),
        }
    found = []
    for key, (title, records) in sorts.items():
        if only not in ("", key):
            continue
        if keys := list(records.values_list("pk", flat=True)[: MOST_COUNTED + 1]):
            rows = _described(records.model).in_bulk(keys[:shown])
            found.append(Group(key, title, [rows[pk] for pk in keys if pk in rows], len(keys)))
    return found


def _own(user: User, typed: str) -> QuerySet[Case]:
    """A draft keeps no search text until it is filed."""
    if not party_to(user):
        return Case.objects.none()
    own = Case.objects.of_party(user)
    drafts = own.filter(read_through(own.filter(number=None), typed, "title", "address"))
    return (own.filed().matching(typed) | drafts).order_by("-pk")


def outfalls_matching(typed: str) -> QuerySet[Outfall]:
    outfalls = Outfall.objects.all()
    return outfalls.filter(read_through(outfalls, typed, "code", "location", "receiving_water"))


def _described(model: Any) -> QuerySet[Any]:
    """With what a line of the results shows, which is read only for the lines shown."""
    if model is Case:
        leads = Party.objects.current().leading().filter(case=OuterRef("pk"))
        return Case.objects.annotate(party_name=Subquery(leads.values("name")[:1]))
    if model is Parcel:
        names = {"owner_name": F("owner__name"), "owner_company": F("owner__organization")}
        owner = FilteredRelation("owners", condition=Q(owners__until=None, owners__struck_on=None))
        return Parcel.objects.alias(owner=owner).annotate(**names).defer("outline")
    return Outfall.objects.all()
