from typing import Any

from django.db import migrations

from casework.parcels.fields import SearchText, search_text

OF = ("number", "address")


def write(apps: Any, schema_editor: Any) -> None:
    rows = apps.get_model("parcels", "parcel").objects.values_list("pk", *OF)
    texts = [(search_text(*values), pk) for pk, *values in rows]
    with schema_editor.connection.cursor() as cursor:
        cursor.executemany("UPDATE parcels_parcel SET search_text = %s WHERE id = %s", texts)


def unindex(apps: Any, schema_editor: Any) -> None:
    """SQLite will not drop a column that a trigger names."""
    if schema_editor.connection.vendor == "sqlite":
        for event in ("insert", "update", "delete"):
            schema_editor.execute(f"DROP TRIGGER IF EXISTS parcel_trigrams_{event}")


class Migration(migrations.Migration):
    dependencies = [("parcels", "0004_places")]

    operations = [
        migrations.AddField("parcel", "search_text", SearchText(of=OF)),
        migrations.RunPython(write, unindex),
    ]
