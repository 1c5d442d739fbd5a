from __future__ import annotations

import hashlib
import json
from datetime import UTC, date, datetime
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.utils import timezone

from casework.cases.models import Case
from casework.people.models import User


class HistoryEntry(models.Model):
    """One thing that happened on a case. The database refuses to change or remove it.

    `canonical` holds the whole entry and the hash of the one before it, with no row ids,
    so the chain can be checked after the records have moved to another database.
    """

    case = models.ForeignKey(Case, models.PROTECT, related_name="history")
    position = models.PositiveIntegerField()
    code = models.CharField(max_length=60)
    summary = models.TextField()
    actor = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    actor_name = models.CharField(max_length=254, blank=True, help_text="Blank if automatic.")
    legal_date = models.DateField()
    recorded_at = models.DateTimeField()
    staff_only = models.BooleanField(default=False)
    canonical = models.TextField()
    sha256 = models.CharField(max_length=64)

    class Meta:
        ordering = ["position"]
        verbose_name_plural = "history entries"
        constraints = [models.UniqueConstraint(fields=["case", "position"], name="one_chain")]

    def __str__(self) -> str:
        return f"{self.legal_date}: {self.summary}"

    @classmethod
    def append(cls, case: Case, *, actor: User | None, facts: dict[str, Any], **entry: Any) -> None:
        """The caller holds the lock on the case."""
        last, now = case.history.last(), timezone.now()
        cls.following(last, case, actor=actor, recorded_at=now, facts=facts, **entry).save()

    @classmethod
    def following(
        cls,
        last: HistoryEntry | None,
        case: Case,
        *,
        actor: User | None,
        recorded_at: datetime,
        facts: dict[str, Any],
        guest: str = "",
        **entry: Any,
    ) -> HistoryEntry:
        """The next link of the case's chain, not yet saved."""
        entry |= {"position": last.position + 1 if last else 1, "actor_name": str(actor or guest)}
        canonical = json.dumps(
            entry
            | {
                "case": case.number,
                "actor": actor.email if actor else None,
                "recorded_at": recorded_at.astimezone(UTC).isoformat(),
                "facts": facts,
                "previous": last.sha256 if last else None,
            },
            cls=DjangoJSONEncoder,
            sort_keys=True,
        )
        digest = hashlib.sha256(canonical.encode()).hexdigest()
        return cls(
            case=case,
            actor=actor,
            recorded_at=recorded_at,
            canonical=canonical,
            sha256=digest,
            **entry,
        )

    @property
    def recorded_on(self) -> date:
        return timezone.localdate(self.recorded_at)
