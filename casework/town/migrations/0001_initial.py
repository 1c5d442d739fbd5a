import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Closure",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField(unique=True)),
                ("name", models.CharField(max_length=100)),
                (
                    "planned",
                    models.BooleanField(
                        default=True,
                        help_text="On a snow day the office is still customarily open, so it counts.",
                    ),
                ),
            ],
            options={
                "ordering": ["day"],
            },
        ),
        migrations.CreateModel(
            name="FeeSchedule",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("effective_on", models.DateField(unique=True)),
                ("resolution", models.CharField(blank=True, max_length=150)),
            ],
            options={
                "ordering": ["-effective_on"],
            },
        ),
        migrations.CreateModel(
            name="OfficeDays",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("effective_on", models.DateField(null=True, unique=True)),
                ("weekdays", models.JSONField(help_text="Monday is 0.")),
                (
                    "holidays",
                    models.JSONField(
                        help_text="Whole rules, so a new profile cannot alter the past."
                    ),
                ),
            ],
            options={
                "ordering": [models.OrderBy(models.F("effective_on"), nulls_first=True)],
            },
        ),
        migrations.CreateModel(
            name="StoredProfile",
            fields=[
                ("sha256", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("source", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="Town",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("department", models.CharField(max_length=150)),
                ("address", models.TextField(blank=True)),
                ("phone", models.CharField(blank=True, max_length=40)),
                ("email", models.EmailField(blank=True, max_length=254)),
                (
                    "logo",
                    models.TextField(
                        blank=True, help_text="A data URI, so that each letter holds its own."
                    ),
                ),
                ("payment_instructions", models.TextField(blank=True)),
                ("payment_url", models.URLField(blank=True, max_length=500)),
                ("wetland_notice", models.TextField(blank=True)),
                ("appeal_count", models.PositiveSmallIntegerField()),
                ("appeal_unit", models.CharField(max_length=20)),
                ("is_demo", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="SettingsChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "topic",
                    models.CharField(
                        choices=[
                            ("calendar", "Office days and closures"),
                            ("fees", "Fee schedule"),
                            ("letterhead", "Letterhead"),
                            ("payment", "How to pay"),
                            ("appeals", "Time to appeal"),
                            ("wetland_notice", "Wetland notice"),
                            ("people", "Staff and roles"),
                        ],
                        max_length=30,
                    ),
                ),
                ("summary", models.TextField()),
                (
                    "confirms",
                    models.BooleanField(
                        default=True, help_text="It settles what is in force today."
                    ),
                ),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "made_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="FeeRate",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("activity", models.CharField(max_length=30)),
                ("base_cents", models.PositiveBigIntegerField()),
                ("per_disturbed_acre_cents", models.PositiveBigIntegerField(default=0)),
                (
                    "per_impervious_sf",
                    models.DecimalField(decimal_places=4, default=0, max_digits=8),
                ),
                (
                    "schedule",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rates",
                        to="town.feeschedule",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("schedule", "activity"), name="one_rate_per_activity"
                    )
                ],
            },
        ),
    ]
