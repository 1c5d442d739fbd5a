"""What guarantees put on the dashboard."""

from collections.abc import Iterator

from django.db.models import Q, Sum

from casework.cases.chores import Chore, Desk
from casework.decisions.models import Decision
from casework.ledger.models import GUARANTEE, LedgerEntry
from casework.people.models import Role
from permits.construction.models import Permit
from permits.guarantees import views
from permits.guarantees.account import REDUCED, SET, Account
from permits.guarantees.models import Copy, Movement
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
                page, why = views.OWED[kind]
                if kind == Movement.Kind.AS_BUILTS and permit.standing_as_builts is None:
                    why = "the permit was closed before it was imported"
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
        yield from _undecided(desk, "Deemed approved with no guarantee, and none decided on")


def _accounts(desk: Desk) -> list[Account]:
    """Only where something is held or may yet be posted, since closed permits pile up."""
    entries = LedgerEntry.objects.filter(account=GUARANTEE).order_by().values("case")
    held = entries.annotate(cents=Sum("amount_cents")).filter(cents__gt=0).values("case")
    building = Q(state__in=[*Permit.OPEN, Permit.State.REVOKED], construction_guarantee_cents__gt=0)
    upkeep = Q(maintenance_handed_over_on=None, maintenance_guarantee_cents__gt=0)
    permits = Permit.objects.filter(Q(pk__in=held) | building | upkeep, pk__in=desk.cases)
    return Account.of_each(permits.order_by("pk"), desk.today)


def _undecided(desk: Desk, text: str) -> list[Chore]:
    decided = Decision.objects.filter(code__in=[SET, REDUCED]).values("case")
    deemed = Permit.objects.filter(deemed=True, state__in=Permit.OPEN).exclude(pk__in=decided)
    return desk.each(deemed.values("pk"), text, anchor="guarantee")


def _section(permit: Permit) -> str:
    return f"{permit.get_absolute_url()}#guarantee"
