from campaigns.table.services.bestiary import run_encounter, save_beast, save_encounter
from tests.campaigns.table.fighting import BANDIT, ids_at

LEAST = {
    "spectator": "table alerts",
    "player": "answer_call apply_edge attack ready_counterattack take_other_action end_turn",
    "its player": "roll roll_for hurt heal rest suffer_overload roll_vitality afflict cure"
    " use_action roll_ending adjust_resource",
    "referee": """
        call_test withdraw_call decide_tie reveal_roll rest_party decide_vitality set_standing
        set_here reveal_group break_tie pass_time show_npc hide_npc reveal_numbers hide_numbers
        restrain join_fight leave_fight move_up cut_in start_fight end_fight add_npcs
        change_npc bestiary new_beast edit_beast delete_beast new_encounter edit_encounter
        delete_encounter run_encounter forecast coming_forecast
    """,
}
ROUTES = {name: role for role, names in LEAST.items() for name in names.split()}


def ids(table):
    referee = table.referee.member
    beast = save_beast(referee, BANDIT)
    encounter = save_encounter(referee, "Ambush", {beast: 1})
    run_encounter(referee, encounter)
    return {
        "who": table.brisa.id,
        "roll_id": "settled",
        "group_id": "settled",
        "beast_id": beast,
        "encounter_id": encounter,
        "npc_id": ids_at(table)["Bandit"],
    }
