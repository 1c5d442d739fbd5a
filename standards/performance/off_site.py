"""A regional facility in place of practices on the site (§ 266-8F)."""

from collections.abc import Iterable

from standards.findings import Check, Finding, Status
from standards.performance.checks import Rule, attested, conclude, unless_excused
from standards.plan import OffSite, Plan
from standards.profile import Profile
from standards.wording import in_a_row


def judge(plan: Plan, law: Profile) -> Finding | None:
    if plan.off_site is None:
        return None
    checks = [*_conditions(plan.off_site, law), _approval(plan.off_site, law)]
    note = f"A site that is excused owes a negotiated fee ({law.sections.fee_in_lieu})."
    return conclude("off_site", law, checks, notes=[note])


def credited(standard: str, plan: Plan, law: Profile, checks: Iterable[Check]) -> list[Check]:
    """A shortfall that a qualifying facility would make up awaits the Town's approval of it."""
    part = plan.off_site
    if part is None or standard not in part.serves:
        return list(checks)
    qualifies = all(check.status is Status.MET for check in _conditions(part, law))
    return unless_excused(checks, [_approval(part, law)] if qualifies else [])


def _conditions(part: OffSite, law: Profile) -> list[Check]:
    table, name = law.performance.off_site, part.facility
    keeper = Rule(name, table.maintained_by.section, f"{table.maintained_by.text}.")
    return [
        attested(name, table.in_approved_system_plan, part.in_approved_system_plan),
        attested(name, table.in_place, part.in_place),
        attested(name, table.adequately_sized, part.adequately_sized),
        keeper.met(part.maintained_by, f"{name} is maintained by {part.maintained_by}.")
        if part.maintained_by
        else keeper.missing(f"who is legally bound to maintain {name}"),
    ]


def _approval(part: OffSite, law: Profile) -> Check:
    town = law.town.body
    rule = Rule(part.facility, law.performance.off_site.section, f"The {town}'s approval.")
    if not part.serves:
        return rule.missing(f"which standards {part.facility} is to meet")
    titles = (getattr(law.performance, name).title.lower() for name in dict.fromkeys(part.serves))
    provided = f"The plan relies on {part.facility}, off the site, for {in_a_row(titles)}."
    return rule.undecided(provided, f"{provided} The {town} must decide whether to approve that.")
