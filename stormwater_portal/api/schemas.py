"""What the API returns. The names are those of `export_records`, and a number is a number."""

from datetime import date
from decimal import Decimal

from ninja import Field, Schema

from casework.cases import models as cases
from idde.outfalls import models as outfalls
from permits.maintenance import models as maintenance
from standards.wording import SQUARE_FEET_PER_ACRE


def _acres(area_sf: Decimal | None) -> Decimal | None:
    return area_sf and round(area_sf / SQUARE_FEET_PER_ACRE, 4)


class Problem(Schema):
    detail: str
    errors: list[dict[str, str]] = Field([], description="With 422: each `field` and `message`.")


class Case(Schema):
    number: str
    kind: str
    state: str
    title: str
    url: str = Field(description="The path of its page.")
    address: str
    filed_on: date | None

    @staticmethod
    def resolve_url(case: cases.Case) -> str:
        return case.get_absolute_url()


class Deadline(Schema):
    id: int
    case: str = Field(validation_alias="case_number")
    kind: str
    section: str
    starts_on: date
    due_on: date
    status: str
    closed_on: date | None
    owed_by: str
    title: str


class Link(Schema):
    relation: str = Field(description="What the other case is to this one, as its page says.")
    number: str
    kind: str


class CaseInFull(Case):
    parcels: list[str]
    deadlines: list[Deadline] = Field(validation_alias="shown_deadlines")
    links: list[Link] = Field(validation_alias="shown_links")

    @staticmethod
    def resolve_parcels(case: cases.Case) -> list[str]:
        return list(case.parcels.values_list("number", flat=True))


class Practice(Schema):
    id: str = Field(validation_alias="number")
    type: str
    latitude: float | None
    longitude: float | None
    last_inspected: date | None
    next_inspection: date | None
    name: str = Field(validation_alias="title")
    state: str
    address: str
    drainage_ac: float | None
    parcels: str = Field(description="Their numbers, with spaces between.")
    maintained_by: str
    responsible_party: str | None
    next_report: date | None
    old_id: str = Field(description="Its ID in the records that it was imported from.")

    @staticmethod
    def resolve_drainage_ac(practice: maintenance.Practice) -> Decimal | None:
        return _acres(practice.drainage_sf)

    @staticmethod
    def resolve_parcels(practice: maintenance.Practice) -> str:
        return " ".join(parcel.number for parcel in practice.parcels.all())


class Outfall(Schema):
    id: str = Field(validation_alias="code")
    latitude: float | None
    longitude: float | None
    diameter_in: float | None
    receiving_water: str
    last_screened: date | None
    location: str
    drainage_ac: float | None
    industrial: bool
    major: bool = Field(validation_alias="is_major")
    priority: bool
    priority_reason: str
    last_rating: str | None
    next_due: date | None
    retired_on: date | None
    retired_because: str
    listed_on: date

    @staticmethod
    def resolve_drainage_ac(outfall: outfalls.Outfall) -> Decimal | None:
        return _acres(outfall.drainage_sf)


class Page(Schema):
    count: int = Field(description="On all pages together.")
    next: str | None
    previous: str | None


class Cases(Page):
    items: list[Case]


class Deadlines(Page):
    items: list[Deadline]


class Practices(Page):
    items: list[Practice]


class Outfalls(Page):
    items: list[Outfall]
