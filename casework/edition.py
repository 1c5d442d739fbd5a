"""A number that changes whenever any record does.

Triggers keep it, so it moves with the change's own commit, whichever process or tool made it. It is
no record: each `migrate` starts it afresh at random, and no backup holds it.
"""

import secrets
from typing import Any

from django.db import connection

# These change all the time, and no copied page may show them.
UNWATCHED = {"django_session", "timers_timers"}
TABLE = "CREATE TABLE IF NOT EXISTS edition (writer bigint PRIMARY KEY, changes bigint NOT NULL)"
# On PostgreSQL each transaction adds a row of its own, so that no writer waits for another.
COUNT_THIS_TRANSACTION = """
    CREATE OR REPLACE FUNCTION count_change() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        INSERT INTO edition VALUES (pg_current_xact_id()::text::bigint, 1) ON CONFLICT DO NOTHING;
        RETURN NULL;
    END $$
"""
FOLD = """
    WITH gone AS (DELETE FROM edition WHERE writer <> 0 RETURNING changes)
    UPDATE edition SET changes = changes + (SELECT SUM(changes) FROM gone)
    WHERE writer = 0 AND EXISTS (SELECT 1 FROM gone)
"""


def current() -> int:
    with connection.cursor() as cursor:
        cursor.execute("SELECT SUM(changes) FROM edition")
        return int(cursor.fetchone()[0])


def fold() -> None:
    """Add the transactions' rows into one, which leaves the number as it is."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(FOLD)


def _triggers(table: str) -> dict[str, str]:
    if connection.vendor == "postgresql":
        when = f"AFTER INSERT OR UPDATE OR DELETE ON {table} FOR EACH ROW"
        return {f"count_{table}": f"{when} EXECUTE FUNCTION count_change()"}
    count = "BEGIN UPDATE edition SET changes = changes + 1; END"
    return {
        f"count_{event}_{table}": f"AFTER {event} ON {table} {count}"
        for event in ("insert", "update", "delete")
    }


def install(**kwargs: Any) -> None:
    watched = set(connection.introspection.django_table_names(only_existing=True)) - UNWATCHED
    with connection.cursor() as cursor:
        cursor.execute(TABLE)
        if connection.vendor == "postgresql":
            cursor.execute(COUNT_THIS_TRANSACTION)
            cursor.execute("SELECT tgname FROM pg_trigger")
        else:
            cursor.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'")
        present = {name for (name,) in cursor.fetchall()}
        for table in watched:
            for name, definition in _triggers(table).items():
                if name not in present:
                    cursor.execute(f"CREATE TRIGGER {name} {definition}")
        cursor.execute(
            "INSERT INTO edition VALUES (0, %s) "
            "ON CONFLICT (writer) DO UPDATE SET changes = excluded.changes",
            [secrets.randbits(62)],
        )
