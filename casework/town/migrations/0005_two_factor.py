import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("town", "0004_other_municipalities"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="town",
            name="staff_need_two_factor",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="settingschange",
            name="made_by",
            field=models.ForeignKey(
                help_text="Null for a command on the server.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
    ]
