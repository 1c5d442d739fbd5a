"""The trigram indexes on `search_text`, which find part of a word without reading every row.

On SQLite each is an FTS5 table that triggers keep. SQLite drops a table's triggers whenever a
migration rebuilds it, so the indexes are checked after each `migrate`, and are not in a migration.
"""

import logging
import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db import DatabaseError, connection, transaction
from django.db.models import Q, QuerySet
from django.db.models.expressions import RawSQL

from casework.cases.words import Spellings, holds, sought

logger = logging.getLogger(__name__)

TRIGRAM = 3


def _uses_fts() -> bool:
    return connection.vendor == "sqlite" and sqlite3.sqlite_version_info >= (3, 34)


@dataclass(frozen=True)
class Index:
    name: str
    table: str

    def containing(self, words: Sequence[Spellings], *, newest: int = 0) -> Q:
        """The rows whose text has every word. A spelling has only letters, digits and spaces.

        With `newest`, all but that many of the latest rows may be left out.
        """
        found, phrases = Q(), []
        for spellings in words:
            if _uses_fts() and min(map(len, spellings)) >= TRIGRAM:
                phrases.append("(" + " OR ".join(f'"{each}"' for each in spellings) + ")")
            else:
                found &= Q(*(Q(search_text__contains=each) for each in spellings), _connector=Q.OR)
        if phrases:
            select = f"SELECT rowid FROM {self.name} WHERE {self.name} MATCH %s"
            if newest and not found:
                select += f" ORDER BY rowid DESC LIMIT {newest:d}"
            found &= Q(pk__in=RawSQL(select, [" AND ".join(phrases)]))
        return found

    def install(self) -> None:
        if not self._has_its_column():
            return
        if connection.vendor == "postgresql":
            self._install_gin()
        elif _uses_fts():
            self._install_fts()

    def suspend(self) -> None:
        """Until `install`, which must follow in the same transaction.

        FTS5 writes its buffer out after each statement, so for thousands of rows the triggers
        cost far more than a rebuild.
        """
        if _uses_fts():
            with connection.cursor() as cursor:
                for name in self._triggers():
                    cursor.execute(f"DROP TRIGGER IF EXISTS {name}")

    def _has_its_column(self) -> bool:
        """It may not, after a `migrate` that stopped short."""
        schema = connection.introspection
        with connection.cursor() as cursor:
            return self.table in schema.table_names() and any(
                column.name == "search_text"
                for column in schema.get_table_description(cursor, self.table)
            )

    def _install_gin(self) -> None:
        """PostgreSQL picks the index by itself, so without the extension search is only slower."""
        try:
            with transaction.atomic(), connection.cursor() as cursor:
                cursor.execute("CREATE EXTENSION IF NOT EXISTS pg_trgm")
                cursor.execute(
                    f"CREATE INDEX IF NOT EXISTS {self.name} "
                    f"ON {self.table} USING gin (search_text gin_trgm_ops)"
                )
        except DatabaseError as error:
            logger.warning("Search has no index. Install pg_trgm and migrate again: %s", error)

    def _triggers(self) -> dict[str, str]:
        name, table = self.name, self.table
        add = f"INSERT INTO {name} (rowid, search_text) VALUES (new.id, new.search_text);"
        drop = (
            f"INSERT INTO {name} ({name}, rowid, search_text) "
            "VALUES ('delete', old.id, old.search_text);"
        )
        return {
            f"{name}_insert": f"AFTER INSERT ON {table} BEGIN {add} END",
            f"{name}_delete": f"AFTER DELETE ON {table} BEGIN {drop} END",
            f"{name}_update": (
                f"AFTER UPDATE OF search_text ON {table} WHEN old.search_text <> new.search_text "
                f"BEGIN {drop} {add} END"
            ),
        }

    def _install_fts(self) -> None:
        triggers = self._triggers()
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'")
            if triggers.keys() <= {name for (name,) in cursor.fetchall()}:
                return
            cursor.execute(
                f"CREATE VIRTUAL TABLE IF NOT EXISTS {self.name} USING fts5(search_text, "
                f"content={self.table}, content_rowid=id, columnsize=0, "
                "tokenize='trigram case_sensitive 1')"
            )
            for name, body in triggers.items():
                cursor.execute(f"CREATE TRIGGER IF NOT EXISTS {name} {body}")
            # Rows may have changed while a trigger was missing.
            cursor.execute(f"INSERT INTO {self.name} ({self.name}) VALUES ('rebuild')")


CASES = Index("case_trigrams", "cases_case")
PARCELS = Index("parcel_trigrams", "parcels_parcel")
OWNERS = Index("owner_trigrams", "land_ownership")


def install(**kwargs: Any) -> None:
    for index in (CASES, PARCELS, OWNERS):
        index.install()


def read_through(records: QuerySet[Any], typed: str, *fields: str) -> Q:
    """Those with every word, of records that are too few to need an index."""
    words = sought(typed)
    rows = records.values_list("pk", *fields) if words else ()
    return Q(pk__in=[pk for pk, *texts in rows if holds(" ".join(texts), words)])
