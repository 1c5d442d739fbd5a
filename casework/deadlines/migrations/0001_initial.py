import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("cases", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Deadline",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=30)),
                ("title", models.CharField(max_length=200)),
                ("section", models.CharField(blank=True, max_length=60)),
                ("basis", models.TextField(help_text="What happened on the starting date.")),
                (
                    "owed_by",
                    models.CharField(choices=[("town", "Town"), ("party", "Party")], max_length=10),
                ),
                ("staff_only", models.BooleanField(default=False)),
                ("starts_on", models.DateField()),
                (
                    "period_count",
                    models.PositiveSmallIntegerField(help_text="Null for a set date.", null=True),
                ),
                ("period_unit", models.CharField(blank=True, max_length=20)),
                (
                    "extended_to",
                    models.DateField(
                        help_text="If the count ends sooner, this governs.", null=True
                    ),
                ),
                ("due_on", models.DateField()),
                (
                    "not_counted",
                    models.JSONField(
                        default=list, help_text="Pairs of an ISO date and the reason."
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("met", "Met"),
                            ("lapsed", "Lapsed"),
                            ("superseded", "Replaced"),
                            ("void", "No longer applies"),
                        ],
                        default="open",
                        max_length=20,
                    ),
                ),
                ("closed_on", models.DateField(blank=True, null=True)),
                ("reminded_on", models.DateField(blank=True, null=True)),
                ("remind_on", models.DateField(blank=True, null=True)),
                (
                    "assignee",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "case",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="deadlines",
                        to="cases.case",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "indexes": [
                    models.Index(fields=["status", "due_on"], name="deadlines_d_status_a2fe78_idx"),
                    models.Index(
                        fields=["status", "remind_on"], name="deadlines_d_status_3adf30_idx"
                    ),
                ],
            },
        ),
    ]
