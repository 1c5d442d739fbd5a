"""Finding a parcel from what someone types, and what to tell them about the one they chose."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Q, QuerySet, Value
from django.db.models.functions import Concat, Replace

from casework.land.models import Ownership
from casework.parcels import numbers
from casework.parcels.models import Parcel
from standards.profile import Profile
from standards.streets import SPELLED_OUT

MOST_WORDS = 12
SUGGESTED = 8
DIRECTIONS = {"n": "north", "s": "south", "e": "east", "w": "west"}
IN_FULL = SPELLED_OUT | DIRECTIONS
# A rural house number, such as N6120, which is also written with a space or without its letter.
FIRE_NUMBER = re.compile(r"([nsew])(\d+)")
# How a county writes the kind of a municipality, by the kind's first letter.
KINDS = {"town", "tn", "t", "village", "vil", "vlg", "v", "city", "c"}


def _in_address(word: str, following: str) -> Q:
    """A word matches the start of one in the address, or the whole of another spelling of it."""
    full = IN_FULL.get(word, word)
    spellings = {full} | {short for short, long in IN_FULL.items() if long == full}
    # A whole abbreviation such as "n" starts too many words, unless it is still being typed.
    starts = [] if word in IN_FULL and following else [word]
    if word.isdecimal():
        starts += [letter + word for letter in DIRECTIONS]
    elif fire := FIRE_NUMBER.fullmatch(word):
        starts.append(f"{fire[1]} {fire[2]}")
    elif word in DIRECTIONS and following.isdecimal():
        starts.append(word + following)
    pieces = [f" {start}" for start in starts] + [f" {spelling} " for spelling in spellings]
    return Q(*(Q(spaced__icontains=piece) for piece in pieces), _connector=Q.OR)


def matching(typed: str, *, as_staff: bool = False) -> QuerySet[Parcel]:
    """Each word must be in the number or the site address, or for staff in the owner's details."""
    plain = Replace(Replace("address", Value("."), Value("")), Value(","), Value(" "))
    found = Parcel.objects.alias(spaced=Concat(Value(" "), plain, Value(" ")))
    words = typed.replace(",", " ").split()[:MOST_WORDS]
    bare = [word.replace(".", "").strip("#").casefold() or word for word in words]
    for word, token, following in zip(words, bare, [*bare[1:], ""], strict=False):
        wanted = _in_address(token, following)
        wanted |= Q(number__icontains=numbers.DASH.sub("", token) or word)
        if as_staff:
            owned = Ownership.objects.current().filter(
                Q(name__icontains=word)
                | Q(organization__icontains=word)
                | Q(address__icontains=word)
            )
            wanted |= Q(address__icontains=word) | Q(pk__in=owned.values("parcel"))
        found = found.filter(wanted)
    return found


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
    """Live parcels. One whose address starts with the first word comes first."""
    typed = typed.replace("\0", "").strip()[:200]
    if not typed:
        return Suggestions("", [], has_more=False)
    found = _listed(matching(typed, as_staff=as_staff).filter(retired_on=None), as_staff=as_staff)
    leads = Q(address__istartswith=f"{typed.split()[0]} ")
    ordered = found.alias(leads=leads).order_by("-leads", "address", "number")
    parcels = list(ordered[: SUGGESTED + 1])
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
