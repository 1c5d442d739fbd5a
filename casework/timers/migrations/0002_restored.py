from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("timers", "0001_initial")]

    operations = [
        migrations.AlterField(
            model_name="timers",
            name="doubt",
            field=models.CharField(
                blank=True,
                choices=[
                    ("gap", "The timers did not run for a week or more."),
                    ("backward", "The server's clock ran backward."),
                    ("restored", "The records were restored from a backup."),
                ],
                max_length=20,
            ),
        ),
    ]
