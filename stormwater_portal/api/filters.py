"""The parameters that narrow each list."""

from collections.abc import Callable, Iterable
from datetime import date
from typing import Annotated, Any, ClassVar, Literal

from django.db.models import Q
from ninja import Field, Schema
from pydantic import AfterValidator

from casework import registry
from casework.cases.words import plain
from casework.town.law import current_law
from permits.applications.models.application import State
from stormwater_portal.api.paging import Paging
from stormwater_portal.case_states import STATES
from stormwater_portal.search.finding import case_number


def _storable(text: str) -> str:
    if "\0" in text:
        raise ValueError("Text cannot hold a NUL character.")
    return text


def _one_of(choices: Callable[[], Iterable[str]]) -> AfterValidator:
    """A misspelled value would otherwise give an empty list, which reads as an answer."""

    def check(value: str) -> str:
        if value not in (known := sorted(set(choices()))):
            raise ValueError(f"Must be one of {', '.join(known)}.")
        return value

    return AfterValidator(check)


def _states() -> Iterable[str]:
    return [*State.values, *(state for states in STATES.values() for state, _ in states)]


def _corners(bbox: str) -> tuple[float, float, float, float]:
    try:
        west, south, east, north = map(float, bbox.split(","))
    except ValueError:
        raise ValueError("Give four numbers: west,south,east,north.") from None
    if not (-180 <= west <= east <= 180 and -90 <= south <= north <= 90):
        raise ValueError("Give west,south,east,north in degrees of longitude and latitude.")
    return west, south, east, north


def _box(bbox: str) -> str:
    _corners(bbox)
    return bbox


Text = Annotated[str, Field(max_length=200), AfterValidator(_storable)]
CaseNumber = Annotated[Text, AfterValidator(case_number)]
ParcelNumber = Annotated[Text, AfterValidator(lambda text: "".join(plain(text)).upper())]


class Filter(Schema):
    # The database lookup of each parameter that needs no more than one.
    LOOKUPS: ClassVar[dict[str, str]] = {}

    def condition(self) -> Q:
        given: dict[str, Any] = {at: getattr(self, name) for name, at in self.LOOKUPS.items()}
        return Q(**{lookup: value for lookup, value in given.items() if value is not None})


class CaseFilter(Paging, Filter):
    LOOKUPS = {
        "kind": "kind",
        "state": "state",
        "parcel": "parcels__number",
        "filed_from": "filed_on__gte",
        "filed_to": "filed_on__lte",
    }

    q: Text = Field("", description="Words, as in the search box.")
    kind: Annotated[str, _one_of(registry.CASE_PAGES.keys)] | None = None
    state: Annotated[str, _one_of(_states)] | None = None
    parcel: ParcelNumber | None = Field(None, description="A parcel's whole number.")
    filed_from: date | None = None
    filed_to: date | None = None


class DeadlineFilter(Paging, Filter):
    LOOKUPS = {
        "case": "case__number",
        "kind": "kind",
        "status": "status",
        "owed_by": "owed_by",
        "due_from": "due_on__gte",
        "due_to": "due_on__lte",
    }

    case: CaseNumber | None = Field(None, description="A case's number.")
    kind: Text | None = None
    status: Literal["open", "met", "lapsed", "superseded", "void"] | None = None
    owed_by: Literal["town", "party"] | None = None
    due_from: date | None = None
    due_to: date | None = None


class PlaceFilter(Filter):
    bbox: Annotated[str, AfterValidator(_box)] | None = Field(
        None, description="west,south,east,north, in degrees."
    )

    def condition(self) -> Q:
        if self.bbox is None:
            return super().condition()
        west, south, east, north = (f"{degrees:.9f}" for degrees in _corners(self.bbox))
        return super().condition() & Q(
            longitude__range=(west, east), latitude__range=(south, north)
        )


class PracticeFilter(PlaceFilter):
    LOOKUPS = {"type": "type", "state": "state"}

    type: Annotated[str, _one_of(lambda: current_law().practices)] | None = None
    state: Literal["in_service", "needs_correction", "retired"] | None = None


class OutfallFilter(PlaceFilter):
    LOOKUPS = {"priority": "priority", "in_use": "retired_on__isnull"}

    priority: bool | None = None
    in_use: bool | None = None


class PracticeList(Paging, PracticeFilter):
    pass


class OutfallList(Paging, OutfallFilter):
    pass
