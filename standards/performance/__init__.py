"""The performance standards of § 266-8."""

from standards.coverage import determine
from standards.findings import Report
from standards.plan import Plan
from standards.profile import Profile


def check(plan: Plan, law: Profile) -> Report:
    return Report(determine(plan.site.facts, law), ())
