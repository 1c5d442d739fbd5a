from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("cases", "0007_index_by_state"),
        ("correspondence", "0001_initial"),
        ("documents", "0003_signed_decisions"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AlterField(
            model_name="message",
            name="awaits_staff",
            field=models.BooleanField(),
        ),
        migrations.AddIndex(
            model_name="message",
            index=models.Index(
                condition=models.Q(("awaits_staff", True)), fields=["case"], name="message_awaiting"
            ),
        ),
    ]
