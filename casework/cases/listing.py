"""The columns that every download of cases has."""

from typing import Any

from django.apps import apps
from django.db.models import F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from casework.cases.models import Case
from casework.downloads import Column, table_of
from casework.formats import Table
from casework.parcels.models import Located, Parcel

AXES = ("latitude", "longitude")


def case_table(cases: QuerySet[Any], **more: Column) -> Table:
    """One of `more` that bears a usual column's name takes its place."""
    return _table(cases, {axis: _degrees(cases.model, axis) for axis in AXES}, more)


def party_table(cases: QuerySet[Any], **more: Column) -> Table:
    """Placed by parcel alone: a case's own point may be a reporter's pin, which no party sees."""
    return _table(cases, {axis: _of_parcel(axis) for axis in AXES}, more)


def _table(cases: QuerySet[Any], degrees: dict[str, Any], more: dict[str, Column]) -> Table:
    placed = cases.annotate(at_latitude=degrees["latitude"], at_longitude=degrees["longitude"])
    usual: dict[str, Column] = {name: name for name in ("number", "title", "state", "address")}
    point: dict[str, Column] = {
        "latitude": lambda case: _rounded(case.at_latitude),
        "longitude": lambda case: _rounded(case.at_longitude),
    }
    return table_of(placed, **usual | more | point)


def _of_parcel(axis: str) -> Subquery:
    parcels = Parcel.objects.filter(cases=OuterRef("pk"), latitude__isnull=False)
    return Subquery(parcels.order_by("number").values(axis)[:1])


def _degrees(kind: type[Case], axis: str) -> Coalesce | Subquery:
    """A case is at its own point, or else at the first of its parcels that has one."""
    of_parcel = _of_parcel(axis)
    if issubclass(kind, Located):
        return Coalesce(F(axis), of_parcel)
    own = [
        Subquery(model._default_manager.filter(pk=OuterRef("pk")).order_by().values(axis))
        for model in apps.get_models()
        if issubclass(model, kind) and issubclass(model, Located)
    ]
    return Coalesce(*own, of_parcel) if own else of_parcel


def _rounded(degrees: Any) -> Any:
    """SQLite computes with floats, and would add digits."""
    return None if degrees is None else round(degrees, 6)
