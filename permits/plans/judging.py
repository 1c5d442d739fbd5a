"""Findings as they stand once the Director, and the board, have had a say."""

import hashlib
from dataclasses import dataclass

from casework.remembering import remembered
from permits.applications.models import Submittal
from permits.plans import assessment, variances
from permits.plans.models import Judgment, Variance
from standards.findings import Finding, Status

FAILING = (Status.NOT_MET, Status.MISSING)


@dataclass(frozen=True)
class Judged:
    finding: Finding
    judgment: Judgment | None = None
    # The last judgment of this standard, if the finding has changed since.
    lapsed: Judgment | None = None
    # It settles the finding, whatever the Director made of it.
    variance: Variance | None = None

    @property
    def status(self) -> Status:
        if self.variance:
            return Status.EXEMPT
        return Status(self.judgment.status) if self.judgment else self.finding.status

    @property
    def verb(self) -> str:
        if self.finding.status is not Status.NEEDS_DECISION:
            return "Overruled"
        return "Rejected" if self.status in FAILING else "Accepted"

    @property
    def reason(self) -> str:
        """Fit for a letter: what the check found, and what the Director made of it."""
        if self.variance:
            return f"{self.variance} settles this. {self.variance.conditions}".strip()
        if self.judgment is None:
            return self.finding.reason
        if self.finding.status is Status.NEEDS_DECISION:
            return f"{self.finding.reason} {self.judgment.reason}"
        return self.judgment.reason


def fingerprint(finding: Finding) -> str:
    said = (finding.status, finding.reason, [vars(check) for check in finding.checks])
    return hashlib.sha256(repr(said).encode()).hexdigest()


@remembered
def judged(submittal: Submittal, *, with_judgments: bool = True) -> list[Judged]:
    """A judgment lapses when a new submittal or new terms change the finding that it was about."""
    report = assessment.report(submittal)
    made = submittal.application.judgments.select_related("officer") if with_judgments else ()
    exact = {(judgment.standard, judgment.fingerprint): judgment for judgment in made}
    latest = {judgment.standard: judgment for judgment in made}
    varied = {
        v.variance.standard: v.variance for v in variances.on_site(submittal) if v.covers_site
    }
    entries = []
    for finding in report.findings if report else ():
        standing = exact.get((finding.standard, fingerprint(finding)))
        status = standing.status if standing else finding.status
        if finding.standard in varied and status not in (Status.MET, Status.EXEMPT):
            entries.append(Judged(finding, variance=varied[finding.standard]))
            continue
        entries.append(
            Judged(finding, standing, None if standing else latest.get(finding.standard))
        )
    return entries


def failing(submittal: Submittal) -> list[Judged]:
    return [entry for entry in judged(submittal, with_judgments=True) if entry.status in FAILING]
