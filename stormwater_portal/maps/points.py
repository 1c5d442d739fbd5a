"""Where a case is drawn: at its own point, or else at the first that it can borrow."""

from decimal import Decimal
from typing import Any

from django.db.models import F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from casework.parcels.models import Located, Parcel


def parcels_of(case: str = "pk") -> list[QuerySet[Parcel]]:
    """Today's, and then earlier ones: a new plat has no outlines until the county's next file."""
    return [
        Parcel.objects.filter(cases=OuterRef(case)),
        Parcel.objects.filter(passages__case=OuterRef(case)),
    ]


def with_points(cases: QuerySet[Any], *lenders: QuerySet[Any]) -> QuerySet[Any]:
    """Each lender is a query of `Located` rows that refers to the case by an `OuterRef`."""
    placed = [rows.filter(latitude__isnull=False).order_by("pk") for rows in lenders]

    def first(degrees: str) -> Coalesce:
        own = [F(degrees)] if issubclass(cases.model, Located) else []
        return Coalesce(*own, *(Subquery(rows.values(degrees)[:1]) for rows in placed))

    return cases.annotate(drawn_latitude=first("latitude"), drawn_longitude=first("longitude"))


def point_of(case: Any) -> dict[str, Any]:
    """The fields of a `Mark`, for a case that was read `with_points`."""
    is_own = getattr(case, "latitude", None) is not None
    return {
        "latitude": _rounded(case.drawn_latitude),
        "longitude": _rounded(case.drawn_longitude),
        "is_borrowed": not is_own and case.drawn_latitude is not None,
    }


def _rounded(degrees: Decimal | None) -> Decimal | None:
    return None if degrees is None else round(degrees, 6)
