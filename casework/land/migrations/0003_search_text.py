from typing import Any

from django.db import migrations

from casework.parcels.fields import SearchText, search_text

OF = ("name", "organization", "address")


def write(apps: Any, schema_editor: Any) -> None:
    rows = apps.get_model("land", "ownership").objects.values_list("pk", *OF)
    texts = [(search_text(*values), pk) for pk, *values in rows]
    with schema_editor.connection.cursor() as cursor:
        cursor.executemany("UPDATE land_ownership SET search_text = %s WHERE id = %s", texts)


def unindex(apps: Any, schema_editor: Any) -> None:
    """SQLite will not drop a column that a trigger names."""
    if schema_editor.connection.vendor == "sqlite":
        for event in ("insert", "update", "delete"):
            schema_editor.execute(f"DROP TRIGGER IF EXISTS owner_trigrams_{event}")


class Migration(migrations.Migration):
    dependencies = [("land", "0002_from_file")]

    operations = [
        migrations.AddField("ownership", "search_text", SearchText(of=OF)),
        migrations.RunPython(write, unindex),
    ]
