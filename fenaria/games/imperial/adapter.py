from campaigns.games import Game, register
from fenaria.games.imperial import panels
from fenaria.games.imperial.builder import ImperialBuildForm
from fenaria.games.imperial.table import TABLE
from rules.imperial.system import IMPERIAL

register(
    Game(
        system=IMPERIAL,
        urls="fenaria.games.imperial.urls",
        demo="fenaria.games.imperial.demo.SCRIPT",
        api="fenaria.games.imperial.api.ROUTERS",
        build_form=ImperialBuildForm,
        table=TABLE,
        sheet_panels=(panels.on_sheet,),
        party_panels=(panels.on_party,),
    )
)
