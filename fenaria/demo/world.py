"""The demo's pages, secrets and quests."""

from campaigns.core.wording import render_message
from campaigns.journal.actions import Act, Who, action
from campaigns.models import Member
from campaigns.world.mentions.syntax import Ref
from campaigns.world.models import Page, Secret, Step
from campaigns.world.services.mentions import add_pages
from characters.models import Character
from fenaria.demo.cast import Lore
from rules.messages import Message


@action(Who.REFEREE)
def add_world(act: Act, party: list[Character], world: dict[str, Lore]) -> None:
    pages = {key: Page(campaign=act.campaign) for key in world}
    mentions = {key: Ref("page", page.id).stored() for key, page in pages.items()}
    mentions["hero"] = Ref("character", party[0].id).stored()
    player_id = party[0].player_id

    def written(text: Message) -> str:
        return render_message(text).format_map(mentions)

    secrets, steps = [], []
    for key, lore in world.items():
        page = pages[key]
        page.kind, page.emblem, page.hidden = lore.kind, lore.emblem, lore.hidden
        page.title, page.text = render_message(lore.title), written(lore.text)
        page.tags = [render_message(tag) for tag in lore.tags]
        page.parent_id = pages[lore.parent].id if lore.parent else None
        page.author_id = player_id if lore.by_player else None
        page.party_edits = lore.by_player or bool(lore.steps)
        page.reward_xp, page.reward_shown = lore.xp, bool(lore.xp)
        if lore.reward:
            page.reward_items = [{"entry": lore.reward, "name": "", "quantity": 1}]
        for n, text in enumerate(lore.secrets):
            readers = [player_id] if n else []
            secrets.append(Secret(page=page, text=written(text), readers=readers))
        for n, text in enumerate(lore.steps):
            steps.append(Step(page=page, text=written(text), done=n == 0))
    add_pages(act, list(pages.values()))
    act.add_all([*secrets, *steps])


def link_stat_blocks(referee: Member, world: dict[str, Lore]) -> None:
    """Attach the demo's NPCs to their pages. Call it once the bestiary is written."""
    campaign = referee.campaign
    beasts = {beast.npc.emblem: beast.id for beast in campaign.beasts.all()}
    for lore in world.values():
        if lore.npc_emblem:
            page = campaign.pages.filter(title=render_message(lore.title))
            page.update(beast_id=beasts.get(lore.npc_emblem, ""))
