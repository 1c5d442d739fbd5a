"""Who must have a second factor, and what is done when one is lost. allauth checks the codes."""

from allauth.mfa.models import Authenticator
from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.urls import reverse

from casework.notices import outbox
from casework.people import sessions
from casework.people.models import User
from casework.refusals import Refused
from casework.town.changes import changing, lock_settings
from casework.town.law import current_law
from casework.town.models import SettingsChange, Topic, Town


def protected() -> QuerySet[User]:
    """Those who have an authenticator app."""
    apps = Authenticator.objects.filter(type=Authenticator.Type.TOTP)
    return User.objects.filter(pk__in=apps.values("user"))


def is_on_for(person: User) -> bool:
    return protected().filter(pk=person.pk).exists()


def is_required() -> bool:
    return Town.get().staff_need_two_factor


def is_required_of(person: User) -> bool:
    return is_required() and person.works_for_town


def is_owed_by(person: User) -> bool:
    return is_required_of(person) and not is_on_for(person)


def set_required(director: User, *, required: bool) -> None:
    with changing(Topic.PEOPLE, director) as change:
        if required == change.town.staff_need_two_factor:
            return
        if required and not is_on_for(director):
            raise Refused("Set up your own two-factor sign-in before you require it of others.")
        change.town.staff_need_two_factor = required
        change.town.save(update_fields=["staff_need_two_factor"])
        verb = "Required" if required else "Stopped requiring"
        change.record(f"{verb} two-factor sign-in of staff.")


def reset(director: User, colleague: User) -> None:
    """For a colleague who has lost both the app and the recovery codes."""
    with changing(Topic.PEOPLE, director):
        if colleague == director:
            raise Refused("You cannot reset your own two-factor sign-in.")
        if not colleague.roles():
            raise Refused("That person has no role, so only whoever runs the server can do this.")
        _remove(colleague, by=director)


@transaction.atomic
def reset_from_server(person: User) -> None:
    """For a Director whom nobody else can let back in, or for an applicant."""
    lock_settings()
    _remove(person, by=None)


def _remove(person: User, *, by: User | None) -> None:
    """The lost phone may still be signed in, so their sessions end too."""
    removed, _ = Authenticator.objects.filter(user=person).delete()
    if not removed:
        raise Refused(f"{person} does not use two-factor sign-in, so there is nothing to reset.")
    sessions.end_access(person, by=by)
    summary = f"Reset the two-factor sign-in of {person} ({person.email})."
    SettingsChange.objects.create(topic=Topic.PEOPLE, summary=summary, made_by=by)
    context = {"by": by, "law": current_law(), "link": settings.SITE_URL + reverse("mfa_index")}
    body = render_to_string("emails/two_factor_reset.txt", context)
    outbox.queue(person.email, "Your two-factor sign-in was reset", body)
