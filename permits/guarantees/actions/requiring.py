"""Setting the amount (§ 266-12A)."""

from casework.acts import Act, official_act
from casework.people.models import Role
from casework.refusals import Refused
from permits.construction.actions import issuing
from permits.construction.models import Permit
from permits.guarantees.account import REDUCED, SET, Account, went_without
from standards.guarantee import Guarantee
from standards.profile import Provision
from standards.wording import dollars


def may_be_required(permit: Permit) -> bool:
    in_upkeep = permit.state == Permit.State.CLOSED and not permit.maintenance_handed_over_on
    return permit.is_open or in_upkeep


@official_act(by=Role.DIRECTOR, when=may_be_required)
def require(permit: Permit, act: Act, *, guarantee: Guarantee, reason: str) -> None:
    """Set or change the whole amount, down to nothing. A permit in force stays in force."""
    former, section = permit.guarantee, permit.law.sections.guarantee
    if min(guarantee.construction, guarantee.maintenance) < 0:
        raise Refused("An amount cannot be negative.", "construction")
    if guarantee == former and not went_without(permit):
        raise Refused("That is what is already required.", "construction")
    if not permit.is_open and guarantee.construction > former.construction:
        raise Refused("The permit is closed, so nothing is left to build.", "construction")
    permit.guarantee = guarantee
    title = "No financial guarantee required"
    if guarantee:
        title = f"Financial guarantee set at {dollars(guarantee.total)}"
    code = REDUCED if former.beyond(guarantee) else SET
    decision = act.decide(code, title, section, reasons=[Provision(section=section, text=reason)])
    account = Account.of(permit)
    act.record(
        "guarantee.required",
        f"Required: {dollars(guarantee.construction)} for construction and "
        f"{dollars(guarantee.maintenance)} for maintenance.",
        former=vars(former),
    )
    if account.excess:
        act.warn(
            f"{dollars(account.excess.total)} more is held than this requires. "
            "That is released by a separate act."
        )
    summary = f"{title}. The letter gives the reason and what follows."
    act.notify("guarantee_set", title, summary, decision=decision, account=account, former=former)
    issuing.tell_director_when_ready(permit, act)
