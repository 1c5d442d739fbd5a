"""The inventory as a table, for the command and for the list's downloads."""

from collections.abc import Iterable, Iterator
from decimal import Decimal

from casework.formats import Row, Table
from idde.outfalls.models import Outfall
from standards.wording import SQUARE_FEET_PER_ACRE

COLUMNS = (
    *("id", "latitude", "longitude", "diameter_in", "receiving_water", "last_screened"),
    *("location", "drainage_ac", "industrial", "major", "priority", "priority_reason"),
    *("last_rating", "next_due", "retired_on", "retired_because", "listed_on"),
)


def _plain(size: Decimal | None) -> Decimal | None:
    """Without trailing zeros, so that a spreadsheet does not take it for money."""
    return None if size is None else Decimal(f"{round(size, 4).normalize():f}")


def rows_of(outfalls: Iterable[Outfall]) -> Iterator[Row]:
    for o in outfalls:
        acres = _plain(o.drainage_sf and o.drainage_sf / SQUARE_FEET_PER_ACRE)
        yield (
            *(o.code, o.latitude, o.longitude, _plain(o.diameter_in), o.receiving_water),
            *(o.last_screened, o.location, acres, o.industrial, o.is_major, o.priority),
            *(o.priority_reason, o.last_rating, o.next_due, o.retired_on),
            *(o.retired_because, o.listed_on),
        )


OUTFALLS = Table(COLUMNS, lambda: rows_of(Outfall.objects.with_screenings().iterator()))
