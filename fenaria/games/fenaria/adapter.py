from campaigns.games import Game, register
from fenaria.games.fenaria import panels
from fenaria.games.fenaria.builder import FenariaBuildForm
from fenaria.games.fenaria.table.views import show_table
from rules.fenaria.system import FENARIA

register(
    Game(
        system=FENARIA,
        urls="fenaria.games.fenaria.urls",
        build_form=FenariaBuildForm,
        show_table=show_table,
        sheet_panel=panels.on_sheet,
        party_panel=panels.on_party,
    )
)
