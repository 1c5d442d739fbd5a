"""Lists come a page at a time, in the order of entry, so that a new record moves no other."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest
from ninja import Field, Schema
from ninja.errors import ValidationError

LARGEST_PAGE = 500


class Paging(Schema):
    limit: int = Field(100, ge=1, description=f"More than {LARGEST_PAGE} gives {LARGEST_PAGE}.")
    offset: int = Field(0, ge=0, le=10**9)


def page_of(request: HttpRequest, rows: QuerySet[Any], paging: Paging) -> dict[str, Any]:
    """An unknown parameter is refused, because a misspelled filter would return everything."""
    if unknown := [name for name in request.GET if name not in type(paging).model_fields]:
        raise ValidationError([{"loc": [n], "msg": "There is no such parameter."} for n in unknown])
    limit, offset, count = min(paging.limit, LARGEST_PAGE), paging.offset, rows.count()

    def starting_at(start: int) -> str:
        query = request.GET.copy()
        query["limit"], query["offset"] = str(limit), str(start)
        return request.build_absolute_uri(f"?{query.urlencode()}")

    return {
        "count": count,
        "next": starting_at(offset + limit) if offset + limit < count else None,
        "previous": starting_at(max(offset - limit, 0)) if offset else None,
        "items": list(rows.order_by("pk")[offset : offset + limit]),
    }
