from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("cases", "0006_plain_search_text")]

    operations = [
        migrations.AddIndex(
            model_name="case",
            index=models.Index(fields=["state", "kind"], name="case_state_kind"),
        ),
    ]
