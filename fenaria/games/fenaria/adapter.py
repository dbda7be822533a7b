from campaigns.games import Game, register
from campaigns.table import panels
from fenaria.games.fenaria.builder import FenariaBuildForm
from fenaria.games.fenaria.lesson import LESSON
from fenaria.games.fenaria.levels.services import loses_spent_level, settle_lost_levels
from fenaria.games.fenaria.levels.views import levels_panel
from fenaria.games.fenaria.showcase import showcase
from fenaria.games.fenaria.table.interface import TABLE
from rules.fenaria import harm
from rules.fenaria.gear import GEAR
from rules.fenaria.system import FENARIA
from rules.messages import Message

register(
    Game(
        system=FENARIA,
        pitch=Message(
            "Animal folk, four attributes and two dice. Ten species, 26 Extensions, weapons, "
            "levels and fights that keep their own turn order."
        ),
        lesson=LESSON,
        urls="fenaria.games.fenaria.urls",
        demo="fenaria.games.fenaria.demo.SCRIPT",
        api="fenaria.games.fenaria.api.ROUTERS",
        rate_limits={
            "rolls": (
                "roll",
                "roll_for",
                "api:roll",
                "call_test",
                "answer_call",
                "attack",
                "roll_vitality",
            ),
            "forecasts": ("forecast",),
            "calculator": ("api:fenaria_sheet", "api:fenaria_odds", "api:fenaria_attack"),
        },
        build_form=FenariaBuildForm,
        table=TABLE,
        showcase=showcase,
        gear=GEAR,
        spreadsheets={"weapons": "fenaria.games.fenaria.spreadsheets.plan.WEAPONS"},
        sheet_panels=(levels_panel, panels.on_sheet),
        party_panels=(panels.on_party,),
        state_when_dead=lambda state, dead: harm.stand(state, "dead" if dead else "up"),
        loses_spent_level=loses_spent_level,
        settle_lost_xp=settle_lost_levels,
    )
)
