"""Tells whether anything in the database has changed, without reading all of it."""

import re

from django.db import connection

from casework.documents.models import Upload

WRITE = re.compile(r'(?:INSERT[A-Z ]* INTO|UPDATE|DELETE FROM) "(\w+)"')


def rows(table):
    with connection.cursor() as cursor:
        cursor.execute(f'SELECT * FROM "{table}"')
        return sorted(map(repr, cursor.fetchall()))


class Witness:
    """For `connection.execute_wrapper`. It reads each table just before the first write to it."""

    def __init__(self):
        self.before = {}

    def __call__(self, execute, sql, params, many, context):
        if (write := WRITE.match(sql)) and write[1] not in self.before:
            self.before[write[1]] = rows(write[1])
        return execute(sql, params, many, context)

    def forget(self):
        self.before = {}

    def changed(self):
        """A file is uploaded ahead of its act, and is no record until an act takes it."""
        records = self.before.keys() - {Upload._meta.db_table}
        return sorted(table for table in records if rows(table) != self.before[table])
