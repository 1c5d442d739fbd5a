import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Binding",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "subject",
                    models.CharField(
                        help_text="Which packet or record.", max_length=200, unique=True
                    ),
                ),
                (
                    "made_from",
                    models.CharField(help_text="The SHA-256 of the recipe.", max_length=64),
                ),
                ("recipe", models.TextField(help_text="A `Volume` as JSON, until it is bound.")),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("at_work", "At Work"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                        ],
                        default="waiting",
                        max_length=20,
                    ),
                ),
                (
                    "turn",
                    models.PositiveSmallIntegerField(
                        default=1,
                        help_text="Counts the tries, so that a worker given up for lost does nothing.",
                    ),
                ),
                ("asked_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "heard_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, help_text="The last sign of life."
                    ),
                ),
                ("file", models.FileField(blank=True, upload_to="packets")),
                ("failure", models.CharField(blank=True, max_length=300)),
            ],
        ),
    ]
