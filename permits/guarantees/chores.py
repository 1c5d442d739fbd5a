"""What guarantees put on the dashboard."""

from collections.abc import Iterator

from casework.cases.chores import Chore, Desk, on_each
from casework.decisions.models import Decision
from casework.ledger.models import HELD, OpenBalance
from casework.people.models import Role
from casework.remembering import remembered
from casework.town.law import current_law
from permits.construction.models import Permit
from permits.guarantees import views
from permits.guarantees.account import REDUCED, SET, Account
from permits.guarantees.models import Copy
from standards.wording import dollars


def to_do(desk: Desk) -> Iterator[Chore]:
    for account in _accounts(desk):
        permit = account.permit
        for holding in (holding for holding in account.holdings if holding.is_expired):
            text = (
                f"The {holding.instrument.in_a_sentence} has expired with "
                f"{dollars(holding.held.total)} on it: have it renewed or replaced"
            )
            yield Chore(permit, text, _section(permit), urgent=True)
        if account.unposted and permit.state != Permit.State.HELD:
            text = f"In force with {dollars(account.unposted.total)} of its guarantee not posted"
            yield Chore(permit, text, _section(permit))
        if Role.DIRECTOR in desk.powers:
            for kind, amount in account.releases_owed():
                page, why = views.release_owed(permit, kind)
                text = f"Release the guarantee of {dollars(amount)}, less any costs: {why}"
                yield Chore(permit, text, page.url(permit))
    if Role.CLERK in desk.powers:
        sent = Copy.objects.waiting().values("permit")
        yield from desk.each(sent, "Accept or decline a copy of a guarantee", anchor="guarantee")
    if Role.DIRECTOR in desk.powers:
        yield from _undecided(desk, "Deemed approved with no guarantee: decide if it needs one")


def waiting(desk: Desk) -> Iterator[Chore]:
    for account in _accounts(desk):
        permit = account.permit
        if account.unposted and permit.state == Permit.State.HELD:
            text = f"Responsible party: financial guarantee of {dollars(account.unposted.total)}"
            yield Chore(permit, text, _section(permit))
        for instrument in (h.instrument for h in account.holdings if h.expires_soon):
            text = f"Responsible party: renew or replace the {instrument.in_a_sentence}"
            yield Chore(permit, text, _section(permit), instrument.expiry)
    if Role.DIRECTOR not in desk.powers:
        director = current_law().town.director_title
        yield from _undecided(desk, f"{director}: whether a deemed approval needs a guarantee")


@remembered
def _accounts(desk: Desk) -> list[Account]:
    """Only where something is held or may yet be posted, since closed permits pile up."""
    held = OpenBalance.objects.filter(purpose__in=HELD, cents__gt=0).values("case")
    building = Permit.objects.filter(
        state__in=[*Permit.OPEN, Permit.State.REVOKED], construction_guarantee_cents__gt=0
    )
    upkeep = Permit.objects.filter(
        maintenance_handed_over_on=None, maintenance_guarantee_cents__gt=0
    )
    keys = held.union(building.values("pk"), upkeep.values("pk"))
    permits = Permit.objects.filter(pk__in=keys).prefetch_related("as_builts")
    return Account.of_each(permits.order_by("pk"), desk.today)


def _undecided(desk: Desk, text: str) -> list[Chore]:
    deemed = [permit for permit in desk.in_state(Permit, *Permit.OPEN) if permit.deemed]
    decisions = Decision.objects.filter(case__in=deemed, code__in=[SET, REDUCED])
    decided = set(decisions.values_list("case", flat=True))
    return on_each((p for p in deemed if p.pk not in decided), text, anchor="guarantee")


def _section(permit: Permit) -> str:
    return f"{permit.get_absolute_url()}#guarantee"
