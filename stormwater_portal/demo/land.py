"""An invented plat around the profile's center: the stories' parcels, and their neighbors.

It is a grid of lots a thousandth of a degree on a side, as the stories' points are. Lots lie in
blocks with a road around each, and some blocks that no story touches are farms.
"""

import math
from collections import Counter
from dataclasses import dataclass
from decimal import Decimal
from itertools import product

from casework.cases.models import Case, Party
from casework.cases.succession import Successor
from casework.land import owners
from casework.parcels.models import Parcel
from casework.town.law import current_law
from idde.discharges.models import Discharge
from idde.facilities.models import Facility
from permits.applications.models import Submittal
from permits.maintenance.models import Practice
from standards.places import FEET_PER_DEGREE, Place
from stormwater_portal.demo import projects
from stormwater_portal.demo.cast import CLERK

LOT = Decimal("0.001")
HALF, HALF_A_ROAD = Decimal("0.5"), Decimal("0.08")
BLOCK_ROWS, BLOCK_COLUMNS = 2, 5
ROWS, COLUMNS = range(-16, 16), range(-15, 20)
# The last blocks to the east lie over the boundary, so that the picker's warning can be seen.
BOUNDARY, NEIGHBOR = 15, "City of Elsewhere"
FIRST_NEIGHBOR = 7_000
# Whose lead party is taken to own the land, the likeliest first.
OWNING_KINDS = ("practice", "permit", "application", "facility", "violation", "discharge", "appeal")
STREETS = (
    *("Fable Road", "Figment Avenue", "Mirage Street", "Pretend Lane", "Whimsy Drive"),
    *("Notion Street", "Reverie Road", "Fiction Avenue", "Parable Street", "Legend Lane"),
    *("Fancy Drive", "Folklore Road", "Riddle Street", "Phantom Avenue", "Yarn Lane"),
    *("Storybook Road", "Tall Tale Drive"),
)


@dataclass(frozen=True, order=True)
class Lot:
    row: int
    column: int

    @property
    def block(self) -> tuple[int, int]:
        return self.row // BLOCK_ROWS, self.column // BLOCK_COLUMNS

    @property
    def address(self) -> str:
        """On the road that it faces, with the even numbers on the north side."""
        street = STREETS[(self.row - ROWS.start + 1) // BLOCK_ROWS]
        return f"{100 + (self.column - COLUMNS.start) * 20 + self.row % 2} {street}"


def lay_out() -> None:
    center = Place(*(Decimal(str(degrees)) for degrees in current_law().discharge.center))
    free = {Lot(row, column) for row, column in product(ROWS, COLUMNS)}
    _list_the_drafts()
    ours, addresses, sites_sf = _anchors(), _addresses(), _sites_sf()
    built_up = set()
    for parcel, anchor in ours.items():
        row = float((anchor.latitude - center.latitude) / LOT)
        column = float((anchor.longitude - center.longitude) / LOT)
        inside = (lot for lot in free if lot.column < BOUNDARY)
        _, lot = min((math.hypot(lot.row - row, lot.column - column), lot) for lot in inside)
        free.remove(lot)
        built_up.add(lot.block)
        _survey(parcel, lot, lot, center)
        parcel.area_sf = max(parcel.area_sf or Decimal(), sites_sf.get(parcel.number, Decimal()))
        parcel.address = parcel.address or addresses.get(parcel.pk, lot.address)
        parcel.save()
    Parcel.objects.bulk_create(_neighbors(free, built_up, center), ignore_conflicts=True)
    _record_owners()


def _record_owners() -> None:
    for parcel in Parcel.objects.live().filter(owners=None, cases__isnull=False).distinct():
        leads = Party.objects.current().leading().filter(case__parcels=parcel)
        by_kind = {party.case.kind: party for party in leads.select_related("case")}
        if party := next((by_kind[kind] for kind in OWNING_KINDS if kind in by_kind), None):
            owner = Successor(**party.details(), takes_email=party.takes_email)
            owners.record_owner(parcel, CLERK.user, successor=owner, on=None)


def _sites_sf() -> dict[str, Decimal]:
    """By parcel number. A parcel is as large as its site, though it is drawn as one lot."""
    sites = Submittal.objects.order_by("site_sf").values_list("parcel_numbers", "site_sf")
    return {numbers[0]: area for numbers, area in sites if area and len(numbers) == 1}


def _list_the_drafts() -> None:
    """Only filing puts a parcel on record, and a county's file would have these already."""
    drafts = Submittal.objects.filter(application__number=None)
    named = (Parcel(number=n, address=d.address) for d in drafts for n in d.parcel_numbers)
    Parcel.objects.bulk_create(named, ignore_conflicts=True)


def _anchors() -> dict[Parcel, Place]:
    """Where each parcel wants to be. Those with something standing on them choose first."""
    anchors: dict[Parcel, Place] = {}
    for practice in Practice.objects.select_related("sits_on").order_by("pk"):
        if practice.sits_on and practice.place:
            anchors.setdefault(practice.sits_on, practice.place)
    for kind in (Facility, Discharge, Practice):
        for case in kind.objects.prefetch_related("parcels").order_by("pk"):
            for parcel in case.parcels.all() if case.place else ():
                anchors.setdefault(parcel, case.place)
    for parcel in Parcel.objects.live():
        anchors.setdefault(parcel, projects.place(int(parcel.number[-4:])))
    return anchors


def _addresses() -> dict[int, str]:
    """A case's address is its parcel's, unless it has several, as a subdivision does."""
    links = Case.parcels.through.objects.exclude(case__address="").order_by("-case")
    rows = list(links.values_list("parcel", "case", "case__address"))
    parcels_on = Counter(case for _, case, _ in rows)
    return {parcel: address for parcel, case, address in rows if parcels_on[case] == 1}


def _neighbors(free: set[Lot], built_up: set[tuple[int, int]], center: Place) -> list[Parcel]:
    blocks: dict[tuple[int, int], list[Lot]] = {}
    for lot in sorted(free):
        blocks.setdefault(lot.block, []).append(lot)
    parcels: list[Parcel] = []
    for (north, east), lots in blocks.items():
        is_farm = (north, east) not in built_up and (north + 2 * east) % 5 != 0
        for first, last in [(lots[0], lots[-1])] if is_farm else zip(lots, lots, strict=True):
            number = projects.parcel_number(FIRST_NEIGHBOR + len(parcels))
            parcels.append(Parcel(number=number, address=first.address))
            _survey(parcels[-1], first, last, center)
    return parcels


def _survey(parcel: Parcel, southwest: Lot, northeast: Lot, center: Place) -> None:
    south, north = _edges(southwest.row, northeast.row, BLOCK_ROWS, center.latitude)
    west, east = _edges(southwest.column, northeast.column, BLOCK_COLUMNS, center.longitude)
    corners = [(west, south), (east, south), (east, north), (west, north), (west, south)]
    parcel.outline = {"type": "Polygon", "coordinates": [[[*map(float, c)] for c in corners]]}
    parcel.place = Place(round((south + north) / 2, 6), round((west + east) / 2, 6))
    square_degrees = float((north - south) * (east - west)) * math.cos(math.radians(south))
    parcel.area_sf = Decimal(round(square_degrees * FEET_PER_DEGREE**2))
    parcel.municipality = NEIGHBOR if southwest.column >= BOUNDARY else current_law().town.name


def _edges(first: int, last: int, block: int, origin: Decimal) -> tuple[Decimal, Decimal]:
    """A lot at the edge of its block gives up half of the road."""
    low = first - HALF + HALF_A_ROAD * (first % block == 0)
    high = last + HALF - HALF_A_ROAD * (last % block == block - 1)
    return origin + low * LOT, origin + high * LOT
