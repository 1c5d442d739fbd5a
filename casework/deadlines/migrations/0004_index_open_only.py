from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("deadlines", "0003_index_by_kind")]

    operations = [
        migrations.RemoveIndex(model_name="deadline", name="deadlines_d_status_a2fe78_idx"),
        migrations.RemoveIndex(model_name="deadline", name="deadlines_d_status_3adf30_idx"),
        migrations.AddIndex(
            model_name="deadline",
            index=models.Index(
                condition=models.Q(("status", "open")), fields=["due_on"], name="deadline_open_due"
            ),
        ),
        migrations.AddIndex(
            model_name="deadline",
            index=models.Index(
                condition=models.Q(("status", "open")),
                fields=["remind_on"],
                name="deadline_open_remind",
            ),
        ),
    ]
