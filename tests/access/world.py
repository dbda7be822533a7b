from campaigns.world.models import Page

ROUTES = {
    "world": "spectator",
    "page": "spectator",
    "mention_choices": "spectator",
    "preview_text": "spectator",
}


def ids(table):
    return {"page_id": Page.objects.create(campaign=table.campaign, title="Ford", hidden=False).id}


FRAGMENTS = ("mention_choices",)
