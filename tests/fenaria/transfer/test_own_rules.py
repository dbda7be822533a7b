"""Files carry a referee's own rules, and a player's keeps back what is hidden of them."""

import json
import re

import pytest

from campaigns.models import Campaign
from campaigns.table.services.bestiary import save_beast, send_beast
from characters.companions.services import give_companion, ride
from characters.gear.services.items import grant_item
from characters.models import Character
from characters.selectors import characters_of
from rules.actions import Action
from rules.effects import Modify
from rules.fenaria.entries import Condition, Consumable, CustomValue, Extension, Resource
from rules.fenaria.house_rules import HouseRules
from rules.kinds import Formula
from rules.outcomes import Damage, Say
from rules.triggers import Every
from rules.vitals import Timer
from rules.whens import Switch
from tests.cast import Person, Table
from tests.fenaria.transfer.files import (
    downloaded,
    exported,
    exported_text,
    imported,
    numbers,
    party,
    sent,
)
from tests.rules.cases import BANDIT, FENARIA_CASES


def change_state(table, character, **changes):
    state = table.sheet(character).state.replace(**changes)
    Character.objects.filter(id=character.id).update(state=state.to_json())


@pytest.fixture
def magical(prepared):
    table, referee, ilse = prepared, prepared.referee.member, prepared.ilse
    table.write(*(entry for entry in FENARIA_CASES if entry.key not in table.library))
    house = HouseRules(formulas=[Formula(value="vitality", amount="{sanity}")])
    cover = {"pitch": "Salt!", "emblem": "old-wagon", "colour": "sky"}
    Campaign.objects.filter(id=table.id).update(house=house.to_json(), **cover)
    Character.objects.filter(id=ilse.id).update(colour="rose", emblem="owl")
    change_state(table, ilse, conditions=["stony"], timers={"stony": Timer(turns=2)})
    change_state(table, ilse, spent={"mana": 4})
    referee = table.referee.member
    ride(referee, ilse.id, give_companion(referee, ilse.id, "riding-beetle", "Tambor"), ridden=True)
    give_companion(referee, ilse.id, "hawk")
    grant_item(referee, ilse.id, "healing-draught", 2)
    return table


def test_a_campaign_comes_back_with_its_cover_companions_and_npcs(magical):
    witch = BANDIT.replace(side="ally", emblem="owl", holds=["fire-bolt"], scores={"mana": 9})
    send_beast(magical.referee.member, save_beast(magical.referee.member, witch))
    copy = imported(Person("Hana"), downloaded(magical.referee, magical.url("export_campaign")))

    assert (copy.pitch, copy.emblem, copy.colour) == ("Salt!", "old-wagon", "sky")
    assert party(copy) == party(magical.campaign)
    brisa, ilse = characters_of(copy)
    assert (ilse.colour, ilse.emblem) == ("rose", "owl")
    assert ilse.state == magical.reload(magical.ilse).state
    assert copy.beasts.get().npc == witch
    fight = json.dumps(magical.campaign.fight.state)
    for old, new in ((magical.brisa, brisa), (magical.ilse, ilse)):
        fight = fight.replace(old.id, new.id)
    assert copy.fight.state == json.loads(fight)


def test_a_character_keeps_its_numbers_alone_under_its_own_house_rules(magical):
    file = downloaded(magical.bia, magical.url("export_character", magical.ilse))
    (copy,) = characters_of(imported(Person("Hana"), file))
    assert sorted(numbers(copy)[2].values()) == sorted(
        numbers(magical.reload(magical.ilse))[2].values()
    )
    assert (copy.colour, copy.emblem, copy.sheet["movement"]) == ("rose", "owl", 24)


def test_a_characters_old_house_rules_bind_nobody_at_its_new_table(magical):
    other = Table(name="Elsewhere").prepare()
    before = party(other.campaign)
    file = downloaded(magical.referee, magical.url("export_character", magical.ilse))
    sent(other.referee, other.url("import_file"), file).press("Import")
    *hosts, guest = characters_of(other.campaign)
    assert [numbers(each) for each in hosts] == before
    assert guest.sheet.bearer.left("mana") == magical.sheet(magical.ilse).bearer.left("mana") > 0


def test_a_circle_through_the_house_rules_is_refused(magical):
    file = exported(magical.referee, magical.url("export_campaign"))
    (sanity,) = (e for e in file["entries"] if e["definition"]["key"] == "sanity")
    sanity["definition"]["formula"] = "{vitality}"
    assert "circle" in sent(Person("Hana"), "/import/", file)


@pytest.mark.parametrize("route", ["export_campaign", "export_character"])
def test_a_players_file_has_the_sums_of_what_is_hidden_and_no_more(magical, route):
    ilse, weaker = magical.ilse, Modify(value="defense", amount=-2)
    whisper = Action(name="Whisper", outcomes=[Say(text="It hungers")])
    moonlit = Modify(value="attack", amount=9, when=[Switch(name="moonlight")])
    tick = Action(trigger=Every(), outcomes=[Damage(amount="{caster:luck} + {margin}")])
    secrets = (
        Resource(key="taint", name="Taint", starts="empty", maximum=8000),
        CustomValue(key="doom", name="Doom", formula=3),
        Extension(key="blight", name="Blight", everyone=True, effects=[weaker]),
        Extension(key="mark", name="Mark", effects=[weaker, moonlit], actions=[whisper]),
        Consumable(key="idol", name="Idol", emblem="death-skull", actions=[whisper]),
        Condition(key="hex", name="Hex", effects=[weaker]),
    )
    magical.write(*(entry.replace(hidden=True) for entry in secrets))
    magical.write(Condition(key="sting", name="Sting", actions=[tick]))
    sheet = magical.sheet(ilse)
    build = sheet.build.replace(given=["mark"], overrides={"doom": 7004})
    Character.objects.filter(id=ilse.id).update(build=build.to_json())
    change_state(
        magical,
        ilse,
        conditions=["hex", "sting"],
        timers={"hex": Timer(turns=7001), "sting": Timer(margin=7002, caster={"luck": 7003})},
        spent={"taint": 7005},
        belongings={"items": [{"id": "a", "entry": "idol"}]},
    )
    address = magical.url(route, *([ilse] if route == "export_character" else []))
    text = exported_text(magical.bia, address)
    words = r"\b(taint|doom|blight|mark|idol|hex|whisper|hungers|moonlight|death-skull|700\d)\b"
    assert re.findall(words, text, re.IGNORECASE) == []
    (copy,) = characters_of(imported(Person("Hana"), text), name="Ilse")
    assert copy.sheet["defense"] == magical.sheet(ilse)["defense"]
