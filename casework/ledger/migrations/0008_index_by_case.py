from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("ledger", "0007_open_balances")]

    operations = [
        migrations.AddIndex(
            model_name="ledgerentry",
            index=models.Index(fields=["case", "kind"], name="ledger_case_kind"),
        ),
    ]
