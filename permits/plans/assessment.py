"""A submittal as the plan that `standards` checks, and what comes of checking it."""

import json
from functools import lru_cache
from typing import Any

from django.conf import settings

from casework.remembering import remembered
from casework.town.law import law_as_kept
from casework.town.models import Town
from permits.applications.models import Submittal
from standards import performance, reading
from standards.findings import Report
from standards.plan import Plan


def plan_json(submittal: Submittal) -> dict[str, Any] | None:
    """The JSON that `check_plan` reads, or None until the areas are given.

    The site comes from the application's own answers, and the Town's terms from staff.
    `Submittal.plan` holds the rest.
    """
    if (site := submittal.site) is None:
        return None
    facts = {name: value for name, value in vars(site).items() if value is not None}
    areas = {name: float(area) for name, area in facts.items() if name.endswith("_ac")}
    plan = {"site": {}} | submittal.plan
    plan["site"] = json.loads(json.dumps(facts | areas)) | plan["site"]
    rainfall = Town.get().rainfall_under(submittal.application.law)
    if terms := ({"storms": rainfall} if rainfall else {}) | submittal.application.plan_terms:
        plan["town"] = terms
    return plan


def plan_file(submittal: Submittal) -> bytes:
    return (json.dumps(plan_json(submittal), indent=2, ensure_ascii=False) + "\n").encode()


@remembered
def report(submittal: Submittal) -> Report | None:
    """Raises `InputError` if the plan cannot be read."""
    if (plan := plan_json(submittal)) is None:
        return None
    stored = submittal.application.profile
    return _check(json.dumps(plan), stored.source if stored else settings.PROFILE_SOURCE)


@lru_cache(maxsize=32)
def _check(plan: str, law: str) -> Report:
    """Cached, because a case's page, its preview and its act all ask about the same plan."""
    return performance.check(reading.validate(Plan, json.loads(plan)), law_as_kept(law))
