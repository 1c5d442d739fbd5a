"""Ending what lets a person in without signing in again."""

from django.db.models import F

from casework import registry
from casework.people.models import User


def end_sessions(person: User) -> None:
    """A view keeps its own session by calling `update_session_auth_hash` next."""
    User.objects.filter(pk=person.pk).update(session_epoch=F("session_epoch") + 1)
    person.refresh_from_db(fields=["session_epoch"])


def end_access(person: User, *, by: User | None) -> None:
    """Their sessions, and whatever the floors above have issued: tokens and private addresses."""
    end_sessions(person)
    for end in registry.ON_ACCESS_ENDED:
        end(person, by)
