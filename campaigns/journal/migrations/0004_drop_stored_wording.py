from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("journal", "0003_documents_version_2")]

    operations = [
        migrations.RemoveField("event", "message"),
        migrations.RemoveField("event", "reader"),
    ]
