from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("town", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="town",
            name="rainfall",
            field=models.JSONField(
                blank=True, help_text="Null while the profile's stands.", null=True
            ),
        ),
        migrations.AlterField(
            model_name="settingschange",
            name="topic",
            field=models.CharField(
                choices=[
                    ("calendar", "Office days and closures"),
                    ("fees", "Fee schedule"),
                    ("letterhead", "Letterhead"),
                    ("payment", "How to pay"),
                    ("appeals", "Time to appeal"),
                    ("wetland_notice", "Wetland notice"),
                    ("rainfall", "Design storms"),
                    ("people", "Staff and roles"),
                ],
                max_length=30,
            ),
        ),
    ]
