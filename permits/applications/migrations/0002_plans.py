from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("applications", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="application",
            name="plan_terms",
            field=models.JSONField(default=dict, help_text="The `town` part of its plan."),
        ),
        migrations.AddField(
            model_name="application",
            name="prescribed_items",
            field=models.JSONField(default=list, help_text="Titles of those asked for instead."),
        ),
        migrations.AddField(
            model_name="application",
            name="waived_items",
            field=models.JSONField(default=list, help_text="Keys of plan items not required."),
        ),
        migrations.AddField(
            model_name="submittal",
            name="plan",
            field=models.JSONField(
                default=dict, help_text="The engineer's parts of a `standards` plan."
            ),
        ),
    ]
