"""The world with nothing remembered, and what its writing box and editor send."""

from campaigns.table.services.moves import hurt
from campaigns.world.models import Draft
from tests.benchmarks.scenarios.steps import press, visit
from tests.benchmarks.wire import Job


def the_world_after_a_change(world):
    yield Job("", world.referee, world.pages["page"])
    hurt(world.member, world.hero, 1)
    yield Job("Open a page, first after a move", world.referee, world.pages["page"])
    world.member.campaign.restamp()
    yield Job("Open a page, first after a change of seats", world.referee, world.pages["page"])
    yield Job("List the pages, first after a change", world.player, world.pages["world"])


def writing_in_the_world(world):
    referee, page = world.referee, world.pages["page"]
    editor = f"{page}edit/"
    yield visit(referee, world.url("mention_choices") + "?q=ma")
    yield Job("POST preview_text", referee, world.url("preview_text"), {"text": "**[[Nobody]]**"})
    yield press(referee, editor, "edit_page", "draft")
    draft = Draft.objects.filter(member=world.member).latest("saved")
    yield visit(referee, world.url("page_draft", draft.id))
    yield press(referee, editor, "discard_page_draft")
    yield press(referee, editor, "edit_page", "", text="Rewritten, for [[A new page]].")
    yield press(referee, f"{page}revisions/", "restore_page")
