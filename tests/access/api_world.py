from campaigns.world.models import Page
from tests.access import pictures

READ = ("pages", "page", "page_revisions", "pictures", "picture", "talk", "tables", "agenda")
ROUTES = {f"api:{name}": "spectator" for name in READ} | {"api:plan": "referee"}


def ids(table):
    page = Page.objects.create(campaign=table.campaign, title="Harbour", hidden=False)
    return pictures.ids(table) | {"page_id": page.id}
