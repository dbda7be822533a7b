from collections.abc import Iterator

from django.urls import reverse

from campaigns.games import EntryHolder, Game, register
from campaigns.journal.actions import Act
from campaigns.models import Campaign
from fenaria.games.fenaria import panels
from fenaria.games.fenaria.bestiary.services import beasts_of
from fenaria.games.fenaria.builder import FenariaBuildForm
from fenaria.games.fenaria.levels.services import loses_spent_level, settle_lost_levels
from fenaria.games.fenaria.levels.views import levels_panel
from fenaria.games.fenaria.scene import foes_of, playing
from fenaria.games.fenaria.table.views import show_table
from rules.fenaria import harm
from rules.fenaria.gear import GEAR
from rules.fenaria.system import FENARIA


def npc_holders(campaign: Campaign) -> Iterator[EntryHolder]:
    bestiary, table = (reverse(page, args=[campaign.id]) for page in ("bestiary", "table"))
    for beast in beasts_of(campaign):
        yield EntryHolder(beast.npc.name, bestiary, {beast.npc.weapon} - {""})
    for foe in foes_of(campaign):
        yield EntryHolder(foe.title, table, {foe.npc.weapon, *foe.wounds.conditions} - {""})


def sync_fight(act: Act) -> None:
    """Whoever left play lets go of any grab, and their turn passes."""
    with playing(act):
        pass


register(
    Game(
        system=FENARIA,
        urls="fenaria.games.fenaria.urls",
        demo="fenaria.games.fenaria.demo.SCRIPT",
        api="fenaria.games.fenaria.api.ROUTERS",
        build_form=FenariaBuildForm,
        show_table=show_table,
        gear=GEAR,
        sheet_panels=(levels_panel, panels.on_sheet),
        party_panels=(panels.on_party,),
        npc_holders=npc_holders,
        state_when_dead=lambda state, dead: harm.stand(state, "dead" if dead else "up"),
        sync_fight=sync_fight,
        loses_spent_level=loses_spent_level,
        settle_lost_xp=settle_lost_levels,
    )
)
