"""The cache in which the rate limits count."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.cache.backends.base import DEFAULT_TIMEOUT
from django.core.cache.backends.db import DatabaseCache
from django.db import connection, transaction


class AtomicDatabaseCache(DatabaseCache):
    """Django's reads and then writes, so requests that arrive together would count as one.

    django-ratelimit counts with `incr`. allauth takes its locks, and spends a code, with `add`.
    """

    def add(
        self, key: Any, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> bool:
        with _sole_use_of(key):
            return super().add(key, value, timeout, version)

    def incr(self, key: Any, delta: int = 1, version: int | None = None) -> int:
        with _sole_use_of(key):
            return super().incr(key, delta, version)


@contextmanager
def _sole_use_of(key: str) -> Iterator[None]:
    """On SQLite a transaction is enough, since ours begin by taking the one write lock."""
    with transaction.atomic():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))", [key])
        yield
