"""A table's rows as lines of JSON that mean the same on either database.

Django's serializers would cut times to milliseconds, confuse JSON's null with SQL's, and run
`pre_save`, so rows are read as plain columns and written with SQL.
"""

import json
from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, time, timedelta
from decimal import Decimal
from itertools import islice
from typing import Any, TypeVar
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, JSONField, Model, QuerySet, TextField
from django.db.models.functions import Cast
from django.utils.duration import duration_iso_string

T = TypeVar("T")

BATCH = 500


def in_batches(things: Iterable[T]) -> Iterator[list[T]]:
    remaining = iter(things)
    while batch := list(islice(remaining, BATCH)):
        yield batch


def fields_of(model: type[Model]) -> dict[str, Field]:
    """By column. An inherited field belongs to the parent's table."""
    return {str(field.column): field for field in model._meta.local_concrete_fields}


def lines(records: QuerySet[Any], columns: Iterable[str]) -> Iterator[bytes]:
    """A JSON column is kept as its text, so only SQL's NULL is written as null."""
    by_column = fields_of(records.model)
    selected = [
        Cast(field.attname, TextField()) if isinstance(field, JSONField) else field.attname
        for field in (by_column[column] for column in columns)
    ]
    encode = json.JSONEncoder(default=_as_text, separators=(",", ":")).encode
    for row in (
        records.order_by(records.model._meta.pk.attname).values_list(*selected).iterator(BATCH)
    ):
        yield encode(row).encode() + b"\n"


def _as_text(value: object) -> str:
    """What the field's `to_python` reads back."""
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, Decimal | UUID):
        return str(value)
    if isinstance(value, timedelta):
        return duration_iso_string(value)
    if isinstance(value, bytes | memoryview):
        return b64encode(value).decode()
    raise TypeError(f"An archive has no form for a {type(value).__name__}.")


def insert(model: type[Model], columns: Sequence[str], rows: Iterable[list[Any]]) -> None:
    database, by_column = connections[DEFAULT_DB_ALIAS], fields_of(model)
    fields = [by_column[column] for column in columns]
    prepared = (
        [
            value
            if value is None or isinstance(field, JSONField)
            else field.get_db_prep_save(field.to_python(value), database)
            for field, value in zip(fields, row, strict=True)
        ]
        for row in rows
    )
    quote = database.ops.quote_name
    target = f"{quote(model._meta.db_table)} ({', '.join(map(quote, columns))})"
    with database.cursor() as cursor:
        if database.vendor == "postgresql":
            with database.wrap_database_errors, cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in prepared:
                    copy.write_row(row)
        else:
            marks = ", ".join(["%s"] * len(fields))
            for batch in in_batches(prepared):
                cursor.executemany(f"INSERT INTO {target} VALUES ({marks})", batch)
