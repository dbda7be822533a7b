from campaigns.games import Game, register
from fenaria.games.imperial import panels
from fenaria.games.imperial.builder import ImperialBuildForm
from fenaria.games.imperial.table import show_table
from rules.imperial.system import IMPERIAL

register(
    Game(
        system=IMPERIAL,
        urls="fenaria.games.imperial.urls",
        build_form=ImperialBuildForm,
        show_table=show_table,
        sheet_panel=panels.on_sheet,
        party_panel=panels.on_party,
    )
)
