"""Every refusal is JSON with a `detail`, since a program cannot read a page or sign in."""

import logging
import re
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.cache import add_never_cache_headers
from ninja.errors import AuthenticationError, HttpError, Throttled, ValidationError

from casework.people.access import public
from standards.reading import InputError

logger = logging.getLogger(__name__)

# A plan's faults come one to a line, each after its place: `site > site_ac: Must be a number`.
PLACED = re.compile(r'(?P<field>[a-z_]+(?:"(?:[^"\\]|\\.)*"|[^":])*): (?P<message>.*)')


def problem(status: int, detail: str, **more: Any) -> JsonResponse:
    response = JsonResponse({"detail": detail, **more}, status=status)
    if status == 401:
        response["WWW-Authenticate"] = "Bearer"
    return response


def explain(request: HttpRequest, error: Any) -> HttpResponse:
    match error:
        case AuthenticationError():
            return problem(401, "Send a token, as “Authorization: Bearer …”, or sign in.")
        case Throttled():
            response = problem(429, f"Too many requests. Try again in {error.wait} s.")
            response["Retry-After"] = str(error.wait)
            return response
        case HttpError():
            return problem(error.status_code, str(error))
        case ValidationError():
            faults = [_of_parameter(fault) for fault in error.errors]
            detail = "\n".join("{field}: {message}".format(**fault) for fault in faults)
            return problem(422, detail, errors=faults)
        case InputError():
            return problem(422, str(error), errors=[*map(_of_plan, str(error).splitlines())])
    logger.error("The API failed at %s", request.path, exc_info=error)
    return problem(500, "Something went wrong on our side. It has been logged.")


def _of_parameter(fault: dict[str, Any]) -> dict[str, str]:
    return {"field": str(fault["loc"][-1]), "message": fault["msg"].removeprefix("Value error, ")}


def _of_plan(line: str) -> dict[str, str]:
    placed = PLACED.fullmatch(line)
    return placed.groupdict() if placed else {"field": "", "message": line}


def self_guarded(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Grant a view that checks its own caller, keep its answers out of caches, and word its 405."""

    @public
    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if request.method == "HEAD":  # GIS programs ask this first. The server drops the body.
            request.method = "GET"
        response = view(request, **arguments)
        if response.status_code == 405:
            allowed = response["Allow"]
            response = problem(405, f"This address takes only {allowed}.")
            response["Allow"] = allowed
        add_never_cache_headers(response)
        return response

    return guarded
