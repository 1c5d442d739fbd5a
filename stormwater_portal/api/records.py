"""Cases, deadlines, practices and outfalls."""

from typing import Any

from django.db.models import QuerySet
from django.http import JsonResponse
from ninja import Query, Router, Schema
from ninja.errors import HttpError

from casework.cases.models import Case
from stormwater_portal.api import auth, filters, schemas, visible
from stormwater_portal.api.auth import ApiRequest
from stormwater_portal.api.paging import page_of
from stormwater_portal.search.finding import case_number

GEOJSON = "application/geo+json"
REFUSALS = frozenset({401, 403, 422})
LAYER: dict[str, Any] = {
    "auth": auth.FOR_LAYERS,
    "tags": ["Map layers"],
    "response": {REFUSALS: schemas.Problem},
    "openapi_extra": {
        "responses": {
            200: {
                "description": "A FeatureCollection (RFC 7946).",
                "content": {GEOJSON: {"schema": {"type": "object"}}},
            }
        }
    },
}

router = Router(tags=["Records"])


def _or_refusal(schema: type[Schema]) -> dict[Any, type[Schema]]:
    return {200: schema, REFUSALS: schemas.Problem}


@router.get("cases/", response=_or_refusal(schemas.Cases), url_name="api_cases")
def list_cases(request: ApiRequest, asked: Query[filters.CaseFilter]) -> dict[str, Any]:
    """The filed cases that you can open. A draft has no number, and is never listed."""
    seen = Case.objects.visible_to(request.auth).matching(asked.q)
    return page_of(request, seen.filter(asked.condition()), asked)


@router.get(
    "cases/{number}/",
    response=_or_refusal(schemas.CaseInFull) | {404: schemas.Problem},
    url_name="api_case",
)
def read_case(request: ApiRequest, number: str) -> Any:
    """One case, with its parcels, its deadlines and the linked cases that you can open."""
    case: Any = Case.objects.visible_to(request.auth).filter(number=case_number(number)).first()
    if case is None:
        raise HttpError(404, "No case that you can open has that number.")
    case.shown_deadlines = list(visible.deadlines(request.auth).filter(case=case))
    case.shown_links = visible.links(request.auth, case)
    return case


@router.get("deadlines/", response=_or_refusal(schemas.Deadlines), url_name="api_deadlines")
def list_deadlines(request: ApiRequest, asked: Query[filters.DeadlineFilter]) -> dict[str, Any]:
    """The deadlines that the pages of your cases show you."""
    return page_of(request, visible.deadlines(request.auth).filter(asked.condition()), asked)


@router.get("practices/", response=_or_refusal(schemas.Practices), url_name="api_practices")
def list_practices(request: ApiRequest, asked: Query[filters.PracticeList]) -> dict[str, Any]:
    """The inventory for staff, and their own practices for anyone else."""
    return page_of(request, visible.practices(request.auth).filter(asked.condition()), asked)


@router.get("outfalls/", response=_or_refusal(schemas.Outfalls), url_name="api_outfalls")
def list_outfalls(request: ApiRequest, asked: Query[filters.OutfallList]) -> dict[str, Any]:
    """For staff only."""
    return page_of(request, visible.outfalls(request.auth).filter(asked.condition()), asked)


@router.get("practices.geojson", url_name="api_practice_layer", **LAYER)
def practice_layer(request: ApiRequest, asked: Query[filters.PracticeFilter]) -> JsonResponse:
    """Every practice that you can open, in one answer."""
    return _layer(visible.practices(request.auth).filter(asked.condition()), schemas.Practice)


@router.get("outfalls.geojson", url_name="api_outfall_layer", **LAYER)
def outfall_layer(request: ApiRequest, asked: Query[filters.OutfallFilter]) -> JsonResponse:
    """Every outfall, in one answer. For staff only."""
    return _layer(visible.outfalls(request.auth).filter(asked.condition()), schemas.Outfall)


def _layer(records: QuerySet[Any], schema: type[Schema]) -> JsonResponse:
    """A feature's id is its row's key: GIS programs want a whole number that never changes."""
    features = []
    for record in records.order_by("pk").iterator(chunk_size=500):
        facts = schema.from_orm(record).model_dump(mode="json")
        degrees = [facts["longitude"], facts["latitude"]]
        point = None if None in degrees else {"type": "Point", "coordinates": degrees}
        features.append(
            {"type": "Feature", "id": record.pk, "geometry": point, "properties": facts}
        )
    name = records.model._meta.verbose_name_plural
    collection = {"type": "FeatureCollection", "name": name, "features": features}
    response = JsonResponse(collection, content_type=GEOJSON)
    # A web map reads the layer from another site. Browsers never honor "*" for a session.
    response["Access-Control-Allow-Origin"] = "*"
    return response
