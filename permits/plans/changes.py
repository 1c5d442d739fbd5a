"""What changed between two submittals of a plan, in an engineer's words."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from permits.applications.models import Submittal
from permits.plans import assessment
from standards.wording import number

WORDS = {
    "tss": "suspended solids",
    "pre": "before",
    "post": "after",
    "cn": "curve number",
    "tc": "time of concentration",
    "mep": "maximum extent practicable",
    "elev": "elevation",
    "to": "drains to",
    "n": "Manning's n",
    "stage_area": "stage and area",
    "post_pct_of_pre": "share of the volume before (%)",
    "soil_rate_in_hr": "soil rate (in/h)",
}
UNITS = {
    "ac": "acres",
    "ft": "ft",
    "in": "in",
    "sf": "sq ft",
    "cfs": "cfs",
    "pct": "%",
    "min": "min",
    "deg": "degrees",
}
NOT_GIVEN = "Not given"


@dataclass(frozen=True)
class Change:
    what: str
    before: str
    after: str


def between(earlier: Submittal, later: Submittal) -> list[Change]:
    old, new = (assessment.plan_json(submittal) or {} for submittal in (earlier, later))
    return [*findings(earlier, later), *figures(old, new), *_documents(earlier, later)]


def findings(earlier: Submittal, later: Submittal) -> Iterator[Change]:
    old, new = assessment.report(earlier), assessment.report(later)
    was = {finding.standard: finding.status for finding in old.findings} if old else {}
    for finding in new.findings if new else ():
        if (status := was.get(finding.standard)) and status is not finding.status:
            yield Change(f"Finding: {finding.title}", status.label, finding.status.label)


def figures(earlier: dict[str, Any], later: dict[str, Any]) -> Iterator[Change]:
    old, new = (dict(_flatten(plan, ())) for plan in (earlier, later))
    for path in {**new, **old}:
        if old.get(path, NOT_GIVEN) != new.get(path, NOT_GIVEN):
            what = ", ".join(path)
            yield Change(
                what[0].upper() + what[1:], old.get(path, NOT_GIVEN), new.get(path, NOT_GIVEN)
            )


def _documents(earlier: Submittal, later: Submittal) -> Iterator[Change]:
    old, new = ({d.series: str(d) for d in s.documents} for s in (earlier, later))
    for series in {**new, **old}:
        if old.get(series) != new.get(series):
            yield Change("Document", old.get(series, NOT_GIVEN), new.get(series, NOT_GIVEN))


def _flatten(value: Any, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], str]]:
    """Rows of a list are known by their names, so that adding one does not shift the rest."""
    if isinstance(value, dict):
        for key, inner in value.items():
            if key != "name":
                yield from _flatten(inner, (*path, _label(key)))
    elif isinstance(value, list) and value and isinstance(value[0], dict):
        names = [row.get("name") for row in value]
        for place, (name, row) in enumerate(zip(names, value, strict=True), start=1):
            known_as = name if name and names.count(name) == 1 else f"{path[-1]} #{place}"
            yield from _flatten(row, (*path[:-1], known_as))
    elif value is not None and value is not False and value != "":
        yield path, _words(value)


def _label(key: str) -> str:
    if key in WORDS:
        return WORDS[key]
    *words, last = key.split("_")
    said = [
        WORDS.get(word, word) if word in ("tc", "mep", "elev", "tss") else word for word in words
    ]
    return " ".join([*said, f"({UNITS[last]})" if last in UNITS else last])


def _words(value: Any) -> str:
    if isinstance(value, list):
        joiner = "; " if value and isinstance(value[0], list) else " / "
        return joiner.join(map(_words, value)) or "None"
    if isinstance(value, bool):
        return "Yes"
    return number(value) if isinstance(value, int | float) else str(value)
