"""The trigram index on `Case.search_text`, which finds part of a word without reading every case.

On SQLite it is an FTS5 table that triggers keep. SQLite drops a table's triggers whenever a
migration rebuilds it, so the index is checked after each `migrate`, and is not in a migration.
"""

import logging
import sqlite3
from collections.abc import Sequence
from typing import Any

from django.db import DatabaseError, connection, transaction
from django.db.models import Q
from django.db.models.expressions import RawSQL

logger = logging.getLogger(__name__)

TRIGRAM = 3
ADD = "INSERT INTO case_trigrams (rowid, search_text) VALUES (new.id, new.search_text);"
DROP = (
    "INSERT INTO case_trigrams (case_trigrams, rowid, search_text) "
    "VALUES ('delete', old.id, old.search_text);"
)
TRIGGERS = {
    "case_trigrams_insert": f"AFTER INSERT ON cases_case BEGIN {ADD} END",
    "case_trigrams_delete": f"AFTER DELETE ON cases_case BEGIN {DROP} END",
    "case_trigrams_update": (
        "AFTER UPDATE OF search_text ON cases_case WHEN old.search_text <> new.search_text "
        f"BEGIN {DROP} {ADD} END"
    ),
}


def _uses_fts() -> bool:
    return connection.vendor == "sqlite" and sqlite3.sqlite_version_info >= (3, 34)


def containing(words: Sequence[str]) -> Q:
    """The cases whose text has every word. Words are letters and digits only."""
    indexed = [word for word in words if len(word) >= TRIGRAM] if _uses_fts() else []
    found = Q(*(Q(search_text__contains=word) for word in words if word not in indexed))
    if indexed:
        phrases = " ".join(f'"{word}"' for word in indexed)
        select = "SELECT rowid FROM case_trigrams WHERE case_trigrams MATCH %s"
        found &= Q(pk__in=RawSQL(select, [phrases]))
    return found


def install(**kwargs: Any) -> None:
    if "cases_case" not in connection.introspection.table_names():
        return
    if connection.vendor == "postgresql":
        _install_gin()
    elif _uses_fts():
        _install_fts()


def _install_gin() -> None:
    """PostgreSQL picks the index by itself, so without the extension a search is only slower."""
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("CREATE EXTENSION IF NOT EXISTS pg_trgm")
            cursor.execute(
                "CREATE INDEX IF NOT EXISTS case_trigrams "
                "ON cases_case USING gin (search_text gin_trgm_ops)"
            )
    except DatabaseError as error:
        logger.warning("Search has no index. Install pg_trgm and migrate again: %s", error)


def _install_fts() -> None:
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'")
        if TRIGGERS.keys() <= {name for (name,) in cursor.fetchall()}:
            return
        cursor.execute(
            "CREATE VIRTUAL TABLE IF NOT EXISTS case_trigrams USING fts5(search_text, "
            "content=cases_case, content_rowid=id, columnsize=0, "
            "tokenize='trigram case_sensitive 1')"
        )
        for name, body in TRIGGERS.items():
            cursor.execute(f"CREATE TRIGGER IF NOT EXISTS {name} {body}")
        # Cases may have changed while a trigger was missing.
        cursor.execute("INSERT INTO case_trigrams (case_trigrams) VALUES ('rebuild')")
