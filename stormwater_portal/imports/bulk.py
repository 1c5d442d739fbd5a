"""Writing rows by the ten thousand.

`bulk_create` spends most of its time building SQL for each value, and all that time SQLite's one
write lock is held. One prepared statement is several times quicker.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db import connection, models


def insert(like: models.Model, names: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    """Each row gives those fields, as the database takes them. The rest are as in `like`."""
    if not rows:
        return
    meta, quote = like._meta, connection.ops.quote_name
    fields = {field.name: field for field in meta.concrete_fields if not field.primary_key}
    given = [fields.pop(name) for name in names]
    same = [f.get_db_prep_save(getattr(like, f.attname), connection) for f in fields.values()]
    columns = [quote(str(field.column)) for field in (*given, *fields.values())]
    marks = ", ".join(["%s"] * len(columns))
    sql = f"INSERT INTO {quote(meta.db_table)} ({', '.join(columns)}) VALUES ({marks})"
    with connection.cursor() as cursor:
        cursor.executemany(sql, [(*row, *same) for row in rows])


def update(model: type[models.Model], changes: Mapping[int, Mapping[str, Any]]) -> None:
    """By primary key, the columns to set."""
    quote = connection.ops.quote_name
    alike: dict[tuple[str, ...], list[tuple[Any, ...]]] = {}
    for pk, values in changes.items():
        alike.setdefault(tuple(values), []).append((*values.values(), pk))
    with connection.cursor() as cursor:
        for columns, rows in alike.items():
            settings = ", ".join(f"{quote(column)} = %s" for column in columns)
            sql = f"UPDATE {quote(model._meta.db_table)} SET {settings} WHERE id = %s"
            cursor.executemany(sql, rows)
