import hashlib
from contextlib import suppress
from typing import Any

from django.db import migrations

ENDS = """
    INSERT INTO history_chainend (case_id, position, sha256)
    SELECT case_id, position, sha256 FROM history_historyentry AS entry
    WHERE position = (SELECT MAX(position) FROM history_historyentry WHERE case_id = entry.case_id)
"""


def hash_letters(apps: Any, schema_editor: Any) -> None:
    hashes = apps.get_model("history", "LetterHash").objects
    for notice in apps.get_model("notices", "Notice").objects.iterator(200):
        of_html, of_pdf = hashlib.sha256(notice.html.encode()).hexdigest(), ""
        if notice.pdf:
            with suppress(FileNotFoundError), notice.pdf.open("rb") as file:
                of_pdf = hashlib.sha256(file.read()).hexdigest()
        hashes.create(
            letter=notice.uuid, case_id=notice.case_id, html_sha256=of_html, pdf_sha256=of_pdf
        )


def forget_letters(apps: Any, schema_editor: Any) -> None:
    apps.get_model("history", "LetterHash").objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [("history", "0002_ends_and_letters"), ("notices", "0001_initial")]

    operations = [
        migrations.RunSQL(ENDS, "DELETE FROM history_chainend"),
        migrations.RunPython(hash_letters, forget_letters),
    ]
