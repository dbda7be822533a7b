from unittest.mock import patch

from campaigns.table.sides import Side
from fenaria.games.fenaria.rolls.services import set_test
from rules.fenaria.attempts import Terms
from tests.campaigns.table.fighting import BANDIT


def roll_a_tie(referee):
    twin = Side(lineup=[(BANDIT, 1)])
    with patch("rules.table.changes.Changes.throw", lambda *_: (3, 3)):
        set_test(referee, twin, Terms(value="ego"), "roll", against=twin)


def plant(table):
    if table.campaign.system_key != "fenaria":
        return
    referee, ego = table.referee.member, Terms(value="ego")
    roll_a_tie(referee)
    table.tied_group = table.campaign.rolls.filter(opposing=True).latest("at").group
    guards = Side(lineup=[(BANDIT.replace(name=table.ogre.name), 2)])
    set_test(referee, guards, ego, "roll")
    spies = Side(lineup=[(BANDIT.replace(name=table.secret("secret extra")), 2)])
    set_test(referee, spies, ego, "secret")
    secret = table.campaign.rolls.filter(secret=True).exclude(group="")
    table.ids["group_id"] = list({row.group for row in secret})
