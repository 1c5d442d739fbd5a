"""Passing a case to a new responsible party, and keeping who was responsible when."""

from dataclasses import asdict, dataclass
from datetime import date

from allauth.account.models import EmailAddress
from django.db.models import Q
from django.utils import timezone

from casework.acts import Act
from casework.cases import parties
from casework.cases.models import Party
from casework.notices.models import Delivery
from casework.people.models import User
from casework.refusals import Refused
from standards.wording import long_date


@dataclass(frozen=True)
class Successor:
    name: str
    address: str
    organization: str = ""
    phone: str = ""
    email: str = ""
    takes_email: bool = False

    def __post_init__(self) -> None:
        if self.takes_email and not self.email:
            raise Refused("Enter the address that they want letters e-mailed to.", "email")

    @property
    def account(self) -> User | None:
        """Theirs, if they have one and agreed to deal electronically (Wis. Stat. ch. 137)."""
        verified = EmailAddress.objects.filter(email=self.email.lower(), verified=True)
        found = User.objects.filter(pk__in=verified.values("user"), is_active=True)
        return found.first() if self.takes_email else None


def install(act: Act, successor: Successor, on: date) -> Party:
    """Make someone the responsible party of a case that has none."""
    account = successor.account
    party = act.case.parties.create(
        role=Party.Role.RESPONSIBLE, user=account, since=on, **asdict(successor)
    )
    act.case.by_mail = account is None
    act.case.reindex()
    return party


def pass_to(act: Act, successor: Successor, on: date, reason: str) -> Party:
    """Returns the former responsible party. They and all whom they invited lose their access."""
    case, former = act.case, act.case.addressee
    if on < former.since:
        since = long_date(former.since)
        raise Refused(f"{former.name} became responsible for {case.number} on {since}.", "on")
    followers = case.parties.current().filter(Q(pk=former.pk) | Q(user__isnull=False))
    followers.exclude(pk__in=[p.pk for p in followers if p.stands_apart]).update(until=on)
    case.invitations.filter(used_at=None).update(used_at=timezone.now())
    if case.notices.to_mail().filter(deliveries__method=Delivery.Method.MAIL).exists():
        act.warn(f"{case.number} has letters to {former.name} that are not yet mailed.")
    party = install(act, successor, on)
    act.record(
        "party.succeeded",
        f"{party.full_name} became the responsible party in place of {former.full_name}. {reason}",
        on=on,
        former=former.details(),
        successor=party.details(),
    )
    return former


def offer_an_account(act: Act) -> None:
    """Invite a responsible party who takes e-mail to follow the case online, if they like."""
    party = act.case.addressee
    if party.takes_email and not party.user:
        parties.send_invitation(act, party.email.lower(), party.role)
