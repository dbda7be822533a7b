from unittest.mock import patch

from campaigns.table.sides import Side
from fenaria.games.fenaria.rolls.services import set_test
from fenaria.games.imperial.services.calls import set_check
from rules.fenaria.attempts import Terms
from rules.imperial.checks import Call
from tests.campaigns.table.fighting import BANDIT


def roll_a_tie(referee):
    twin = Side(lineup=[(BANDIT, 1)])
    with patch("rules.table.changes.Changes.throw", lambda *_: (3, 3)):
        set_test(referee, twin, Terms(value="ego"), "roll", against=twin)


def plant(table):
    {"fenaria": roll_tests, "imperial": roll_checks}[table.campaign.system_key](table)
    secret = table.campaign.rolls.filter(secret=True).exclude(group="")
    table.ids["group_id"] = list({row.group for row in secret})


def roll_checks(table):
    npc = table.campaign.system.npc(name=table.secret("secret extra"), scores={"lore": 3})
    set_check(table.referee.member, Side(lineup=[(npc, 2)]), Call(skill="lore"), "secret")


def roll_tests(table):
    referee, ego = table.referee.member, Terms(value="ego")
    roll_a_tie(referee)
    table.tied_group = table.campaign.rolls.filter(opposing=True).latest("at").group
    guards = Side(lineup=[(BANDIT.replace(name=table.ogre.name), 2)])
    set_test(referee, guards, ego, "roll")
    spies = Side(lineup=[(BANDIT.replace(name=table.secret("secret extra")), 2)])
    set_test(referee, spies, ego, "secret")
