from typing import Any

from django.db import migrations

from casework.cases.words import searchable

BATCH = 2000


def write_again(apps: Any, schema_editor: Any) -> None:
    """The old text has every word, but its number has lost the dashes that mark the zeros."""
    cases = apps.get_model("cases", "Case").objects.order_by("pk")
    last = 0
    while rows := list(
        cases.filter(pk__gt=last).values_list("pk", "number", "search_text")[:BATCH]
    ):
        texts = []
        for pk, number, text in rows:
            words = f"{number} {text.partition(' ')[2]}" if number else text
            texts.append((searchable(words), pk))
        with schema_editor.connection.cursor() as cursor:
            cursor.executemany("UPDATE cases_case SET search_text = %s WHERE id = %s", texts)
        last = rows[-1][0]


class Migration(migrations.Migration):
    dependencies = [("cases", "0005_discharges")]

    operations = [migrations.RunPython(write_again, migrations.RunPython.noop)]
