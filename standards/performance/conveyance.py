"""Pipes, channels, street ponding and the flood's overland path (§ 266-8D(2)(b))."""

from decimal import Decimal

from standards.findings import Check, Finding
from standards.performance.checks import Rule, conclude, figure
from standards.plan import Conduit, Conveyance, Plan, Ponding
from standards.profile import Profile
from standards.profile.performance import ConveyanceTable
from standards.wording import in_a_row

NOT_RECOMPUTED = (
    "Flows, capacities and ponding depths are the engineer's figures. They were not recomputed."
)
NO_CONDUITS = "The plan has no pipes or channels."
NO_PONDING = "Water does not pond on any street."


def judge(plan: Plan, law: Profile) -> Finding:
    """The exemptions from peak control leave these rules in force."""
    part, table = plan.conveyance or Conveyance(), law.performance.conveyance
    explanation = part.mep_explanation
    checks = [_conduit(conduit, table, explanation) for conduit in part.conduits or []]
    if not part.conduits:
        rule = Rule("Pipes and channels", table.section, "Each contains its design storm.")
        checks.append(
            rule.missing("the flow and capacity of its pipes and channels, or that it has none")
            if part.conduits is None
            else rule.exempt(NO_CONDUITS, NO_CONDUITS)
        )
    checks += [_ponding(place, table, explanation) for place in part.ponding or []]
    if not part.ponding:
        rule = _ponding_rule("Street ponding", table)
        checks.append(
            rule.missing("how deep water ponds on its streets, or that none does")
            if part.ponding is None
            else rule.exempt(NO_PONDING, NO_PONDING)
        )
    checks.append(_flow_path(part, table))
    return conclude(
        "conveyance",
        law,
        checks,
        notes=[NOT_RECOMPUTED] if part.conduits or part.ponding else [],
        when_met="As the plan states them, any pipes and channels contain their storms, any street "
        "ponding is within the limits, and the overland flow path reaches no structure.",
    )


def _conduit(conduit: Conduit, table: ConveyanceTable, explanation: str) -> Check:
    is_pipe = conduit.kind == "pipe"
    storm = table.pipe_years if is_pipe else table.channel_years
    peak = f"the {figure(storm.value)}-year peak"
    how = "without surcharging" if is_pipe else "within its banks"
    rule = Rule(conduit.name, storm.section, f"Carry {peak} {how}.")
    flow, capacity = figure(conduit.flow_cfs), figure(conduit.capacity_cfs)
    provided = f"{flow} cfs against a capacity of {capacity} cfs"
    reason = (
        f"The {conduit.kind} “{conduit.name}” must carry {peak} of {flow} cfs, "
        f"and its capacity is {capacity} cfs."
    )
    if conduit.flow_cfs <= conduit.capacity_cfs:
        return rule.met(f"{provided}.", reason)
    excess = figure(conduit.flow_cfs - conduit.capacity_cfs)
    return rule.short(f"{provided}, which is {excess} cfs over.", reason, explanation)


def _inches(depth_in: Decimal) -> str:
    return f"{figure(depth_in)} inch{'' if depth_in == 1 else 'es'}"


def _ponding_rule(subject: str, table: ConveyanceTable) -> Rule:
    return Rule(
        subject,
        table.edge_depth_in.section,
        f"Stay within the right-of-way, at most {_inches(table.edge_depth_in.value)} deep at "
        f"the pavement's edge and {_inches(table.crown_depth_in.value)} at the crown.",
    )


def _ponding(place: Ponding, table: ConveyanceTable, explanation: str) -> Check:
    rule = _ponding_rule(place.name, table)
    depths = [
        ("the pavement's edge", place.edge_depth_in, table.edge_depth_in.value),
        ("the crown", place.crown_depth_in, table.crown_depth_in.value),
    ]
    faults = [
        f"is {_inches(depth_in)} deep at {where} (the limit is {_inches(most_in)})"
        for where, depth_in, most_in in depths
        if depth_in > most_in
    ]
    if place.leaves_right_of_way:
        faults.append("spreads beyond the right-of-way")
    provided = (
        f"{in_a_row(f'{_inches(depth_in)} at {where}' for where, depth_in, _ in depths)}, "
        f"{'beyond' if place.leaves_right_of_way else 'within'} the right-of-way."
    )
    if faults:
        return rule.short(provided, f"Ponding at {place.name} {in_a_row(faults)}.", explanation)
    return rule.met(provided, f"Ponding at {place.name} is within the limits.")


def _flow_path(part: Conveyance, table: ConveyanceTable) -> Check:
    path = f"the {figure(table.flow_path_years.value)}-year storm's overland flow path"
    rule = Rule("Overland flow path", table.flow_path_years.section, f"Keep {path} off structures.")
    if part.flow_path_reaches_structures is None:
        return rule.missing(f"whether {path} reaches any structure")
    if part.flow_path_reaches_structures:
        reason = f"A structure lies in {path}, which must be kept clear of them."
        return rule.short("It reaches a structure.", reason, part.mep_explanation)
    return rule.met("It reaches none.", f"No structure lies in {path}.")
