from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("hearings", "0002_figures"),
    ]

    operations = [
        migrations.DeleteModel(
            name="Packet",
        ),
    ]
