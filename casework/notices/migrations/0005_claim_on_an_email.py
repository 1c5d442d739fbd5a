from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("notices", "0004_other_municipalities"),
    ]

    operations = [
        migrations.AddField(
            model_name="email",
            name="claimed_at",
            field=models.DateTimeField(blank=True, help_text="When a sender took it.", null=True),
        ),
    ]
