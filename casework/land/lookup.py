"""Finding a parcel from what someone types, and what to tell them about the one they chose."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from casework.cases import index
from casework.cases.words import DIRECTIONS, Spellings, sought
from casework.land.models import Ownership
from casework.parcels import numbers
from casework.parcels.models import Parcel
from standards.profile import Profile

SUGGESTED = 8
# How a county writes the kind of a municipality, by the kind's first letter.
KINDS = {"town", "tn", "t", "village", "vil", "vlg", "v", "city", "c"}


def _at_word_start(spellings: Spellings) -> Spellings:
    """One or two signs are in nearly any parcel's text, so they count only where a word starts."""
    short = [each for each in spellings if len(each) < index.TRIGRAM]
    rural = [letter + each for each in short if each.isdecimal() for letter in DIRECTIONS]
    return tuple(f" {each}" if each in short + rural else each for each in (*spellings, *rural))


def matching(typed: str, *, as_staff: bool = False, unfinished: bool = False) -> QuerySet[Parcel]:
    """Each word must be in the number or the site address, or for staff in the owner's details.

    Those at the house number that was typed come first, and then any others found without the
    help of their owner's details.
    """
    words = [_at_word_start(each) for each in sought(typed, unfinished=unfinished)]
    if not words:
        return Parcel.objects.none() if typed.strip() else Parcel.objects.all()
    own = index.PARCELS.containing(words)
    found = Parcel.objects.all() if as_staff else Parcel.objects.filter(own)
    for word in words if as_staff else ():
        owned = Ownership.objects.current().filter(index.OWNERS.containing([word]))
        named = Parcel.objects.filter(index.PARCELS.containing([word]))
        either = named.order_by().values("pk").union(owned.order_by().values("parcel"), all=True)
        found = found.filter(pk__in=either)
    leads = Q(address__istartswith=f"{typed.split()[0]} ")
    return found.alias(leads=leads, own=own).order_by("-leads", "-own", "address", "number")


def _listed(parcels: QuerySet[Parcel], *, as_staff: bool) -> QuerySet[Parcel]:
    """A bare number may be on record only because of an investigation, so it is for staff."""
    parcels = parcels.defer("outline")
    return parcels if as_staff else parcels.exclude(address="", latitude=None)


@dataclass(frozen=True)
class Suggestions:
    typed: str
    parcels: list[Parcel]
    has_more: bool


def suggest(typed: str, *, as_staff: bool) -> Suggestions:
    """Live parcels, for words that may still be being typed."""
    typed = typed.replace("\0", "").strip()[:200]
    if not typed:
        return Suggestions("", [], has_more=False)
    found = matching(typed, as_staff=as_staff, unfinished=True).filter(retired_on=None)
    parcels = list(_listed(found, as_staff=as_staff)[: SUGGESTED + 1])
    return Suggestions(typed, parcels[:SUGGESTED], has_more=len(parcels) > SUGGESTED)


@dataclass(frozen=True)
class Choice:
    number: str
    parcel: Parcel | None
    warning: str


def choices(typed: str, law: Profile, *, as_staff: bool) -> list[Choice]:
    """The numbers in a field, each with what is on record. Errors are left to the field."""
    try:
        listed = numbers.read(typed.replace("\0", ""), law)
    except ValueError:
        return []
    known = _listed(Parcel.objects.all(), as_staff=as_staff).in_bulk(listed, field_name="number")
    return [
        Choice(number, known.get(number), _warning(number, known.get(number), law))
        for number in listed
    ]


def warnings(typed: Sequence[str], law: Profile) -> list[str]:
    """One for each parcel that the county puts in another municipality, or of an odd shape."""
    known = Parcel.objects.defer("outline").in_bulk(typed, field_name="number")
    return list(filter(None, (_warning(number, known.get(number), law) for number in typed)))


def _warning(number: str, parcel: Parcel | None, law: Profile) -> str:
    town = law.town
    if parcel and is_elsewhere(parcel.municipality, name=town.name, body=town.body):
        return (
            f"The county lists parcel {number} under “{parcel.municipality}”, not the {town.name}. "
            f"The {town.body} issues permits only inside its boundaries "
            f"({law.sections.jurisdiction}), and the fee is not refunded. Check the parcel before "
            "any fee is paid."
        )
    return " ".join(numbers.warnings([number], law))


def is_elsewhere(municipality: str, *, name: str, body: str) -> bool:
    """A town often borders a city of its own name. A blank or a numeric code proves nothing."""
    theirs, ours = (set(re.findall(r"[^\W\d]+", text.casefold())) for text in (municipality, name))
    their_kinds = {kind[0] for kind in theirs & KINDS}
    if their_kinds and body[0].casefold() not in their_kinds:
        return True
    padding = KINDS | {"of", "the", body.casefold()}
    return bool(theirs - padding) and theirs - padding != ours - padding
