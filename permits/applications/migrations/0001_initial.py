import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("cases", "0001_initial"),
        ("documents", "0001_initial"),
        ("notices", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Application",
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
                    "designated",
                    models.BooleanField(default=False, help_text="By the Town, on this case."),
                ),
                (
                    "items_complete_on",
                    models.DateField(
                        blank=True,
                        help_text="When the last required item, the fee aside, arrived.",
                        null=True,
                    ),
                ),
                (
                    "approval_claimable_since",
                    models.DateField(
                        blank=True,
                        help_text="The review ran out while a request was unanswered.",
                        null=True,
                    ),
                ),
            ],
            bases=("cases.case",),
        ),
        migrations.CreateModel(
            name="InformationRequest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round", models.PositiveSmallIntegerField(null=True)),
                ("sent_on", models.DateField(null=True)),
                (
                    "dropped_on",
                    models.DateField(
                        help_text="When the clock stopped for an absent item.", null=True
                    ),
                ),
                (
                    "application",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="requests",
                        to="applications.application",
                    ),
                ),
            ],
            options={
                "ordering": ["round"],
            },
        ),
        migrations.CreateModel(
            name="Comment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "label",
                    models.CharField(
                        blank=True, help_text="Round and place, set on sending.", max_length=10
                    ),
                ),
                ("section", models.CharField(blank=True, max_length=60)),
                ("text", models.TextField()),
                ("closed_on", models.DateField(blank=True, null=True)),
                (
                    "carried_from",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="carried_to",
                        to="applications.comment",
                    ),
                ),
                ("markups", models.ManyToManyField(related_name="+", to="documents.document")),
                (
                    "request",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="comments",
                        to="applications.informationrequest",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Submittal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField(null=True)),
                ("received_on", models.DateField(null=True)),
                (
                    "cause",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("filing", "Application"),
                            ("completion", "Missing items"),
                            ("answer", "Answer to a request"),
                            ("accepted", "Upload accepted by staff"),
                        ],
                        max_length=20,
                    ),
                ),
                ("on_paper", models.BooleanField(default=False)),
                (
                    "found_absent",
                    models.JSONField(default=list, help_text="Keys of items, by staff's finding."),
                ),
                ("title", models.CharField(max_length=200)),
                ("activity", models.CharField(max_length=30)),
                ("development", models.CharField(default="new", max_length=20)),
                ("state_agency", models.BooleanField(default=False)),
                ("underground_utility_only", models.BooleanField(default=False)),
                ("routine_maintenance", models.BooleanField(default=False)),
                ("designated_by_town", models.BooleanField(default=False)),
                ("address", models.CharField(blank=True, max_length=200)),
                ("parcel_numbers", models.JSONField(default=list)),
                ("grading_on_plat", models.BooleanField(default=False)),
                (
                    "site_sf",
                    models.DecimalField(blank=True, decimal_places=4, max_digits=14, null=True),
                ),
                (
                    "disturbed_sf",
                    models.DecimalField(blank=True, decimal_places=4, max_digits=14, null=True),
                ),
                (
                    "impervious_sf",
                    models.DecimalField(blank=True, decimal_places=4, max_digits=14, null=True),
                ),
                (
                    "connected_impervious_sf",
                    models.DecimalField(blank=True, decimal_places=4, max_digits=14, null=True),
                ),
                (
                    "common_plan_sf",
                    models.DecimalField(blank=True, decimal_places=4, max_digits=14, null=True),
                ),
                ("common_plan_permit", models.CharField(blank=True, max_length=30)),
                (
                    "no_structures",
                    models.BooleanField(
                        default=False,
                        help_text="For a paper plan whose practices are not typed in.",
                    ),
                ),
                ("legal_description", models.TextField(blank=True)),
                ("engineer_name", models.CharField(blank=True, max_length=150)),
                ("engineer_license", models.CharField(blank=True, max_length=30)),
                ("certified_on", models.DateField(blank=True, null=True)),
                ("certified", models.BooleanField(default=False)),
                (
                    "application",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="submittals",
                        to="applications.application",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Ruling",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "outcome",
                    models.CharField(
                        choices=[
                            ("approval", "Application approved"),
                            ("disapproval", "Application disapproved"),
                            ("exemption", "No permit is required"),
                        ],
                        max_length=20,
                    ),
                ),
                ("section", models.CharField(max_length=60)),
                (
                    "reasons",
                    models.JSONField(default=list, help_text="Each has a `section` and a `text`."),
                ),
                ("special_conditions", models.JSONField(default=list)),
                ("fee_in_lieu_cents", models.PositiveBigIntegerField(default=0)),
                (
                    "application",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="rulings",
                        to="applications.application",
                    ),
                ),
                (
                    "notice",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="ruling",
                        to="notices.notice",
                    ),
                ),
                (
                    "officer",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "submittal",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="applications.submittal",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Reply",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField(blank=True)),
                (
                    "comment",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="replies",
                        to="applications.comment",
                    ),
                ),
                (
                    "submittal",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="replies",
                        to="applications.submittal",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "replies",
            },
        ),
        migrations.CreateModel(
            name="Practice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("kind", models.CharField(blank=True, max_length=40)),
                ("description", models.TextField(blank=True)),
                ("installation_schedule", models.TextField(blank=True)),
                ("maintenance_plan", models.TextField(blank=True)),
                ("construction_cents", models.PositiveBigIntegerField(blank=True, null=True)),
                ("yearly_operation_cents", models.PositiveBigIntegerField(blank=True, null=True)),
                ("yearly_maintenance_cents", models.PositiveBigIntegerField(blank=True, null=True)),
                (
                    "submittal",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="practices",
                        to="applications.submittal",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.AddField(
            model_name="informationrequest",
            name="answer",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="request",
                to="applications.submittal",
            ),
        ),
        migrations.CreateModel(
            name="Contact",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=150)),
                (
                    "organization",
                    models.CharField(blank=True, max_length=150, verbose_name="company"),
                ),
                (
                    "address",
                    models.TextField(blank=True, max_length=400, verbose_name="mailing address"),
                ),
                ("phone", models.CharField(blank=True, max_length=40, verbose_name="telephone")),
                ("email", models.EmailField(blank=True, max_length=254, verbose_name="e-mail")),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("applicant", "Applicant"),
                            ("owner", "Landowner"),
                            ("developer", "Developer"),
                            ("engineer", "Project engineer"),
                            ("installer", "Installer of the practices"),
                            ("maintainer", "Maintainer of the practices"),
                            ("contractor", "Contractor"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "submittal",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="contacts",
                        to="applications.submittal",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Attachment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("items", models.JSONField(default=list)),
                (
                    "document",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attachments",
                        to="documents.document",
                    ),
                ),
                (
                    "submittal",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attachments",
                        to="applications.submittal",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.AddConstraint(
            model_name="submittal",
            constraint=models.UniqueConstraint(
                fields=("application", "number"), name="one_submittal_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="submittal",
            constraint=models.UniqueConstraint(
                condition=models.Q(("number", None)),
                fields=("application", "on_paper"),
                name="one_working_copy_a_side",
            ),
        ),
        migrations.AddConstraint(
            model_name="reply",
            constraint=models.UniqueConstraint(fields=("submittal", "comment"), name="one_reply"),
        ),
        migrations.AddConstraint(
            model_name="informationrequest",
            constraint=models.UniqueConstraint(
                condition=models.Q(("sent_on", None)),
                fields=("application",),
                name="one_draft_request",
            ),
        ),
        migrations.AddConstraint(
            model_name="contact",
            constraint=models.UniqueConstraint(fields=("submittal", "role"), name="one_contact"),
        ),
    ]
