import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("cases", "0001_initial"),
        ("decisions", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Permit",
            fields=[
                (
                    "case_ptr",
                    models.OneToOneField(
                        auto_created=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        parent_link=True,
                        primary_key=True,
                        serialize=False,
                        to="cases.case",
                    ),
                ),
                (
                    "deemed",
                    models.BooleanField(default=False, help_text="The Town's silence approved it."),
                ),
                ("legal_description", models.TextField(blank=True)),
                ("special_conditions", models.JSONField(default=list)),
                ("issued_on", models.DateField(blank=True, null=True)),
                ("wetland_notice_signed_on", models.DateField(blank=True, null=True)),
                (
                    "approval",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="permit",
                        to="decisions.decision",
                    ),
                ),
            ],
            bases=("cases.case",),
        ),
    ]
