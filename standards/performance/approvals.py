"""Terms that only the Town can judge: another method (§ 266-7B) and its own (§ 266-8G)."""

from standards.findings import Finding
from standards.performance.checks import Rule, conclude, same_words
from standards.plan import Plan
from standards.profile import Profile


def technical_standard(plan: Plan, law: Profile) -> Finding | None:
    """An approval covers the method that it names, and no later substitute."""
    method, approved = plan.other_technical_standard, plan.town.approved_technical_standard
    if not method:
        return None
    town = law.town.body
    requirement = f"A method for which the state has no standard needs the {town}'s approval."
    rule = Rule("Design method", law.performance.technical_standard.section, requirement)
    provided = f"The plan uses “{method}”."
    if approved and same_words(method, approved):
        check = rule.met(provided, f"The {town} has approved the use of “{method}”.")
    elif approved:
        provided += f" The {town} approved “{approved}”."
        check = rule.undecided(provided, f"{provided} It must decide whether that covers the plan.")
    else:
        check = rule.undecided(provided, f"{provided} {requirement}")
    return conclude("technical_standard", law, [check])


def additional(plan: Plan, law: Profile) -> Finding | None:
    if not (plan.town.stricter and (words := plan.town.stricter.other)):
        return None
    town = law.town.body
    check = Rule("The site", law.performance.additional.section, words).undecided(
        "To be judged from the plan's documents.",
        f"The {town} has set a further requirement for this site: “{words}” "
        "It must decide whether the plan meets it.",
    )
    return conclude("additional", law, [check])
