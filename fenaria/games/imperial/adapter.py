from campaigns.games import Game, register
from campaigns.table import panels
from fenaria.games.imperial.builder import ImperialBuildForm
from fenaria.games.imperial.lesson import LESSON
from fenaria.games.imperial.table import TABLE
from rules.imperial.gear import GEAR
from rules.imperial.system import IMPERIAL
from rules.messages import Message

register(
    Game(
        system=IMPERIAL,
        pitch=Message(
            "The world of Marranarch. Nine attributes, skills, races and professions, "
            "pools of dice, and three kinds of magic."
        ),
        lesson=LESSON,
        urls="fenaria.games.imperial.urls",
        demo="fenaria.games.imperial.demo.SCRIPT",
        api="fenaria.games.imperial.api.ROUTERS",
        rate_limits={
            "rolls": (
                "imperial_attempt",
                "imperial_table_check",
                "imperial_call",
                "imperial_answer",
                "api:check",
            ),
            "calculator": ("api:imperial_sheet", "api:imperial_odds"),
        },
        build_form=ImperialBuildForm,
        table=TABLE,
        gear=GEAR,
        sheet_panels=(panels.on_sheet,),
        party_panels=(panels.on_party,),
    )
)
