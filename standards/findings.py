"""What checking a plan gives back."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum

from standards.coverage import Determination
from standards.hydrology.model import Model
from standards.hydrology.results import StormResult


class Status(StrEnum):
    """From the worst to the best."""

    NOT_MET = "not_met"
    MISSING = "missing"
    NEEDS_DECISION = "needs_decision"
    MET = "met"
    EXEMPT = "exempt"

    @property
    def label(self) -> str:
        return {"missing": "Not stated"}.get(self, self.replace("_", " ").capitalize())


def worst(statuses: Iterable[Status]) -> Status:
    return min(statuses, key=list(Status).index, default=Status.EXEMPT)


@dataclass(frozen=True)
class Check:
    """One rule, applied to one storm, practice, pipe or water. All of it is words to show."""

    subject: str
    section: str
    status: Status
    requirement: str
    provided: str
    reason: str
    # The end of `reason` that other checks may share. A finding says it once.
    closing: str = ""


@dataclass(frozen=True)
class Finding:
    """One standard. `reason` speaks for its worst checks, and can stand alone in a letter."""

    standard: str
    title: str
    section: str
    status: Status
    reason: str
    required: Decimal | None = None
    checks: tuple[Check, ...] = ()
    # What a reviewer should look at, or should know was not recomputed. None changes the status.
    notes: tuple[str, ...] = ()

    @property
    def further_notes(self) -> list[str]:
        """Those that the reason has not already given."""
        return [note for note in self.notes if note not in self.reason]


@dataclass(frozen=True)
class StormPeaks:
    years: int
    rain_in: float
    status: Status
    pre: StormResult | None = None
    post: StormResult | None = None
    stated_pre_cfs: Decimal | None = None
    stated_post_cfs: Decimal | None = None


@dataclass(frozen=True)
class PointPeaks:
    """A discharge point's storms. `pre` is the model as it was run, with Table 2 applied."""

    name: str
    distribution: str
    storms: tuple[StormPeaks, ...]
    pre: Model | None = None
    post: Model | None = None
    pre_as_entered: Model | None = None


@dataclass(frozen=True)
class Report:
    determination: Determination
    findings: tuple[Finding, ...]
    points: tuple[PointPeaks, ...] = ()

    def finding(self, standard: str) -> Finding:
        return next(finding for finding in self.findings if finding.standard == standard)
