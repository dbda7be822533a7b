ROUTES = {
    "stash": "spectator",
    "shop": "its player",
    "buy": "its player",
    "gear": "its player",
    "equip": "its player",
    "unequip": "its player",
    "carry": "its player",
    "leave_behind": "its player",
    "add_one_off": "its player",
    "add_another": "its player",
    "give_item": "its player",
    "sell": "its player",
    "drop": "its player",
    "give_money": "its player",
    "spend_money": "its player",
    "split_money": "its player",
    "companions": "its player",
    "rename_companion": "its player",
    "lose_companion": "its player",
    "ride": "its player",
    "give_companion": "referee",
    "split_loot": "referee",
    "grant_item": "referee",
    "grant_money": "referee",
}


def ids(table):
    return {"holder_id": table.brisa.id}
