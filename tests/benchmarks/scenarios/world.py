"""The world with nothing remembered, and what its writing box and editor send."""

from campaigns.table.services.moves import hurt
from campaigns.world.contents import contents_of
from campaigns.world.models import Draft, Page
from campaigns.world.services.pages import add_page
from campaigns.world.services.quests import add_step
from tests.benchmarks.scenarios.steps import press, unnamed, visit
from tests.benchmarks.wire import Job


def the_world_after_a_change(world):
    yield Job("", world.referee, world.pages["page"])
    hurt(world.member, world.hero, 1)
    yield Job("Open a page, first after a move", world.referee, world.pages["page"])
    add_page(world.member, contents_of(Page(title="Fresh"), world.member))
    yield Job("Open a page, first after another is written", world.referee, world.pages["page"])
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
    label, text = "POST edit_page, naming a new page", "Rewritten, for [[A new page]]."
    yield press(referee, editor, "edit_page", "", label=label, text=text)
    yield press(referee, f"{page}revisions/", "restore_page")


def revealing(world):
    referee, page = world.referee, world.pages["page"]
    yield unnamed(press(referee, page, "hide_page"))
    yield press(referee, page, "reveal_page")
    yield unnamed(press(referee, page, "add_secret", text="A debt"))
    secret = Page.objects.get(id=world.page_id).secrets.last().id
    editor = world.url("edit_secret", secret)
    yield press(referee, page, "reveal_secret", about=secret)
    yield press(referee, page, "hide_secret", about=secret)
    yield visit(referee, editor)
    yield press(referee, editor, "edit_secret", text="A debt of salt")
    yield press(referee, editor, "delete_secret")
    quest = world.member.campaign.pages.filter(kind="quest").earliest("created")
    step = add_step(world.member, quest.id, "Pay it", hidden=True)
    yield press(referee, quest.get_absolute_url(), "reveal_step", about=step)
    yield unnamed(press(referee, world.url("history"), "undo"))
    yield press(referee, world.url("history"), "redo")
