"""The parcels and their owners of record, as a table that an import reads back."""

from collections.abc import Iterator
from decimal import Decimal

from django.db.models import FilteredRelation, Q

from casework.formats import Row, Table
from casework.parcels.models import Parcel
from standards.wording import SQUARE_FEET_PER_ACRE

COLUMNS = (
    *("number", "address", "municipality", "area_ac", "owner", "owner_address"),
    *("latitude", "longitude", "retired_on"),
)


def _rows() -> Iterator[Row]:
    current = Q(owners__until=None, owners__struck_on=None)
    parcels = Parcel.objects.alias(owner=FilteredRelation("owners", condition=current)).values_list(
        *("number", "address", "municipality", "area_sf"),
        *("owner__name", "owner__organization", "owner__address"),
        *("latitude", "longitude", "retired_on"),
    )
    for number, address, municipality, area_sf, name, company, mailing, *rest in parcels.iterator():
        acres = area_sf and Decimal(f"{round(area_sf / SQUARE_FEET_PER_ACRE, 4).normalize():f}")
        owner = ", ".join(filter(None, (name, company)))
        yield number, address, municipality, acres, owner, mailing or "", *rest


PARCELS = Table(COLUMNS, _rows)
