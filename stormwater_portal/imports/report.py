"""What a run found, in plain values, for the command to print and for the page to keep."""

from dataclasses import asdict, dataclass, field
from datetime import date
from decimal import Decimal
from typing import Any

from standards.wording import number
from stormwater_portal.imports.columns import Problem
from stormwater_portal.imports.kinds.base import Effect, NewOwner, Run

# How many problems, and how many warnings, a page lists. The download has all of them.
SHOWN = 50


def as_text(value: Any) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "Yes" if value else "No"
        case date():
            return f"{value:%m/%d/%Y}"
        case Decimal():
            return number(value)
    return str(value)


def _in_words(effect: Effect) -> dict[str, Any]:
    differences = [(d.title, as_text(d.was), as_text(d.now)) for d in effect.differences]
    return {"row": effect.row, "name": effect.name, "differences": differences}


@dataclass
class Report:
    # How the file was read.
    headers: list[str] = field(default_factory=list)
    examples: list[str] = field(default_factory=list)
    mapping: dict[str, int] = field(default_factory=dict)
    tables: list[str] = field(default_factory=list)
    table: str = ""
    has_geometry: bool = False
    notes: list[str] = field(default_factory=list)
    first_titles: list[str] = field(default_factory=list)
    first_rows: list[tuple[int, list[str]]] = field(default_factory=list)
    # What became of its rows, or would.
    added: int = 0
    changed: int = 0
    unchanged: int = 0
    skipped: dict[str, int] = field(default_factory=dict)
    additions: list[dict[str, Any]] = field(default_factory=list)
    changes: list[dict[str, Any]] = field(default_factory=list)
    new_owners: list[NewOwner] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)

    @property
    def unused(self) -> list[str]:
        used = set(self.mapping.values())
        return [header for at, header in enumerate(self.headers) if header and at not in used]

    def take(self, run: Run) -> None:
        self.added, self.changed, self.unchanged = run.added, run.changed, run.unchanged
        self.skipped, self.new_owners = dict(run.skipped), run.new_owners
        self.additions = [_in_words(effect) for effect in run.additions]
        self.changes = [_in_words(effect) for effect in run.changes]
        self.problems, self.warnings = self._located(run.problems), self._located(run.warnings)

    def _located(self, remarks: list[Problem]) -> list[Problem]:
        """In the file's order, with each column under the heading that the file gives it."""
        headings = {
            name: header if header.casefold() == name else f"{header} ({name})"
            for name, at in self.mapping.items()
            if (header := self.headers[at])
        }
        return [
            Problem(remark.cause, remark.row, headings.get(remark.column, remark.column))
            for remark in sorted(remarks, key=lambda remark: remark.row or 0)
        ]

    def to_keep(self) -> dict[str, Any]:
        """The `report` and the `remarks` of an `Import`."""
        shown = vars(self) | {
            "unused": self.unused,
            "new_owners": [asdict(owner) for owner in self.new_owners],
            "problems": [str(problem) for problem in self.problems[:SHOWN]],
            "warnings": [str(warning) for warning in self.warnings[:SHOWN]],
            "problem_count": len(self.problems),
            "warning_count": len(self.warnings),
        }
        levels = {"problem": self.problems, "warning": self.warnings}
        remarks = [(level, r.row, r.column, r.cause) for level in levels for r in levels[level]]
        return {"report": shown, "remarks": remarks}
