from itertools import chain, repeat

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from rules.fenaria.entries import Consumable
from rules.library import Library
from rules.messages import Refusal
from rules.random_tables.drawing import DEEPEST, MOST_DRAWS, draw
from rules.random_tables.entries import RandomTable, Result
from rules.random_tables.pasting import read_table, write_table
from rules.rekeying import rekeyed

ROPE = Consumable(key="rope", name="Rope")
GEMS = RandomTable(key="gems", name="Gems", results=[Result(text="ruby"), Result(text="opal")])
KNOWN = {"rope": ROPE, "gems": GEMS, "loot": RandomTable(key="loot", name="Loot")}


def table_of(pasted):
    dice, results = read_table(pasted, KNOWN)
    return RandomTable(key="loot", name="Loot", dice=dice, results=results)


def drawn(pasted, *faces, gems=GEMS):
    table, left = table_of(pasted), chain(faces, repeat(1))
    library = Library([table, gems, ROPE], {})
    return draw(table, library, lambda count, sides: [next(left) for _ in range(count)])


@pytest.mark.parametrize(
    ("pasted", "dice", "rows"),
    [
        ("Rain\r\n\r\nSun, at last\r\n", "", "1 Rain|1 Sun, at last"),
        ("- Rain\n• Sun", "", "1 Rain|1 Sun"),
        ("1. Rain\n2. Sun", "d2", "1 Rain|1 Sun"),
        ("1. Rain\n1. Sun", "", "1 Rain|1 Sun"),
        ("1. 2 wolves\n2. 1d4 bats", "d2", "1 2 wolves|1 1d4 bats"),
        ("2 goblins\n5 wolves\n1 ogre", "", "1 2 goblins|1 5 wolves|1 1 ogre"),
        ("2-3 goblins\nAn ogre\nA bat", "", "1 2-3 goblins|1 An ogre|1 A bat"),
        ("1,000 coins\n2,500 coins", "", "1 1,000 coins|1 2,500 coins"),
        ("1-3 Rain\n4–5 Fog\n6 Sun", "d6", "3 Rain|2 Fog|1 Sun"),
        ("1 a 3 Chuva\n4 a 6 Sol", "d6", "3 Chuva|3 Sol"),
        ("d100\tWeather\n01-90\tRain\n91-00\tSun\tHot", "d100", "90 Rain|10 Sun · Hot"),
        ("01-99\tRain\n00\tSun", "d100", "99 Rain|1 Sun"),
        ("00-49: Rain\n50-99: Sun", "d100", "50 Rain|50 Sun"),
        ("2-6\tRain\n7\tFog\n8-12\tSun", "2d6", "5 Rain|1 Fog|5 Sun"),
        ("11-36 Rain\n41-66 Sun", "d66", "18 Rain|18 Sun"),
        ("Weight\tResult\n1\tRain\n2\tSun", "", "1 Rain|2 Sun"),
        ("3\tRain\n1\tSun", "", "3 Rain|1 Sun"),
        ("Rain\t1\nSun\t3", "", "1 Rain|3 Sun"),
        ("Resultado;Peso\nChuva;1\nSol;3", "", "1 Chuva|3 Sol"),
        ('Roll,Result\n1-2,"Rain, hard"\n3-4,Sun', "d4", "2 Rain, hard|2 Sun"),
        ("1-2,Rain, hard\n3-4,Sun", "d4", "2 Rain, hard|2 Sun"),
        ("| d4 | Sky |\n|---|---|\n| 1-3 | Rain |\n| 4 | Sun |", "d4", "3 Rain|1 Sun"),
        ('1\t"Rain\nall day"\n2\tSun', "d2", "1 Rain all day|1 Sun"),
        ('1\t"Hi," he says\n2\tSun', "d2", '1 "Hi," he says|1 Sun'),
        ("70% Rain\n30% Sun", "", "70 Rain|30 Sun"),
        ("d4\nRain\nFog\nSun\nSnow", "d4", "1 Rain|1 Fog|1 Sun|1 Snow"),
        ("Weather\n1-3 Rain\n4-6 Sun", "d6", "3 Rain|3 Sun"),
        ("Weather\n1. Rain\n2. Sun", "d2", "1 Rain|1 Sun"),
        ("Weather (2d4)\n2-4 Rain\n5-8 Sun", "2d4", "3 Rain|4 Sun"),
        ("Nobody\n2 goblins\n3 wolves", "", "1 Nobody|1 2 goblins|1 3 wolves"),
        ("Name\tFrequency\nRain\t3\nSun\t1", "", "3 Rain|1 Sun"),
        ("Min\tMax\tResult\n1\t4\tRain\n5\t6\tSun", "d6", "4 Rain|2 Sun"),
        ("d6\n1-4\nRain\n5-6\nSun", "d6", "4 Rain|2 Sun"),
        ("1\tRain\t3\tSun\n2\tFog", "d3", "1 Rain|1 Fog|1 Sun"),
        ("Rain\t0.5\nFog\t0.125\nSun\t0.375", "", "4 Rain|1 Fog|3 Sun"),
        ("Tempo\tChance\nChuva\t12,5%\nSol\t87,5%", "", "1 Chuva|7 Sol"),
        ("1\tRope\t2.5\n2\tNet\t1.5", "d2", "1 Rope · 2.5|1 Net · 1.5"),
    ],
)
def test_tables_are_read_as_people_paste_them(pasted, dice, rows):
    table = table_of(pasted)
    assert (table.dice, "|".join(f"{e.weight} {e.text}" for e in table.results)) == (dice, rows)


@pytest.mark.parametrize(
    ("pasted", "reason"),
    [
        ("\n \n", "at least one"),
        ("1-3\tRain\n5-6\tSun", "No line has 4"),
        ("d8\n1-3 Rain\n4-6 Sun", "No line has 7"),
        ("1-3\tRain\n3-6\tSun", "Line 2: another line has 3"),
        ("2d6\n1-6 Rain\n7-12 Sun", "Line 2: 2d6 cannot give 1"),
        ("2-6 Rain\n7-9 Fog\n10+ Sun", "Line 3: it needs a number"),
        ("1-3 Rain, and\nmore rain\n4-6 Sun", "Line 2: it needs a number"),
        ("2d6\nRain\nSun", "Line 2: it needs a number"),
        ("1-3\tRain\n6-4\tSun", "Line 2: a range goes"),
        ("Weight\n0: Rain", "Line 2: a weight"),
        ("Rain\n[[Dragons]]", "Line 2: no table or item is called “Dragons”"),
        ("999d6 wolves", "Line 1"),
        ("x" * 1001, "at most 1000 characters"),
        ("x\n" * 1001, "at most 1000 results"),
    ],
)
def test_a_fault_is_named_with_its_line(pasted, reason):
    with pytest.raises(Refusal) as refusal:
        table_of(pasted)
    assert reason in str(refusal.value.message)


WORDS = st.lists(st.sampled_from(["a", "d6", "2", "1-3", ",", ":", "|", '"', "Weight", "-", "%"]))
TEXTS = WORDS.map(" ".join).filter(lambda text: any(each.isalnum() for each in text))


@given(st.lists(st.tuples(TEXTS, st.integers(1, 3)), min_size=1, max_size=4), st.booleans())
def test_what_the_editor_shows_reads_back_as_the_same_table(rows, has_dice):
    results = [Result(text=text, weight=weight) for text, weight in rows]
    assume(all(text.count("d6") < 9 for text, _ in rows))
    dice = f"d{sum(weight for _, weight in rows)}" if has_dice else ""
    table = RandomTable(key="loot", name="Loot", dice=dice, results=results)
    assert table_of(write_table(table, str)) == table


@given(st.text('12d0-:,;\t|\n"[] a%.x', max_size=30))
def test_any_text_is_a_table_that_can_be_drawn_from_or_is_refused(pasted):
    try:
        assert drawn(pasted).dice
    except Refusal as refusal:
        assert str(refusal.message)  # noqa: PT017


def test_two_dice_add_up_and_d66_reads_tens_and_units():
    assert str(drawn("2-6: Rain\n7: Fog\n8-12: Sun", 3, 4).text) == "Fog"
    result = drawn("11-36: Rain\n41-66: Sun", 4, 1)
    assert (result.number, result.dice, str(result.text)) == (41, [(4, 6), (1, 6)], "Sun")


def test_dice_in_a_result_are_rolled_unless_they_are_quoted():
    result = drawn('2d6 × 10 coins, [1d4+1] {bats} and a "1d8" sword', 1, 3, 4, 2)
    assert str(result.text) == '70 coins, 3 {bats} and a "1d8" sword'


def test_a_result_draws_from_other_tables_and_counts_its_items():
    result = drawn("1d4 [[rope]] and 2 × [[Gems]]", 1, 3, 2, 1)
    assert (str(result.text), result.items) == ("3 Rope and opal, ruby", {"rope": 3})
    assert drawn("Rope").items == {"rope": 1}
    assert not result.hidden
    assert drawn("[[Gems]]", gems=GEMS.replace(hidden=True)).hidden


def test_a_table_that_names_itself_stops_at_the_stated_depth_and_count():
    assert str(drawn("a [[Loot]]").text) == "a " * DEEPEST + "Loot (not drawn)"
    assert str(drawn("a 9999 × [[Loot]]").text).count("a ") <= MOST_DRAWS


def test_links_follow_new_keys_and_leave_the_odds_alone_when_dropped():
    table = table_of("[[Gems]] and [[Rope]]\nNothing")
    assert rekeyed(table, {"gems": "jewels"}).mentions() == {"jewels", "rope"}
    assert table.without({"gems"}).results[0] == Result(text="… and [[0]]", entries=["rope"])
