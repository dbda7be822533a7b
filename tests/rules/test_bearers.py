"""A referee's own values, resources and effects, on characters, NPCs and companions."""

import pytest

from rules import spells
from rules.actions import Action
from rules.costs import Spend, UseUp
from rules.effects import (
    Bonus,
    Cannot,
    CannotUse,
    ChangeCheck,
    ChangeDamage,
    Forbid,
    Grant,
    Immune,
    Inflict,
    Modify,
)
from rules.fenaria.creation import offer
from rules.fenaria.entries import (
    Armour,
    Condition,
    Consumable,
    CustomValue,
    Extension,
    Resource,
    Weapon,
)
from rules.fenaria.house_rules import FromReferee, HouseRules, UpTo
from rules.fenaria.state import Wounds
from rules.fenaria.system import FENARIA
from rules.field_specs import differences
from rules.imperial import entries as imperial
from rules.imperial.npcs import Npc as ImperialNpc
from rules.imperial.state import Drain
from rules.imperial.system import IMPERIAL
from rules.imperial.values import ATTRIBUTES
from rules.kinds import Formula, Refill, Stat
from rules.messages import Refusal
from rules.outcomes import Damage, RollAgain
from rules.rekeying import rekeyed
from rules.review import cautions
from rules.rolls import Check
from rules.sheets import Pick
from rules.soundness import check_entries, check_house_rules
from rules.triggers import Every, On
from rules.vitals import Owned, Timer, Vitals
from rules.whens import Comparison, During, Switch, Wielding
from tests.rules.cases import BANDIT, IMPERIAL_LIBRARY, LIBRARY, wren


def talent(*effects, key="talent", **more):
    return Extension(key=key, name=key.title(), effects=effects, **more)


def wren_with(*effects, **more):
    return wren("talent", also=[talent(*effects)], **more)


def sum_of(value):
    return [(part.amount, str(part.source)) for part in value.parts]


def bandit(*conditions, also=(), **changes):
    library = LIBRARY.including(*also)
    return BANDIT.replace(**changes).bearer(Wounds(conditions=conditions), library, HouseRules())


def imperial_sheet(race="human", also=(), house=None, **state):
    build = IMPERIAL.build(race=race, scores=dict.fromkeys(ATTRIBUTES, 3) | {"melee": 4})
    library, house_rules = IMPERIAL_LIBRARY.including(*also), IMPERIAL.house_rules(**house or {})
    return IMPERIAL.evaluate(build, IMPERIAL.state(**state), 0, library, house_rules)


# Values


def test_a_value_shows_its_sum_and_survives_renaming():
    panic = talent(Modify(value="defense", amount="-{sanity} / 10"))
    renamed = LIBRARY["sanity"].replace(name="Nerve")
    sheet = wren("talent", also=[panic, renamed])
    assert sum_of(sheet.values["sanity"]) == [(47, "Ego × 5 + Luck")]
    assert sheet["defense"] == 5
    assert str(panic.does(sheet.library)[0]) == "Defense −Nerve ÷ 10"
    assert "sanity" in sheet.bearer.tests


def test_effects_set_then_add_then_multiply_then_limit():
    def defense(*changes):
        rows = [Modify(value="defense", how=how, amount=amount) for how, amount in changes]
        return wren_with(*rows).values["defense"]

    assert sum_of(defense(("multiply", "½"), ("add", 3), ("set", 30), ("set", 20))) == [
        (10, "Fight × 10"),
        (10, "Talent (set to 20)"),
        (3, "Talent"),
        (-12, "Talent (× ½)"),
    ]
    assert defense(("add", 1), ("multiply", "½"), ("multiply", "200%")).total == 11
    assert defense(("at_most", 4), ("at_least", 30)).total == 4
    assert defense(("multiply", "{ego} / 2")).total == 45


def test_only_a_multiplier_may_be_a_fraction():
    with pytest.raises(Refusal, match="whole numbers"):
        Modify(value="defense", amount="½")


def test_a_changed_attribute_feeds_the_formulas_but_not_the_requirements():
    sheet = wren("ox-blooded")
    assert (sheet["damage_cycle"], sheet["attacks_per_turn"], sheet.scores["body"]) == (50, 2, 2)


def test_a_tortoise_in_mail_keeps_the_sword_in_hand():
    sheet = wren("tortoise", "chain-mail", "knife", points=(1, 5, 2, 2))
    assert (sheet["movement"], sheet["defense"], sheet.strikes[0].weapon.key) == (8, 25, "knife")


@pytest.mark.parametrize(("meter", "attack"), [(30, 15), (31, 25)])
def test_a_badger_is_fiercer_once_hurt(meter, attack):
    assert wren("badger", points=(3, 3, 2, 2), damage=meter)["attack"] == attack


def test_overload_comes_after_every_effect():
    anvil = Consumable(key="anvil", name="Anvil", weight=50)
    fleet = talent(Modify(value="movement", how="at_least", amount=30))
    assert wren("talent", also=[fleet])["attacks_per_turn"] == 3
    assert wren("talent", "anvil", also=[fleet, anvil])["movement"] == 0


def test_a_value_that_is_lacking_counts_as_0_and_the_sum_says_so():
    faith = CustomValue(key="faith", name="Faith", formula=4, everyone=False)
    zeal = talent(Modify(value="attack", amount="{faith} * 2"))
    assert sum_of(wren("talent", also=[faith, zeal]).values["attack"])[1] == (
        0,
        "Talent (no Faith, so 0)",
    )
    giving = zeal.replace(effects=[*zeal.effects, Grant(entry="faith")])
    assert wren("talent", also=[faith, giving])["attack"] == 13


def test_a_hidden_entry_counts_without_being_named():
    doom = CustomValue(key="doom", name="Doom", formula=3, hidden=True)
    curse = talent(Modify(value="luck", amount="-{doom}"), hidden=True, everyone=True)
    sheet = wren(also=[doom, curse])
    assert sum_of(sheet.values["luck"])[1] == (-3, "something unrevealed")
    assert "doom" not in sheet.values


@pytest.mark.parametrize(
    ("status", "defense"), [("active", 11), ("retired", 10), ("proposed", 10), ("returned", 10)]
)
def test_a_house_rule_is_held_by_everyone_only_while_it_is_active(status, defense):
    rule = talent(Modify(value="defense", amount=1), everyone=True, status=status)
    assert (wren(also=[rule])["defense"], bandit(also=[rule])["defense"]) == (defense, defense + 10)
    assert wren(also=[rule]).picks_left == 1


def test_a_species_can_be_kept_from_what_everyone_else_holds():
    dull = LIBRARY["human"].replace(effects=[Forbid(entry="mana")])
    assert "mana" not in wren(also=[dull]).bearer.resources


def test_house_rules_replace_a_formula():
    formulas = [
        Formula(value="defense", amount="{fight} * 5 + {sanity}"),
        Formula(value="extension_limit", amount="{level} + 2"),
    ]
    sheet = wren(house_rules=HouseRules(formulas=formulas))
    assert sum_of(sheet.values["defense"]) == [(52, "Fight × 5 + Sanity")]
    assert sum_of(sheet.values["extension_limit"]) == [(3, "Level + 2")]
    with pytest.raises(Refusal, match="same value"):
        HouseRules(formulas=[formulas[0], formulas[0]])


def test_a_chain_of_two_thousand_values_neither_overflows_nor_grows_without_bound():
    chain = [
        CustomValue(key=f"v{n}", name=f"V{n}", formula=f"{{v{n + 1}}} * {{v{n + 1}}} + 1")
        for n in range(2000)
    ]
    assert wren(also=chain)["v0"] == 1_000_000_000


# Conditions, switches and damage


def test_stacks_multiply_a_conditions_effects():
    effects = [Modify(value="attack", amount=2), Modify(value="defense", how="multiply", amount=2)]
    rage = Condition(key="rage", name="Rage", stacks=3, effects=effects)
    sheet = wren("rage", also=[rage], timers={"rage": Timer(stacks=3)})
    assert (sheet["attack"], sheet["defense"]) == (11, 80)


def test_a_condition_remembers_its_margin_and_its_caster():
    hexed = Condition(
        key="hexed",
        name="Hexed",
        effects=[Modify(value="defense", amount="{margin} - {caster:ego}")],
    )
    timer = Timer(margin=4, caster=wren().bearer.remembered(hexed))
    assert wren("hexed", also=[hexed], timers={"hexed": timer}, points=(1, 1, 1, 1))["defense"] == 5


def test_a_condition_comes_on_by_itself_unless_its_bearer_is_immune():
    dry = Condition(
        key="dry",
        name="Dry",
        automatic=Comparison(left="{mana}", sign="le", right="{max:mana} / 10"),
        effects=[Cannot(what="be_healed")],
    )
    stoic = talent(Modify(value="defense", amount=5, when=[During(entry="dry")]))
    for spent, defense in ((24, 10), (25, 15)):
        bearer = wren("talent", also=[dry, stoic], spent={"mana": spent}).bearer
        assert (bearer["defense"], bool(bearer.cannot("be_healed"))) == (defense, spent == 25)
    immune = wren("talent", also=[dry, talent(Immune(entry="dry"))], spent={"mana": 27})
    assert immune.conditions == []


def test_an_amount_reads_a_condition_as_its_stacks():
    calm = talent(
        Modify(value="defense", amount=5, when=[Comparison(left="{venom}", sign="eq", right=0)])
    )
    check(calm)
    well = wren("talent", also=[calm]).bearer
    ill = wren("talent", "venom", also=[calm], timers={"venom": Timer(stacks=3)}).bearer
    assert (well["defense"], ill["defense"]) == (15, 10)
    assert [well.work_out("{target:venom} * 2", target=each).total for each in (well, ill)] == [
        0,
        6,
    ]


def test_a_cursed_ring_spares_the_immune():
    ring = Armour(key="ring", name="Ring", effects=[Inflict(entry="asleep", on="user")])
    assert wren("ring", also=[ring])["defense"] == 0
    assert wren("ring", "talent", also=[ring, talent(Immune(entry="asleep"))])["defense"] == 10


def test_a_switch_is_offered_only_where_it_changes_something():
    charge = talent(Modify(value="fight", amount=1, when=[Switch(name="Charging")]))
    bearer = wren("talent", "backstab", "bat", also=[charge]).bearer

    def offered(measure):
        return {each.key for each in bearer.switches_for(measure)}

    assert offered(lambda b: b["attack"]) == {"charging"}
    assert offered(lambda b: b["luck"]) == set()
    assert offered(lambda b: b.damage_dealt(20).total) == {"unaware target"}
    assert offered(lambda b: [each.amount for each in b.effects(Bonus)]) == {"bright daylight"}
    assert (bearer["attack"], bearer.with_switches(["charging"])["attack"]) == (5, 10)


def test_damage_is_changed_by_its_kind_and_whether_it_was_a_hit():
    bearer = wren("salamander", "tough-hide").bearer
    taken = bearer.damage_taken
    assert [taken(48, "Fogo").total, taken(17, "fire").total, taken(17).total] == [24, 8, 17]
    assert [taken(2, hit=True).total, taken(17, "fire", hit=True).total] == [0, 7]


def test_an_attack_counts_no_other_weapons_damage():
    keen = Weapon(key="keen", name="Keen", effects=[ChangeDamage(amount=5)])
    archer = talent(
        ChangeDamage(amount=1, when=[Wielding(kind="bow")]), CannotUse(weapon_kind="bow")
    )
    bearer = wren("keen", "hunting-bow", "talent", also=[keen, archer]).bearer
    bow = LIBRARY["hunting-bow"]
    dealt = [bearer.damage_dealt(10, hand=bearer.hand(each)).total for each in (keen, bow, None)]
    assert dealt == [15, 11, 10]
    assert [bool(bearer.cannot_use(each)) for each in (keen, bow)] == [False, True]


# Resources


def after(bearer, resource, by):
    return bearer.with_vitals(bearer.moved(resource, by))


def test_a_higher_maximum_leaves_more():
    spent = wren().bearer.moved("mana", -7).spent
    assert wren(points=(1, 2, 10, 2), spent=spent).bearer.resources["mana"][1:] == (23, 30)


def test_taking_a_ring_off_and_on_refills_nothing():
    ring = Armour(key="ring", name="Ring", effects=[Modify(value="mana", amount=10)])
    spent = wren("ring", also=[ring]).bearer.moved("mana", -99).spent
    bare = wren(spent=spent).bearer
    for by, left in ((0, 0), (-5, 0), (5, 5)):
        spent = bare.moved("mana", by).spent
        assert wren("ring", also=[ring], spent=spent).bearer.left("mana") == left


def test_a_resource_that_starts_empty_fills_and_falls_back():
    returns = [Refill(on="fight", amount="{body}"), Refill(on="session")]
    fury = Resource(key="fury", name="Fury", maximum=6, starts="empty", returns=returns)
    bearer = after(wren(also=[fury]).bearer, "fury", 99)
    lefts = [
        bearer.with_vitals(bearer.refilled(e)).left("fury") for e in ("rest", "fight", "session")
    ]
    assert (bearer.left("fury"), lefts, after(bearer, "fury", -99).left("fury")) == (
        6,
        [6, 4, 0],
        0,
    )


def test_a_ward_absorbs_before_health_and_the_rest_goes_on():
    ward = Resource(key="z", name="Ward", maximum=4, absorbs="first", absorbs_kind="fire")
    health = Resource(key="a", name="Health", maximum=5, absorbs="last")
    bearer = wren(also=[ward, health]).bearer
    vitals, rest = bearer.absorbing(6, "fire")
    assert (vitals.spent, rest) == ({"z": 4, "a": 2}, 0)
    vitals, rest = bearer.absorbing(6)
    assert (vitals.spent, rest) == ({"a": 5}, 1)


# NPCs and companions


def test_an_npcs_number_counts_its_weapon_and_takes_other_effects_on_top():
    armed = bandit(
        "roused", "ox-blooded", weapon="crossbow", attack=25, holds=["knife", "chain-mail"]
    )
    attacks = [(each.weapon and each.weapon.key, each.attack.total) for each in armed.strikes]
    assert attacks == [("crossbow", 30), ("knife", 18), (None, 15)]
    assert (armed["defense"], armed["damage_cycle"], armed["movement"]) == (35, 50, 16)
    assert (armed["mana"], bandit(scores={"mana": 40})["mana"]) == (6, 40)


def test_a_mount_carries_its_rider_until_it_faints():
    beetle = Owned[Wounds](id="b", entry="riding-beetle", ridden=True, vitals=Wounds())
    sheet = wren(companions=[beetle])
    assert (sheet["movement"], sheet["lifting_capacity"]) == (24, 190)
    assert FENARIA.companion(sheet, beetle)[1]["movement"] == 8
    for changed in (
        beetle.replace(ridden=False),
        beetle.replace(vitals=Wounds(standing="fainted")),
    ):
        assert wren(companions=[changed])["movement"] == 8


def test_a_companion_has_its_own_numbers_conditions_and_entries():
    hawk = LIBRARY["hawk"].replace(holds=["fire-bolt"], scores=[Stat(value="mana", amount=8)])
    owned = Owned[Wounds](id="h", entry="hawk", name="Swift", vitals=Wounds(conditions=["roused"]))
    sheet = wren(also=[hawk], companions=[owned])
    npc, bearer = FENARIA.companion(sheet, owned)
    assert (npc.name, npc.side, bearer["attack"], bearer["attacks_per_turn"]) == (
        "Swift",
        "ally",
        20,
        3,
    )
    assert (bearer.left("mana"), [str(each.title) for each in bearer.actions()]) == (
        8,
        ["Fire Bolt"],
    )
    assert (sheet["attack"], sheet.bearer.actions()) == (5, [])


# Spells


def test_a_spell_takes_no_slot_but_needs_what_it_depends_on():
    sheet = wren()
    with pytest.raises(Refusal, match="Needs Affinities: Fire"):
        spells.learn(FENARIA, sheet, "fire-bolt")
    sheet = FENARIA.revise(sheet, build=spells.learn(FENARIA, sheet, "sleep"))
    courage = sheet.build.replace(picks=(*sheet.build.picks, Pick(entry="courage")))
    assert FENARIA.revise(sheet, build=courage).problems_since(sheet) == []
    assert (sheet.picks_left, spells.forget(FENARIA, sheet, "sleep").picks) == (1, ())


@pytest.mark.parametrize(
    ("rule", "known", "why"),
    [
        (UpTo(amount="{ego} / 4"), 2, "room for 2 spells"),
        (FromReferee(), 0, "only from the referee"),
    ],
)
def test_the_house_rules_say_how_many_spells_are_learned(rule, known, why):
    sheet = wren("fire-bolt", house_rules=HouseRules(spells=rule))
    for key in ("sleep", "stone-skin")[:known]:
        sheet = FENARIA.revise(sheet, build=spells.learn(FENARIA, sheet, key))
    assert why in str(offer(sheet, LIBRARY["mending-water"]).reasons[0])
    with pytest.raises(Refusal, match=why):
        spells.learn(FENARIA, sheet, "mending-water")
    assert len(sheet.bearer.actions()) == known + 1


# The Imperial System


def test_the_dazed_roll_one_die_fewer():
    assert [str(imperial_sheet(conditions=each).dice("melee")) for each in (["dazed"], [])] == [
        "2d8",
        "3d8",
    ]


def test_an_effect_changes_one_skills_rank_and_difficulty_within_their_limits():
    effects = [
        ChangeCheck(skill="melee", part="rank", amount=99),
        ChangeCheck(part="difficulty", amount=-9),
    ]
    sheet = imperial_sheet(
        also=[imperial.Condition(key="c", name="C", effects=effects)], conditions=["c"]
    )
    assert [(c.rank, c.difficulty) for c in (sheet.check(s, 4, 1) for s in ("melee", "law"))] == [
        (10, 1),
        (0, 1),
    ]


def test_a_drain_changes_the_dice_and_no_resource():
    sheet = imperial_sheet(drains=[Drain(name="", score="fortitude", amount=2)])
    assert (sheet["fortitude"], sheet["health"], sheet["arcane"]) == (1, 9, 6)


def test_a_pool_is_a_resource_whose_formula_the_house_rules_can_replace():
    house = {"formulas": [Formula(value=key, amount="{ego} * 5") for key in ("spirit", "arcane")]}
    human, stonekin = (imperial_sheet(race, house=house).bearer for race in ("human", "stonekin"))
    assert [(each["spirit"], each["arcane"]) for each in (human, stonekin)] == [(15, 15), (20, 0)]
    tired = after(human, "spirit", -4)
    assert (tired.left("spirit"), tired.refilled("rest")) == (11, tired.vitals)


def test_an_imperial_spells_actions_pay_its_cost_and_roll_its_check():
    for key, outcomes in (("knit-flesh", 1), ("mending-prayer", 0)):
        (action,) = IMPERIAL_LIBRARY[key].all_actions
        assert action.costs == (Spend(resource="divine", amount=4),)
        assert (action.roll.skill, len(action.outcomes)) == ("heal", outcomes)


def test_an_imperial_value_can_be_a_skill_and_an_npc_is_average_unless_it_says():
    pilot = imperial.CustomValue(key="pilot", name="Pilot", formula=2, attribute="dexterity")
    npc = ImperialNpc(name="Ace", scores={"pilot": 5, "dexterity": 4})
    ace = npc.bearer(Vitals(), IMPERIAL_LIBRARY.including(pilot), IMPERIAL.house_rules())
    assert (str(ace.dice("pilot")), ace["health"]) == ("4d10", 9)
    assert str(imperial_sheet(also=[pilot]).dice("pilot")) == "3d4"


# What may be saved


def check(*entries, house_rules=None):
    check_entries(entries, LIBRARY.including(*entries), FENARIA, house_rules or HouseRules())


@pytest.mark.parametrize(
    ("effect", "circle"),
    [
        (Modify(value="ego", amount="{sanity} / 10"), {"Ego", "Sanity", "Talent"}),
        (Modify(value="ego", amount="{mana}"), {"Ego", "Mana", "Talent"}),
        (Modify(value="body", amount=1, when=[Comparison(left="{movement}", right=9)]), {"Body"}),
        (Modify(value="lifting_capacity", amount="{movement}"), {"Lifting Capacity", "Movement"}),
    ],
)
def test_a_circle_is_refused_by_name_even_through_a_retired_entry(effect, circle):
    retired = talent(effect, status="retired")
    with pytest.raises(Refusal, match="in a circle") as refusal:
        check(retired)
    assert all(name in str(refusal.value.message) for name in circle)
    assert wren("talent", also=[retired]).values  # one that is met all the same hangs nothing


def test_a_condition_cannot_change_what_puts_it_on():
    shaken = Condition(
        key="shaken",
        name="Shaken",
        automatic=Comparison(left="{sanity}", sign="lt", right=10),
        effects=[Modify(value="ego", amount=-1)],
    )
    with pytest.raises(Refusal, match="Shaken"):
        check(shaken)
    check(shaken.replace(automatic=None))


def test_house_rules_can_make_a_circle_or_break_one():
    looped = HouseRules(formulas=[Formula(value="vitality", amount="{defense}")])
    sturdy = talent(Modify(value="defense", amount="{vitality}"))
    with pytest.raises(Refusal, match="in a circle"):
        check_house_rules(looped, LIBRARY.including(sturdy), FENARIA)
    flat = HouseRules(formulas=[Formula(value="defense", amount=20)])
    check(talent(Modify(value="fight", amount="{defense} / 10")), house_rules=flat)


def acting(**parts):
    return {"actions": [Action(**{"outcomes": [Damage(amount=1)]} | parts)]}


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"effects": [Modify(value="ego", amount="d6")]}, "dice belong only"),
        ({"effects": [Modify(value="ego", amount="{target:body}")]}, "no target"),
        ({"effects": [Modify(value="ego", amount="{max:sanity}")]}, "Sanity cannot be used there"),
        ({"effects": [Modify(value="ego", amount="{nothing}")]}, "no value “nothing”"),
        ({"effects": [Bonus(value="mana", amount=1)]}, "Mana cannot be used there"),
        ({"effects": [Cannot(when=[During(entry="mana")])]}, "library lacks"),
        (acting(outcomes=[Damage(amount="{caster:ego}")]), "only a condition"),
        (acting(trigger=Every()), "cannot have “Each turn, minute, hour or day”"),
        (acting(roll=Check(skill="ego")), "cannot have “A check against a number”"),
        (acting(costs=[UseUp()]), "use itself up"),
        (acting(trigger=On(event="hurt"), outcomes=[RollAgain()]), "no trigger can do it"),
    ],
)
def test_a_row_that_is_out_of_place_is_refused(fields, why):
    with pytest.raises(Refusal, match=why):
        check(Extension(key="x", name="X", **fields))


def test_copying_follows_every_key_inside_rows_and_amounts_and_spares_the_books():
    keys = {"mana": "m2", "stony": "s2", "ego": "no", "defense": "no"}
    thrifty = talent(Modify(value="mana", amount="{ego} + {max:mana}"))
    assert rekeyed(thrifty, keys).effects == (Modify(value="m2", amount="{ego} + {max:m2}"),)
    assert rekeyed(LIBRARY["stone-skin"], keys).mentions() == {"m2", "s2"}
    state = rekeyed(Wounds(conditions=["stony"], timers={"stony": {}}, spent={"mana": 3}), keys)
    assert (state.uses(), list(state.timers)) == ({"m2", "s2"}, ["s2"])
    assert LIBRARY["stone-skin"].without({"stony"}).actions == ()


def test_a_revision_says_which_formula_or_action_changed():
    def changes(key, **new):
        found = differences(LIBRARY[key], LIBRARY[key].replace(**new), LIBRARY)
        return [tuple(map(str, each)) for each in found]

    assert changes("mana", maximum="{ego} * 4") == [("Maximum", "Ego × 3", "Ego × 4")]
    assert changes("battle-cry", actions=()) == [
        ("Actions", "Aims at all allies. It puts on Roused", "")
    ]


def test_the_referee_is_warned_of_a_name_that_is_taken_and_of_a_value_that_nobody_has():
    def warnings(entry, *others):
        library = LIBRARY.including(entry, *others)
        return [str(each) for each in cautions(entry, library, FENARIA, HouseRules())]

    assert "Another value has this name" in warnings(CustomValue(key="x", name="égo"))[0]
    rare = LIBRARY["mana"].replace(everyone=False)
    assert warnings(LIBRARY["sleep"], rare) == [
        "Nobody has Mana until the referee gives it to them."
    ]
    assert warnings(LIBRARY["sleep"], rare, talent(Grant(entry="mana"))) == []


@pytest.mark.parametrize(
    ("key", "words"),
    [
        (
            "fire-bolt",
            "Costs 4 Mana. Aims at one target. Roll Ego × 5 against their Defense. "
            "On a success, it deals Fire damage equal to margin",
        ),
        ("asleep", "Lasts until its bearer is hurt · Defense at most 0 · Cannot act"),
        ("venom", "Lasts for 4 turns · Test Body at 40 to end it · Each turn, it deals 5 damage"),
        ("crossbow", "Each attack costs 1 × Bolt · Attack +15 · Attacks per turn at most 1"),
        ("bat", "−10 on all tests when “bright daylight” is switched on"),
        ("badger", "Attack +10 while Damage is above Damage Cycle"),
        ("acrobat", "Good at jumping: read the higher die first"),
    ],
)
def test_rules_read_back_as_sentences(key, words):
    assert " · ".join(map(str, LIBRARY[key].does(LIBRARY))) == words


def test_a_hidden_house_rule_gives_and_forbids_without_being_named():
    rule = talent(Grant(entry="climb"), Forbid(entry="lie"), everyone=True, hidden=True)
    sheet = wren(also=[rule])
    said = [sheet.holdings[0].free_because, *offer(sheet, LIBRARY["lie"]).reasons]
    assert list(map(str, said)) == [
        "free from something unrevealed",
        "Never for something unrevealed",
    ]
