"""The owners in a parcel file. Where no live case is on the land, the record simply follows it."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from typing import Any, NamedTuple

from casework.cases.models import Case, Party
from casework.land.models import Ownership
from casework.parcels.fields import search_text
from casework.parcels.models import Parcel
from permits.maintenance.models import Keeper, Practice
from stormwater_portal.imports import bulk, sales
from stormwater_portal.imports.columns import Record
from stormwater_portal.imports.kinds import addresses
from stormwater_portal.imports.kinds.base import Difference, NewOwner, Run
from stormwater_portal.imports.models import FoundOwner

LONGEST_NAME = 150
# What a county prints for an owner who has asked not to be named.
WITHHELD = {"not available", "confidential", "current owner", "name withheld", "unknown"}
ENTERED = ("parcel", "name", "address", "place", "search_text")


def _words(text: str) -> list[str]:
    plain = re.sub(r"[.'\u2019\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
    return [word for word in re.findall(r"[^\W_]+", plain) if word != "and"]


def same_name(one: str, other: str) -> bool:
    """Case, accents, punctuation and the order of the words make no difference."""
    if one == other:
        return True
    mine, theirs = _words(one), _words(other)
    return set(mine) == set(theirs) or "".join(mine) == "".join(theirs)


def prepare(record: Record, run: Run) -> bool:
    """Join the two owners under one name, as a letter addresses them."""
    values = record.values
    names = [values.get("owner"), values.get("second_owner")]
    named = dict.fromkeys(name for name in names if name and name.casefold() not in WITHHELD)
    values["owner"] = " & ".join(named)
    address = values.get("owner_address") or ""
    values["owner_address"] = "" if address.casefold() in WITHHELD else address
    addresses.join(values, "owner_address", ", ")
    if len(values["owner"]) > LONGEST_NAME:
        cause = f"The two owners' names come to more than {LONGEST_NAME} letters. Shorten one."
        run.refuse(cause, record, "second_owner")
        return False
    return True


class Entry(NamedTuple):
    """An `Ownership`, without the cost of making one."""

    pk: int
    parcel: int
    name: str
    organization: str
    address: str
    place: int
    until: Any
    from_file: str

    @property
    def full_name(self) -> str:
        return ", ".join(filter(None, (self.name, self.organization)))


def _names(holder: Entry | Party, record: Record) -> bool:
    """A deed may name the company where a form names the person who acts for it."""
    known = [holder.name, holder.organization, holder.full_name]
    if isinstance(holder, Entry) and holder.from_file and "second_owner" not in record.values:
        known.append(holder.name.rpartition(" & ")[0])  # This file has no room for the other.
    return any(name and same_name(name, record.values["owner"]) for name in known)


def _with_text(rows: list[tuple[int, str, str, int]]) -> list[tuple[int, str, str, int, str]]:
    return [(*row, search_text(row[1], row[2])) for row in rows]


@dataclass(frozen=True)
class Stakes:
    """What rests on parcels, by their keys. It is read once for a file."""

    cases: dict[int, list[int]]
    keepers: dict[int, list[Party]]
    found: dict[int, FoundOwner]

    @classmethod
    def read(cls) -> "Stakes":
        cases, keepers = defaultdict(list), defaultdict(list)
        live = Case.objects.filed().filter(sales.LIVE).order_by("number")
        for parcel, case in live.values_list("parcels", "pk"):
            cases[parcel].append(case)
        kept = Practice.objects.filter(sales.LIVE, maintained_by=Keeper.OWNER)
        sites = dict(kept.values_list("pk", "sits_on"))
        for party in Party.objects.current().leading().filter(case__in=kept.values("pk")):
            keepers[sites[party.case_id]].append(party)
        found = {owner.parcel_id: owner for owner in FoundOwner.objects.unrecorded()}
        return cls(dict(cases), dict(keepers), found)


class Batch:
    """The owners of one batch of rows. Nothing is written until `save`."""

    def __init__(self, run: Run, parcels: list[int]) -> None:
        if "stakes" not in run.memory:
            run.memory["stakes"] = Stakes.read()
        self.run = run
        self.stakes: Stakes = run.memory["stakes"]
        self.chains: dict[int, list[Entry]] = defaultdict(list)
        standing = Ownership.objects.standing().filter(parcel__in=parcels)
        for row in standing.values_list(*Entry._fields):
            self.chains[row[1]].append(Entry(*row))
        self.of_new_parcels: dict[str, tuple[str, str]] = {}
        self.firsts: list[tuple[int, str, str, int]] = []
        self.buyers: list[tuple[int, str, str, int]] = []
        self.changes: dict[int, dict[str, Any]] = {}
        self.found: list[FoundOwner] = []
        self.outdated: list[int] = []

    def first(self, record: Record) -> None:
        """The owner of a parcel that is itself new."""
        values = record.values
        if values["owner"]:
            self.of_new_parcels[values["number"]] = values["owner"], values["owner_address"]

    def follow(self, parcel: int, record: Record) -> list[Difference]:
        name, address = record.values["owner"], record.values["owner_address"]
        if not name:
            return []
        chain = self.chains[parcel]
        owner = next((entry for entry in chain if entry.until is None), None)
        place = max((entry.place for entry in chain), default=0)
        if owner is None:
            keepers = self.stakes.keepers.get(parcel, [])
            if keepers and not any(_names(party, record) for party in keepers):
                return self._hold(parcel, record, keepers[0].full_name, place)
            self.firsts.append((parcel, name, address, place + 1))
            return [Difference("Owner", None, name)]
        if _names(owner, record):
            if parcel in self.stakes.found:
                self.outdated.append(parcel)
            return self._readdress(owner, record)
        if not owner.from_file and any(_names(entry, record) for entry in chain):
            cause = f"{name} sold to {owner.full_name}, as staff recorded. The file is behind."
            self.run.warn(cause, record, "owner")
            return []
        if parcel in self.stakes.cases:
            return self._hold(parcel, record, owner.full_name, place)
        self.changes[owner.pk] = {"until": self.run.today}
        self.buyers.append((parcel, name, address, place + 1))
        return [Difference("Owner", owner.full_name, name)]

    def _readdress(self, owner: Entry, record: Record) -> list[Difference]:
        address = record.values["owner_address"]
        if not address or address == owner.address or _words(address) == _words(owner.address):
            return []
        if owner.address and not owner.from_file:
            cause = f"Staff entered another address for {owner.full_name}, which is kept."
            self.run.warn(cause, record, "owner_address")
            return []
        text = search_text(owner.name, owner.organization, address)
        self.changes[owner.pk] = {"address": address, "search_text": text}
        return [Difference("Owner's mailing address", owner.address, address)]

    def _hold(self, parcel: int, record: Record, former: str, place: int) -> list[Difference]:
        """Leave the record as it is, and ask staff, unless they have dismissed this very name."""
        run, values = self.run, record.values
        earlier = self.stakes.found.get(parcel)
        is_known = earlier is not None and same_name(earlier.name, values["owner"])
        if earlier and is_known and earlier.dismissed_on:
            return []
        cases = self.stakes.cases.get(parcel, [])
        run.new_owners.append(NewOwner(values["number"], former, values["owner"], cases))
        if not is_known:
            self.outdated.append(parcel)
            found = FoundOwner(parcel_id=parcel, after_place=place, former=former)
            found.name, found.address = values["owner"], values["owner_address"]
            found.file_name, found.found_on = run.file_name, run.today
            self.found.append(found)
        return []

    def save(self) -> None:
        """The new parcels must have been stored. A buyer dates from today: a file has no deeds."""
        run = self.run
        new = Parcel.objects.filter(number__in=list(self.of_new_parcels)).order_by()
        for number, parcel in new.values_list("number", "pk"):
            self.firsts.append((parcel, *self.of_new_parcels[number], 1))
        bulk.update(Ownership, self.changes)
        entry = Ownership(entered_by=run.user, entered_on=run.today, from_file=run.file_name)
        bulk.insert(entry, ENTERED, _with_text(self.firsts))
        entry.since = run.today
        bulk.insert(entry, ENTERED, _with_text(self.buyers))
        if self.outdated:
            FoundOwner.objects.filter(parcel__in=self.outdated).delete()
        FoundOwner.objects.bulk_create(self.found)
