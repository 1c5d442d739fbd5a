from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("notices", "0005_claim_on_an_email"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="delivery",
            index=models.Index(
                condition=models.Q(("followed_up_on", None), ("returned_on__isnull", False)),
                fields=["notice"],
                name="delivery_come_back",
            ),
        ),
    ]
