"""Cases that their responsible party knows nothing of until staff write to them."""

from dataclasses import replace
from typing import Self

from django.db import models
from django.utils import timezone

from casework.acts import Act
from casework.cases import succession
from casework.cases.models import Case, Party
from casework.cases.succession import Successor
from casework.people.models import Role, User
from casework.refusals import Refused


class Investigation(Case):
    known_on = models.DateField(null=True, blank=True, help_text="Its party was first told of it.")
    # A party's row gives access and e-mail, so these two wait here until the party is told.
    account = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    takes_email = models.BooleanField(default=False)

    class Meta:
        abstract = True

    @classmethod
    def about(cls, user: User) -> models.QuerySet[Self]:
        """Staff do not see an investigation of themselves."""
        return cls._base_manager.filter(account=user)

    @property
    def is_undisclosed(self) -> bool:
        """Until it is disclosed, `by_mail` and the party's row do not yet say how letters go."""
        return self.known_on is None

    def staff(self, *roles: Role) -> models.QuerySet[User]:
        holders = super().staff(*roles)
        return holders.filter(pk__in=[user.pk for user in holders if self.roles_of(user)])


def name_in_confidence(
    case: Investigation, act: Act, successor: Successor, account: User | None
) -> None:
    """Name the first responsible party, without letting them in."""
    if account == act.actor:
        raise Refused("You are the responsible party, so someone else must handle this.", "name")
    case.account, case.takes_email = account, successor.takes_email
    succession.install(act, replace(successor, takes_email=False), act.today)


def disclose(case: Investigation, act: Act, *, on_paper: bool = False) -> None:
    """Give the responsible party access and e-mail. Call it before writing to them."""
    if case.known_on:
        return
    party = case.addressee
    party.user, party.takes_email = party.user or case.account, case.takes_email
    party.save()
    case.known_on, case.by_mail = act.today, on_paper or party.user is None
    case.save()
    act.on(case).record(f"{case.kind}.known", f"Opened the case to {party.full_name}.")


def rename(case: Investigation, act: Act, successor: Successor, *, same: bool, reason: str) -> None:
    """Mend the party's details, or put someone else in their place."""
    party, was_known = case.addressee, case.known_on is not None
    if successor.account == act.actor:
        raise Refused("You cannot name yourself. Someone else must handle this.", "email")
    keeps_account = same and successor.email.lower() == party.email.lower()
    account = (party.user or case.account) if keeps_account else None
    case.account, case.takes_email = account or successor.account, successor.takes_email
    if was_known and not same:
        succession.pass_to(act, replace(successor, takes_email=False), act.today, reason)
        case.known_on = None
        act.warn(f"{successor.name} has had no warning or notice. Send one before going further.")
        return
    was = party.details()
    for name in Party.FIELDS:
        setattr(party, name, getattr(successor, name))
    if not keeps_account:
        case.invitations.filter(used_at=None).update(used_at=timezone.now())
    if was_known:
        party.user, party.takes_email = case.account, case.takes_email
        if not (keeps_account and account):
            case.by_mail = party.user is None
    party.save()
    case.reindex()
    act.record(
        f"{case.kind}.party_corrected",
        f"Corrected the responsible party from {was['name']} to {party.full_name}. {reason}",
        staff_only=not was_known,
        former=was,
        corrected=party.details(),
    )
