"""Database triggers that keep history and money append-only.

SQLite drops a table's triggers without a word whenever a migration rebuilds it. So they are not
in a migration: they are taken down before each `migrate` and put up again after it.
"""

from collections.abc import Iterator
from typing import Any

from django.db import connection

TABLES = ("history_historyentry", "ledger_ledgerentry", "costs_costitem", "guarantees_line")
MESSAGE = "History and money are only added to."


def _triggers() -> Iterator[tuple[str, str, str]]:
    events = ["UPDATE", "DELETE"] + (["TRUNCATE"] if connection.vendor == "postgresql" else [])
    for table in set(TABLES) & set(connection.introspection.table_names()):
        for event in events:
            yield f"{table}_no_{event.lower()}", event, table


def install(**kwargs: Any) -> None:
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(
                "CREATE OR REPLACE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS "
                f"$$ BEGIN RAISE integrity_constraint_violation USING MESSAGE = '{MESSAGE}'; END $$"
            )
            create = (
                "CREATE OR REPLACE TRIGGER {} BEFORE {} ON {} "
                "FOR EACH {} EXECUTE FUNCTION refuse_change()"
            )
        else:
            create = (
                "CREATE TRIGGER IF NOT EXISTS {} BEFORE {} ON {} "
                f"BEGIN SELECT RAISE(ABORT, '{MESSAGE}'); END"
            )
        for name, event, table in _triggers():
            each = "STATEMENT" if event == "TRUNCATE" else "ROW"
            cursor.execute(create.format(name, event, table, each))


def remove(**kwargs: Any) -> None:
    with connection.cursor() as cursor:
        for name, _, table in _triggers():
            where = f" ON {table}" if connection.vendor == "postgresql" else ""
            cursor.execute(f"DROP TRIGGER IF EXISTS {name}{where}")
