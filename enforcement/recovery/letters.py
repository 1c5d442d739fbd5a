"""Letters about a debt go to the responsible party, and to the owners of the land that bears it."""

from collections.abc import Iterable
from typing import Any

from casework.acts import Act
from casework.cases.models import Case, ContactDetails, Party
from casework.land.owners import owner_of
from casework.notices.models import Notice
from casework.parcels.models import Parcel
from enforcement.recovery.balance import Amounts
from enforcement.violations.models import Violation
from enforcement.violations.opening import make_known


def write(
    act: Act, kind: str, title: str, summary: str, parcels: Iterable[Parcel] = (), **context: Any
) -> Notice:
    if isinstance(act.case, Violation):
        make_known(act.case, act)
    return act.notify(kind, title, summary, copies=_owners(act.case, parcels), **context)


def with_owners(amounts: Amounts) -> list[dict[str, Any]]:
    return [{"parcel": p, "owner": owner_of(p), "amount": amount} for p, amount in amounts.items()]


def _owners(case: Case, parcels: Iterable[Parcel]) -> list[Party]:
    """Each owner once, and by e-mail too if they gave an address (Wis. Stat. 66.0628(2m))."""
    to = case.addressee
    emailed = {to.user.email if to.user else to.email if to.takes_email else "", ""}
    reached, copies = {identity(to)}, []
    for owner in filter(None, map(owner_of, parcels)):
        address = "" if identity(owner) in reached else owner.address
        email = "" if owner.email in emailed else owner.email
        if address or email:
            details = owner.details() | {"address": address, "email": email}
            copies.append(Party(role=Party.Role.OWNER, takes_email=bool(email), **details))
        reached.add(identity(owner))
        emailed.add(owner.email)
    return copies


def identity(person: ContactDetails) -> tuple[str, ...]:
    return tuple(f"{person.full_name} {person.address}".casefold().split())
