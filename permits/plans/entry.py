"""Changing the plan of a working copy. Whatever is stored can always be checked."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from decimal import Decimal
from typing import Any

from casework.refusals import Refused
from permits.applications import drafting
from permits.applications.models import Submittal
from permits.applications.models.submittal import AREAS, FLAGS
from permits.plans import assessment
from standards import reading
from standards.plan import Plan
from standards.wording import SQUARE_FEET_PER_ACRE

LARGEST_SITE_AC = 10_000
SITE_FLAGS = ("replaces_nr151_development", "transportation_swales")

Path = Sequence[str]


@contextmanager
def changing(copy: Submittal) -> Iterator[dict[str, Any]]:
    """The plan, to change in place. A change that leaves it unreadable is refused."""
    before, copy.plan = copy.plan, deepcopy(copy.plan)
    yield copy.plan
    try:
        reading.validate(Plan, assessment.plan_json(copy))
    except reading.InputError as error:
        copy.plan = before
        raise Refused(str(error)) from error


def find(plan: dict[str, Any], path: Path) -> Any:
    found: Any = plan
    for key in path:
        found = (found or {}).get(key)
    return found


def put(plan: dict[str, Any], path: Path, value: Any) -> None:
    """None takes the answer out."""
    *parents, last = path
    for key in parents:
        plan[key] = plan.get(key) or {}
        plan = plan[key]
    if value is None:
        plan.pop(last, None)
    else:
        plan[last] = value


def mark(row: dict[str, Any]) -> str:
    """Rows are addressed by what they hold, so that a stale tab cannot reach the wrong one."""
    return hashlib.sha256(json.dumps(row, sort_keys=True).encode()).hexdigest()[:12]


def replace_row(plan: dict[str, Any], path: Path, old: str, new: dict[str, Any] | None) -> None:
    """With no `old` this adds a row, and with no `new` it removes one."""
    rows = list(find(plan, path) or [])
    marks = [mark(row) for row in rows]
    if old and old not in marks:
        raise Refused("Someone has changed or removed that entry. Look at the list again.")
    place = marks.index(old) if old else len(rows)
    rows[place : place + 1] = [new] if new else []
    put(plan, path, rows or None)  # An empty list would say that there are none.


def load(copy: Submittal, content: bytes) -> list[str]:
    """Replace the plan, and the site's answers, with a file's. Returns what to tell its sender."""
    try:
        plan = reading.validate(Plan, reading.decode(content))
    except reading.InputError as error:
        raise Refused(str(error), "file") from error
    site, notes = plan.site.facts, []
    if not 0 < site.site_ac <= LARGEST_SITE_AC or (site.common_plan_ac or 0) > LARGEST_SITE_AC:
        raise Refused(
            f"site: an area must be above 0 and at most {LARGEST_SITE_AC:,} acres.", "file"
        )
    if copy.site and copy.site != site:
        notes.append(
            "The file describes the site differently, so the project and areas now follow it."
        )
    if "town" in plan.model_fields_set:
        notes.append("The file's “town” part was left out, because only staff set those terms.")

    answers: dict[str, Any] = {"activity": site.activity, "development": site.development}
    answers |= {flag: getattr(site, flag) for flag in FLAGS}
    for area in (*AREAS, "common_plan"):
        area_ac = getattr(site, f"{area}_ac")
        area_sf = None if area_ac is None else round(area_ac * SQUARE_FEET_PER_ACRE * 10_000)
        answers[f"{area}_sf"] = None if area_sf is None else Decimal(area_sf).scaleb(-4)
    drafting.set_answers(copy, **answers)
    parts = {name: part for name, part in plan.as_json().items() if name not in ("site", "town")}
    flags = {flag: True for flag in SITE_FLAGS if getattr(plan.site, flag)}
    copy.plan = parts | ({"site": flags} if flags else {})
    return notes
