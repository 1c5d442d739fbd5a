"""Version 1: its operations, its index and its description."""

from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect, JsonResponse
from django.shortcuts import render
from django.urls import resolve, reverse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError

from casework.people.access import public
from standards.plan import Plan
from stormwater_portal.api import auth, errors, plans, records

INDEX = {
    "docs": "api_docs",
    "openapi": "api_openapi",
    "tokens": "api_tokens",
    "cases": "api_cases",
    "deadlines": "api_deadlines",
    "practices": "api_practices",
    "practices_geojson": "api_practice_layer",
    "outfalls": "api_outfalls",
    "outfalls_geojson": "api_outfall_layer",
    "check_plan": "api_check_plan",
}

api = NinjaAPI(
    title="Stormwater Portal API",
    version="1",
    description="A token reads what its owner can read on the pages, and changes nothing.",
    auth=auth.USUAL,
    openapi_url=None,
)
api.add_router("", records.router)
api.add_router("", plans.router)
for kind in (Exception, HttpError, ValidationError):
    api.add_exception_handler(kind, errors.explain)


@csrf_exempt
@require_safe
def index(request: HttpRequest) -> HttpResponse:
    links = {name: request.build_absolute_uri(reverse(route)) for name, route in INDEX.items()}
    return JsonResponse({"title": api.title, "version": api.version} | links)


@csrf_exempt
@require_safe
def openapi(request: HttpRequest) -> HttpResponse:
    """A plan is read by `standards.reading`, not by ninja, so its schema is added here."""
    described: Any = api.get_openapi_schema(path_prefix=reverse("api_index"))
    plan = Plan.model_json_schema(ref_template="#/components/schemas/{model}")
    described["components"]["schemas"] |= plan.pop("$defs") | {"Plan": plan}
    return JsonResponse(described)


@public
def docs(request: HttpRequest) -> HttpResponse:
    return render(request, "api/docs.html")


@csrf_exempt
def elsewhere(request: HttpRequest) -> HttpResponse:
    """Any other address under the API. One that lacks only its last slash is sent on."""
    slashed = resolve(f"{request.path_info}/")
    if slashed.url_name != "api_elsewhere":
        address = request.get_full_path(force_append_slash=True)
        return HttpResponsePermanentRedirect(address, preserve_request=True)
    return errors.problem(404, f"There is nothing at this address. See {reverse('api_index')}.")
