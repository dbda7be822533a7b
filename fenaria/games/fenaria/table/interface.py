from campaigns.table.interface import Bestiary, GameTable
from fenaria.games.fenaria.bestiary.forms import NpcForm
from fenaria.games.fenaria.fights.services.roster import add_npcs
from fenaria.games.fenaria.scene import FightState, Scene
from fenaria.games.fenaria.table.views import table_context

TABLE = GameTable(
    scene=Scene,
    fight=FightState,
    context=table_context,
    bestiary=Bestiary(form=NpcForm, add_npcs=add_npcs, forecast="coming_forecast"),
)
