"""Which sorts of record a case has any of.

Most cases have no bill, no order and no appeal. One query says so, and the page then asks nothing
more of the panels and acts that are only about those.
"""

from collections.abc import Set

from django.db import connection

from casework.cases.models import Case


def holdings(case: Case, relations: Set[str]) -> set[str]:
    """Those of the case's reverse relations, such as "bills", that have a row."""
    quote = connection.ops.quote_name
    keys = {
        name: relation.field
        for relation in case._meta.related_objects
        if (name := str(relation.get_accessor_name())) in relations
    }
    if not keys:
        return set()
    questions = ", ".join(
        f"EXISTS (SELECT 1 FROM {quote(key.model._meta.db_table)} WHERE {quote(key.column)} = %s)"
        for key in keys.values()
    )
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {questions}", [case.pk] * len(keys))
        return {name for name, found in zip(keys, cursor.fetchone(), strict=True) if found}
