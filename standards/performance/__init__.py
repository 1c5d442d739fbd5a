"""The performance standards of § 266-8, one module for each."""

from standards.coverage import Coverage, determine
from standards.findings import Finding, Report, Status
from standards.performance import (
    approvals,
    considerations,
    conveyance,
    fueling,
    infiltration,
    off_site,
    peak,
    protective_area,
    siting,
    swales,
    tss,
)
from standards.performance.checks import Rule, conclude
from standards.performance.recomputation import recompute
from standards.plan import Plan
from standards.profile import Profile

OWED_WITHOUT_FULL_COVERAGE = {
    Coverage.PROTECTIVE_AREAS_ONLY: {"protective_area", "additional"},
    Coverage.NONE: set(),
}


def check(plan: Plan, law: Profile) -> Report:
    """Judge a plan by every standard. What cannot be judged is `missing`, never an error."""
    determination = determine(plan.site.facts, law)
    runs = [recompute(point, plan, law) for point in plan.discharge_points]
    solids = tss.judge(plan, law)
    peaks, points = peak.judge(plan, law, runs)
    volume = infiltration.judge(plan, law)
    treated = {solids.status, peaks.status} <= {Status.MET, Status.EXEMPT}
    raised = (
        solids,
        peaks,
        conveyance.judge(plan, law),
        volume,
        siting.judge(plan, law, must_infiltrate=volume.required is not None),
        protective_area.judge(plan, law, treated=treated),
        fueling.judge(plan, law),
        considerations.judge(plan, law),
        swales.judge(plan, law),
        off_site.judge(plan, law),
        approvals.technical_standard(plan, law),
        approvals.additional(plan, law),
    )
    findings = tuple(finding for finding in raised if finding)
    if determination.coverage is Coverage.FULL:
        return Report(determination, findings, points)

    def excused(finding: Finding) -> Finding:
        rule = Rule("The site", determination.section, "The standard binds covered sites only.")
        reason = f"This standard does not apply. {determination.reason}"
        return conclude(finding.standard, law, [rule.exempt(determination.reason, reason)])

    owed = OWED_WITHOUT_FULL_COVERAGE[determination.coverage]
    findings = tuple(f if f.standard in owed else excused(f) for f in findings)
    return Report(determination, findings, tuple(map(peak.exempted, points)))
