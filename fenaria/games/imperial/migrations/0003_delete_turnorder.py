from django.db import migrations


class Migration(migrations.Migration):
    # On its own, because PostgreSQL alters no table in a transaction that has checks pending.
    dependencies = [("imperial", "0002_share_the_fight_table")]

    operations = [migrations.DeleteModel(name="TurnOrder")]
