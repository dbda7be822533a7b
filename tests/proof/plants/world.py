from decimal import Decimal

from campaigns.core.versions import version_of
from campaigns.world.contents import as_version, contents_of, digests_of
from campaigns.world.mentions.syntax import Ref
from campaigns.world.models import Page
from campaigns.world.rewards import Reward
from campaigns.world.services import drafts, editing, pages, quests, secrets
from characters.services.story import update_story
from characters.story import story_of

MARKUP = "\"'><i data-planted>"


def rewrite(member, page_id, **changes):
    stored = contents_of(Page.objects.get(id=page_id), member)
    editing.edit_page(member, page_id, stored | changes, as_version(digests_of(stored)))


def plant(table):
    referee, ana, secret = table.referee.member, table.ana, table.secret
    title, gear = secret("page title"), table.library["zqammunition-keyqz"]
    names = {"tags": [secret("page tag")], "aliases": [secret("page alias")]}
    lair = pages.add_page(referee, {"title": title, "kind": "quest", **names})
    told = secrets.add_secret(referee, lair, secret("secret of a hidden page", ana))
    secrets.reveal_secret(referee, told, ana.seat_id)
    quests.add_step(referee, lair, secret("step of a hidden quest"))

    mentions = f"[[{title}]] [[{title}|{MARKUP}]] [[{gear.name}]] {MARKUP}"
    first = {"title": secret("former title"), "text": secret("former text"), "parent_id": lair}
    quest = pages.add_page(referee, first | {"kind": "quest", "party_edits": True})
    shown = {"title": f"Errand{MARKUP}", "tags": [MARKUP], "aliases": [MARKUP]}
    rewrite(referee, quest, **shown, text=mentions, beast_id=table.ids["beast_id"][0])
    pages.reveal_page(referee, quest)
    rewrite(referee, quest, text=f"{mentions}!")
    rewrite(referee, lair, text=f"{secret('page text')} [[{shown['title']}]]")
    pages.add_page(referee, {"title": secret("child page"), "parent_id": quest})

    kept = secrets.add_secret(referee, quest, secret("page secret"))
    shared = secrets.add_secret(referee, quest, f"{secret('told to bia', table.bia)} {mentions}")
    secrets.reveal_secret(referee, shared, table.bia.seat_id)
    steps = [quests.add_step(referee, quest, text) for text in ("Set out", mentions)]
    steps.append(quests.add_step(referee, quest, secret("hidden step"), hidden=True))
    for step in steps[1:]:
        quests.tick_step(referee, step, True)
    things = [{"entry": gear.key, "name": "", "quantity": 1}]
    for page_id, reward in (
        (quest, Reward(1, Decimal(0), things, shown=True)),
        (lair, Reward(1, Decimal(0), [things[0] | {"entry": "", "name": secret("reward")}], False)),
    ):
        none_yet = Reward.of(Page.objects.get(id=page_id)).stored
        quests.set_reward(referee, page_id, reward, version_of(none_yet))

    diary = pages.add_page(ana.member, {"title": secret("private page", ana), "text": MARKUP})
    draft = {"title": table.private("zqpage-draftqz", ana), "text": MARKUP}
    drafts.save_draft(ana.member, "", "", draft)
    story = story_of(table.reload(table.hero))
    update_story(referee, table.hero.id, story | {"biography": mentions}, version_of(story))
    table.world_pages = quest, lair, diary
    table.ids |= {
        "page_id": [quest, lair, diary],
        "secret_id": [kept, shared, told],
        "step_id": steps,
        "page_revision_id": [each.id for each in Page.objects.get(id=quest).revisions.all()],
        "draft_id": [ana.member.page_drafts.get().id],
    }


def scheme(table):
    """What a referee does to the world that must move nothing for Ana."""
    referee, (quest, lair, _) = table.referee.member, table.world_pages
    mention = Ref("page", quest).stored()
    pages.add_page(referee, {"title": "Dragon", "kind": "quest", "text": mention, "tags": ["new"]})
    rewrite(referee, lair, title="Den", parent_id=None)
    rewrite(referee, quest, beast_id="")
    secrets.reveal_secret(referee, secrets.add_secret(referee, quest, mention), table.bia.seat_id)
    quests.tick_step(referee, quests.add_step(referee, quest, mention, hidden=True), True)
