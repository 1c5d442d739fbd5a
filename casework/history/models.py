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
        added = cls.following(last, case, actor=actor, recorded_at=now, facts=facts, **entry)
        added.save()
        if not last:
            ChainEnd.at(added).save(force_insert=True)
        else:
            # An end that does not match is left so, or the next act would cover up a removal.
            end = ChainEnd.objects.filter(case=case, sha256=last.sha256)
            end.update(position=added.position, sha256=added.sha256)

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


class ChainEnd(models.Model):
    """A case's last entry. No later entry holds its hash, so its removal would not show."""

    case = models.OneToOneField(Case, models.PROTECT, primary_key=True, related_name="+")
    position = models.PositiveIntegerField()
    sha256 = models.CharField(max_length=64)

    def __str__(self) -> str:
        return f"Entry {self.position}"

    @classmethod
    def at(cls, entry: HistoryEntry) -> ChainEnd:
        return cls(case_id=entry.case_id, position=entry.position, sha256=entry.sha256)


class LetterHash(models.Model):
    """What a letter said when it was made. It is kept apart, so that it outlives the letter."""

    letter = models.UUIDField(primary_key=True)
    case = models.ForeignKey(Case, models.PROTECT, related_name="+")
    html_sha256 = models.CharField(max_length=64)
    pdf_sha256 = models.CharField(max_length=64, blank=True)

    class Meta:
        verbose_name_plural = "letter hashes"

    def __str__(self) -> str:
        return str(self.letter)
