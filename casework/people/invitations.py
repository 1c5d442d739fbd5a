"""How staff and board members come by their first role."""

from collections.abc import Iterable
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from casework.acts import first_use
from casework.notices import outbox
from casework.people import accounts
from casework.people.models import StaffInvitation, User
from casework.people.roles import checked, grant, holders, in_words, titles
from casework.refusals import Refused
from casework.town.changes import changing, lock_settings
from casework.town.law import current_law
from casework.town.models import SettingsChange, Topic


def link_to(invitation: StaffInvitation) -> str:
    return settings.SITE_URL + reverse("join_staff", args=[invitation.token])


def waiting() -> list[StaffInvitation]:
    unused = StaffInvitation.objects.filter(used_at=None).exclude(email="")
    return [sent for sent in unused.select_related("invited_by").order_by("-pk") if sent.is_open]


def invite(director: User, *, email: str, roles: Iterable[str], key: UUID | None = None) -> None:
    """A second invitation to one address replaces the first."""
    with changing(Topic.PEOPLE, director) as change:
        if not first_use(key):
            return
        email, chosen = email.lower(), checked(roles)
        if not chosen:
            raise Refused("Choose at least one role.", "roles")
        if person := User.objects.filter(email=email).first():
            accounts.check_active(person)
            if person in holders(*titles()):
                raise Refused(f"{person} already has a role. Change it in the list.", "email")

        StaffInvitation.objects.filter(email=email, used_at=None).update(used_at=timezone.now())
        invitation = StaffInvitation.objects.create(
            email=email, roles=sorted(chosen), invited_by=director
        )
        law, offered = current_law(), in_words(chosen)
        context = {"invitation": invitation, "roles": offered, "law": law}
        body = render_to_string(
            "emails/staff_invitation.txt", context | {"link": link_to(invitation)}
        )
        outbox.queue(email, f"You are invited to the {law.town.name} stormwater portal", body)
        change.record(f"Invited {email} as {offered}.")


def cancel(director: User, invitation: StaffInvitation) -> None:
    with changing(Topic.PEOPLE, director) as change:
        unused = StaffInvitation.objects.filter(pk=invitation.pk, used_at=None)
        if unused.update(used_at=timezone.now()):
            change.record(f"Canceled the invitation to {invitation}.")
        elif (person := accounts.verified_owner(invitation.email)) and person.roles():
            raise Refused(f"{person} has already accepted. Change their roles instead.")


@transaction.atomic
def accept(invitation: StaffInvitation, user: User) -> None:
    """Take up the roles with the account that has verified the invited address."""
    _spend(invitation)
    if accounts.verified_owner(invitation.email) != user:
        raise Refused(f"This invitation is for {invitation.email}. Sign in with that address.")
    _admit(invitation, user)


@transaction.atomic
def accept_as_newcomer(invitation: StaffInvitation, *, name: str, password: str) -> User:
    _spend(invitation)
    if accounts.verified_owner(invitation.email):
        raise Refused(f"{invitation.email} already has an account. Sign in to accept.")
    user = accounts.open_account(invitation.email, name=name, password=password)
    _admit(invitation, user)
    return user


def _spend(invitation: StaffInvitation) -> None:
    lock_settings()
    current = StaffInvitation.objects.get(pk=invitation.pk)
    if not current.is_open:
        raise Refused("This invitation has been used or has expired. Ask for a new one.")
    current.used_at = timezone.now()
    current.save()


def _admit(invitation: StaffInvitation, user: User) -> None:
    grant(user, invitation.roles)
    summary = f"{user} ({user.email}) accepted the invitation to be {in_words(invitation.roles)}."
    SettingsChange.objects.create(topic=Topic.PEOPLE, summary=summary, made_by=user)
