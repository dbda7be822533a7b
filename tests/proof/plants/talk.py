from campaigns.library.services.entries import save_entry
from campaigns.table.talk.services import draw_from_table, send_message
from rules.random_tables.entries import RandomTable, Result

MARKUP = "\"'><i data-planted>"


def plant(table):
    referee, ana, bia = table.referee, table.ana, table.bia
    between_players = table.secret("whisper between players", ana, bia)
    table.secrets[between_players].remove(referee)
    to_ana = table.secret("whisper to ana", ana)
    results = [Result(text=table.secret("hidden result") + MARKUP)]
    hidden = table.hidden(RandomTable, "table", results=results)
    road = RandomTable(
        key="road",
        name=f"Road{MARKUP}",
        results=[Result(text=f"{MARKUP} [[0]]", entries=[hidden.key])],
    )
    save_entry(referee.member, road)
    table.ids["key"].append(road.key)
    table.ids["message_id"] = [
        send_message(ana.member, between_players + MARKUP, to=[bia.seat_id]),
        send_message(referee.member, to_ana, "d20", to=[ana.seat_id]),
        send_message(ana.member, table.secret("secret roll", ana), "2d6", secret=True),
        draw_from_table(referee.member, hidden.key),
        draw_from_table(bia.member, road.key),
        send_message(referee.member, MARKUP, voice="named", name=MARKUP),
    ]
