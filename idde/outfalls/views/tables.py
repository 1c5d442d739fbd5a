"""What the downloads of the lists of outfalls and screenings hold."""

from collections.abc import Iterable

from django.db.models import QuerySet

from casework.downloads import table_of
from casework.formats import Table
from idde.discharges.samples import Measurement
from idde.outfalls import export
from idde.outfalls.models import Outfall, Screening


def outfall_table(outfalls: Iterable[Outfall]) -> Table:
    """The columns of `export_records outfalls`, so that an import reads it back."""
    return Table(export.COLUMNS, lambda: export.rows_of(outfalls))


def screening_table(screenings: QuerySet[Screening]) -> Table:
    """Without the case that a screening led to, which not everyone on staff may see."""
    return table_of(
        screenings.select_related("outfall", "profile", "screened_by"),
        outfall="outfall.code",
        screened_on="screened_on",
        screened_by=lambda screening: str(screening.screened_by),
        rating="rating",
        flow="flow",
        dry_weather="was_dry",
        dry_hours="dry_hours",
        rain_in="rain_in",
        signs=lambda screening: "; ".join(f"{title}: {seen}" for title, seen in screening.signs),
        readings=lambda screening: _readings(screening.measurements),
        beyond_action_level=lambda screening: _readings(screening.exceedances),
        notes="notes",
        struck_on="struck_on",
        latitude="outfall.latitude",
        longitude="outfall.longitude",
    )


def _readings(measurements: Iterable[Measurement]) -> str:
    return "; ".join(f"{each.reading.title} {each}" for each in measurements)
