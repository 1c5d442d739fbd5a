"""Natural features and overland flow (§ 266-8E)."""

from standards.findings import Finding
from standards.performance.checks import attested, conclude
from standards.plan import Considerations, Plan
from standards.profile import Profile

SUBJECTS = {
    "natural_features_preserved": "Natural features",
    "emergency_overland_flow": "Emergency overland flow",
    "adjoining_flow_paths_kept": "Flow from adjoining land",
}


def judge(plan: Plan, law: Profile) -> Finding:
    part, table = plan.considerations or Considerations(), law.performance.considerations
    checks = [
        attested(subject, getattr(table, key), getattr(part, key), part.mep_explanation)
        for key, subject in SUBJECTS.items()
    ]
    met = "The plan states that it meets each requirement for natural features and overland flow."
    return conclude("considerations", law, checks, when_met=met)
