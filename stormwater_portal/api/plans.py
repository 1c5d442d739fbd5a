"""Checking a plan, as `check_plan --json` does. Nothing is stored."""

from threading import BoundedSemaphore
from typing import Any

from django_ratelimit.core import get_usage
from ninja import Router
from ninja.errors import HttpError, Throttled

from casework.town.law import current_law
from standards.performance import check
from standards.plan import Plan
from standards.reading import decode, validate
from stormwater_portal.api.auth import ApiRequest
from stormwater_portal.api.schemas import Problem
from stormwater_portal.findings_json import report_json

MOST_MB = 1
RATE = "30/m"
# `Plan` limits the work of one check. This leaves a process's other threads free for pages.
RUNNING = BoundedSemaphore(2)

EXAMPLE = {
    "site": {
        "activity": "nonresidential",
        "development": "new",
        "site_ac": 10,
        "disturbed_ac": 6,
        "impervious_ac": 4,
        "connected_impervious_ac": 3,
    },
    "tss": {"reduction_pct": 82},
    "waters": [],
}
BODY = {"schema": {"$ref": "#/components/schemas/Plan"}, "example": EXAMPLE}

router = Router(tags=["Plans"])


@router.post(
    "plans/check/",
    response={200: dict[str, Any], frozenset({401, 403, 413, 422, 429}): Problem},
    url_name="api_check_plan",
    openapi_extra={"requestBody": {"required": True, "content": {"application/json": BODY}}},
)
def check_plan(request: ApiRequest) -> dict[str, Any]:
    """Judge a plan by every standard: its `coverage`, `findings` and `peaks`. Nothing is stored."""
    usage = get_usage(
        request, "check_plan", key=lambda *_: str(request.auth.pk), rate=RATE, increment=True
    )
    if usage["should_limit"]:
        raise Throttled(wait=max(usage["time_left"], 1))
    body = request.read(MOST_MB * 2**20 + 1)
    if len(body) > MOST_MB * 2**20:
        raise HttpError(413, f"The plan is too large. The limit is {MOST_MB} MB.")
    if not RUNNING.acquire(blocking=False):
        raise Throttled(wait=1)
    try:
        return report_json(check(validate(Plan, decode(body)), current_law()))
    finally:
        RUNNING.release()
