"""The one way in which settings and roles change: one at a time, by a Director, on the record."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone

from casework.people.models import User
from casework.town.models import SettingsChange, Topic, Town


@dataclass(frozen=True)
class Change:
    """A Director's turn on one topic of the locked settings."""

    town: Town
    director: User
    topic: Topic
    today: date

    def record(self, summary: str, *, confirms: bool = True) -> None:
        """A closure, or fees for next year, says nothing of the placeholder that is in force."""
        SettingsChange.objects.create(
            topic=self.topic, summary=summary, confirms=confirms, made_by=self.director
        )

    def confirm(self) -> None:
        """Nothing differs, but a placeholder that the Director saves is no longer one."""
        if self.topic in SettingsChange.unconfirmed():
            self.record("Confirmed that this is right as it stands.")


def lock_settings() -> Town:
    """Make every other change of settings or roles wait until this transaction ends."""
    return Town.objects.select_for_update().get(pk=1)


@contextmanager
def changing(topic: Topic, director: User) -> Iterator[Change]:
    """Take the lock, and only then ask whether this person is still a Director."""
    with transaction.atomic():
        town = lock_settings()
        current = User.objects.get(pk=director.pk)
        if not (current.is_active and current.is_director):
            raise PermissionDenied
        yield Change(town, current, topic, timezone.localdate())
