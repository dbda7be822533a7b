from campaigns.table.forms import UseForm
from campaigns.table.interface import Bestiary, GameTable
from fenaria.games.fenaria.bestiary.forms import NpcForm
from fenaria.games.fenaria.fights.services.roster import add_npcs
from fenaria.games.fenaria.rolls.cards import latest_test
from fenaria.games.fenaria.scene import FightState, Scene
from fenaria.games.fenaria.table.views import on_sheet, prompts, table_context

TABLE = GameTable(
    scene=Scene,
    fight=FightState,
    context=table_context,
    on_sheet=on_sheet,
    use_form=UseForm,
    prompts=prompts,
    latest_test=latest_test,
    reads_pairs=True,
    bestiary=Bestiary(form=NpcForm, add_npcs=add_npcs, forecast="coming_forecast"),
)
