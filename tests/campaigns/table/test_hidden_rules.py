"""Hidden rules at work on a player's character, which no page of that player's may name."""

import re

import pytest
from django.urls import reverse

from campaigns.library.cache import library_of
from campaigns.models import Campaign
from campaigns.table.services import fights, moves
from characters.models import Character
from fenaria.games.fenaria.fights.services import turns
from fenaria.games.imperial.services import fights as imperial_fights
from rules.actions import Action
from rules.costs import Spend
from rules.effects import Bonus, ChangeCheck, ChangeDamage
from rules.kinds import Formula
from rules.outcomes import Damage, Drain, PutOn, Say
from rules.rolls import Check, Test
from rules.triggers import Every, On, OnEnding
from rules.whens import Switch
from tests import crawl
from tests.cast import Table
from tests.imperial_cast import WREN
from tests.proof.calls import Call
from tests.proof.searching import body_text
from tests.salt_road import build

GAMES = {
    "fenaria": (
        build("human", "3/3/2/2"),
        "extension",
        Bonus,
        Test(value="{zqxjvk-value}", difficulty=0),
    ),
    "imperial": (WREN, "blessing", ChangeCheck, Check(skill="heal", difficulty=1)),
}


def rules_of(system):
    """Every secret word starts with "zqxjvk", too long for a random token to match.

    The Charm is in plain sight, and names them all.
    """
    _, picked, on_rolls, roll = GAMES[system.key]
    kinds = system.kinds

    def hidden(kind, what, **fields):
        return kinds[kind](key=f"zqxjvk-{what}", name=f"Zqxjvk{what}", hidden=True, **fields)

    def saying(trigger=None, **more):
        outcomes = [Say(text="zqxjvkwords"), Damage(amount=1)]
        return Action(name="Zqxjvkaction", trigger=trigger, outcomes=outcomes, **more)

    effects = [
        on_rolls(amount=1, when=[Switch(name="zqxjvkswitch")]),
        on_rolls(amount=1),
        ChangeDamage(side="taken", amount=1),
    ]
    outcomes = [PutOn(entry="zqxjvk-hex"), Drain(resource="zqxjvk-soul", amount="{zqxjvk-value}")]
    costs = [Spend(resource="zqxjvk-soul", amount=2)]
    return [
        hidden("resource", "soul", maximum=500, absorbs="first"),
        hidden("value", "value", formula=3),
        hidden(picked, "gift", effects=effects, actions=[saying(), saying(On(event="turn"))]),
        hidden(
            "condition",
            "hex",
            ends_on=roll,
            effects=effects,
            actions=[saying(Every()), saying(OnEnding())],
        ),
        kinds[picked](
            key="charm",
            name="Charm",
            actions=[
                Action(
                    takes="nothing",
                    costs=costs,
                    roll=roll,
                    outcomes=[each.replace(on="always") for each in outcomes],
                )
            ],
        ),
    ]


@pytest.mark.parametrize("system", GAMES)
def test_a_hidden_action_switch_resource_and_ending_test_are_never_named(db, system):
    table, leaks = Table(system, "Secrets"), set()
    referee, ana = table.referee.member, table.ana
    table.write(*rules_of(table.campaign.system))
    hero = table.add(ana, "Hero", GAMES[system][0])
    gifted = table.sheet(hero).build.replace(given=["zqxjvk-gift", "charm"])
    Character.objects.filter(id=hero.id).update(build=gifted.to_json())
    sheet, at_table = table.url("sheet", hero), table.url("table")

    def search(address, text):
        leaks.update((address, word) for word in re.findall(r"\bzqxjvk[\w-]*", text, re.IGNORECASE))

    def look(*more):
        for address in (sheet, at_table, table.url("alerts"), *more):
            search(address, body_text(Call.to(ana, address).send()[-1]))

    def send(route, **data):
        page = ana.post(table.url(route, hero), data)
        search(route, page.response.content.decode())
        return page.status

    fights.start_fight(referee)
    look(f"{sheet}?use={hero.id}+charm::0", f"{at_table}?use={hero.id}+charm::0")
    assert send("use_action", action="zqxjvk-gift::0") == 422
    assert send("use_action", action="charm::0") == 200
    look()
    if system == "fenaria":
        turns.end_turn(referee)
    else:
        imperial_fights.end_turn(referee, hero.id, 1)
    assert table.sheet(hero).state.ending_tests == ("zqxjvk-hex",)
    look(table.url("party"))
    assert send("roll_ending", dice="5 5" if system == "fenaria" else "") == 200
    moves.use_action(referee, hero.id, "zqxjvk-gift::0", {"switches": ["switch:zqxjvkswitch"]})
    fights.end_fight(referee)
    moves.rest(referee, [hero.id])
    look(*(address for _, address, _ in crawl.pages(ana, sheet, within=table.url("party"))))

    assert sorted(leaks) == []
    assert "Zqxjvkgift" in table.referee.get(sheet).response.content.decode()


@pytest.mark.parametrize("way", ["copy_home", "leave"])
def test_a_copy_goes_home_with_the_formulas_and_values_that_are_no_secret(prepared, way):
    table, value = prepared, prepared.campaign.system.kinds["value"]
    table.write(
        value(key="grit", name="Grit", formula=7, everyone=False),
        value(key="zqxjvk-value", name="Zqxjvk", formula=2, hidden=True),
    )
    formulas = [
        Formula(value="movement", amount="{grit} + 20"),
        Formula(value="vitality", amount="{zqxjvk-value} + 20"),
    ]
    house = table.campaign.house_rules.replace(formulas=formulas)
    Campaign.objects.filter(id=table.id).update(house=house.to_json())
    movement = table.sheet(table.brisa).values["movement"].total
    table.ana.post(table.url(way, *[table.brisa] * (way == "copy_home")), {})

    copy = Character.objects.get(campaign__personal=True)
    sheet = table.ana.get(reverse("sheet", args=[copy.campaign_id, copy.id]))
    file = table.ana.get(reverse("export_character", args=[copy.campaign_id, copy.id]))
    assert sheet.value("movement") == movement
    assert "zqxjvk" not in (sheet.html + file.html).lower()
    assert "grit" in library_of(copy.campaign)  # or its file's formula would name nothing
