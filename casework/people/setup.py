"""The first Director, whom nobody can invite."""

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from casework.people import accounts, roles
from casework.people.models import Role, StaffInvitation, User
from casework.refusals import Refused
from casework.town.changes import lock_settings
from casework.town.models import SettingsChange, Topic


def _unused_links() -> QuerySet[StaffInvitation]:
    return StaffInvitation.objects.filter(email="", used_at=None)


@transaction.atomic
def first_director_link() -> str | None:
    """The one-time address at which to become the Director, for as long as there is none."""
    lock_settings()
    if roles.holders(Role.DIRECTOR).exists():
        _unused_links().update(used_at=timezone.now())
        return None
    link = next((link for link in _unused_links() if link.is_open), None)
    link = link or StaffInvitation.objects.create(roles=[Role.DIRECTOR])
    return settings.SITE_URL + reverse("first_director", args=[link.token])


def works(token: str) -> bool:
    link = _unused_links().filter(token=token).first()
    return bool(link and link.is_open) and not roles.holders(Role.DIRECTOR).exists()


@transaction.atomic
def make_first_director(token: str, *, name: str, email: str, password: str) -> User:
    lock_settings()
    if not works(token):
        raise Refused("This link no longer works.")
    email = email.lower()
    if user := accounts.verified_owner(email):
        accounts.check_active(user)
        if not user.check_password(password):
            raise Refused(f"{email} already has an account. Enter its password.", "password")
        user.name = name
        user.save(update_fields=["name"])
    else:
        user = accounts.open_account(email, name=name, password=password)
    roles.grant(user, [Role.DIRECTOR])
    _unused_links().update(used_at=timezone.now())
    summary = f"{user} ({email}) became {roles.in_words([Role.DIRECTOR])} by the set-up link."
    SettingsChange.objects.create(topic=Topic.PEOPLE, summary=summary, made_by=user)
    return user
