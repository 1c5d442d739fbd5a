from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("discharges", "0001_initial")]

    operations = [
        migrations.AlterField(
            model_name="discharge",
            name="closed_on",
            field=models.DateField(blank=True, db_index=True, null=True),
        ),
    ]
