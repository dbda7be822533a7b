import pytest
from hypothesis import given
from hypothesis import strategies as st

from fenaria.transfer.obsidian import markup
from fenaria.transfer.obsidian.front_matter import front_matter, read_front_matter
from fenaria.transfer.obsidian.markup import Link


@pytest.mark.parametrize(
    ("note", "text", "comments"),
    [
        ("A priest %%and a spy%%. Tall.", "A priest. Tall.", ["and a spy"]),
        ("One\n\n%%\nTwo\n\nThree\n%%\n\nFour", "One\n\nFour", ["Two\n\nThree"]),
        ("One\n%%Two%%\n\nThree", "One\n\nThree", ["Two"]),
        ("Kind. %% never closed\n\nA liar", "Kind.", ["never closed\n\nA liar"]),
        ("Kind <!-- a liar --> man", "Kind man", ["a liar"]),
        ("Roll `d%%` twice %%%%", "Roll `d%%` twice", []),
        ("```\n%%code%%\n```\n%%said%%", "```\n%%code%%\n```", ["said"]),
        ("%%\n```\ncode\n```\n%%\nSeen", "Seen", ["```\ncode\n```"]),
        ("It`s here\n%%a spy%% it`s", "It`s here\nit`s", ["a spy"]),
    ],
)
def test_comments_are_taken_out_of_a_note(note, text, comments):
    assert markup.without_comments(note) == (text, comments)


@given(st.text("%<!->a \n"))
def test_nothing_that_a_person_typed_is_read_back_as_a_comment(text):
    assert markup.without_comments(markup.escaped(text)) == (markup.escaped(text).strip(), [])


@given(st.lists(st.sampled_from(["```", "````", "~~~", "`", "a", " ", "\n"])).map("".join))
def test_no_block_of_code_swallows_the_secret_that_is_exported_after_it(text):
    assert markup.without_comments(f"{markup.closed(text)}\n\n%%\nA spy\n%%")[1] == ["A spy"]


@pytest.mark.parametrize(
    ("written", "link"),
    [
        ("[[Vera]]", Link("Vera")),
        ("[[People/Vera#Youth|her]]", Link("People/Vera", "Youth", "her")),
        ("[[Vera\\|her]]", Link("Vera", shown="her")),
        ("[[Vera#^a1b2c3]]", Link("Vera")),
        ("![[map.png|The coast|300x200]]", Link("map.png", shown="The coast", embed=True)),
        ("[[Year|1999]]", Link("Year", shown="1999")),
        (
            "[her](../Old%20Vera%20(aunt).md)",
            Link("../Old Vera (aunt).md", shown="her", relative=True),
        ),
        ('![](<old map.png> "A map")', Link("old map.png", embed=True, relative=True)),
    ],
)
def test_each_way_of_writing_a_link_is_read(written, link):
    assert markup.with_links(f"`[[code]]` {written}.", repr) == f"`[[code]]` {link!r}."


def test_a_picture_on_the_web_becomes_a_link_to_it():
    note = "![A map](https://example.org/a.png) ![](https://example.org/b.png)"
    assert markup.with_links(note, repr) == (
        "[A map](https://example.org/a.png) https://example.org/b.png"
    )


def test_tags_are_told_from_headings_numbers_and_anchors():
    note = "# Vera\n#npc #vilã/maior room #12 a#b `#code` [[Vera #Youth]]"
    assert list(markup.tags_in(note)) == ["npc", "vilã/maior"]


def test_callouts_and_highlights_become_bold():
    note = "> [!warning]- Traps\n> ==Three== here, a == b ^a1b2c3\n\n> [!tip]"
    assert markup.undecorated(note) == "> **Traps**\n> **Three** here, a == b \n\n> **Tip**"


def test_a_new_line_in_a_cell_is_not_left_as_html():
    assert markup.undecorated("| Vera<br>Gil | `<br>` |") == "| Vera Gil | `<br>` |"


def test_properties_stay_as_they_were_typed():
    note = "---\nalive: no\nagent: 007\nhome: [[Harbour]]\nempty:\nstats:\n  hp: 7\n---\nText"
    properties = {"alive": ["no"], "agent": ["007"], "home": ["[[Harbour]]"]}
    assert read_front_matter(note) == (properties, "```\nstats:\n  hp: '7'\n```\n\nText")
    odd = {"title": ["a: b\n---\n#c"], "tags": ["*", "null"]}
    assert read_front_matter(front_matter(odd)) == (odd, "\n")


@pytest.mark.parametrize("top", ["A rule, then text", "a: [", "a: &a [b]\nc: [*a, *a]", "[" * 2000])
def test_a_top_that_is_no_list_of_properties_stays_in_the_text(top):
    note = f"---\n{top}\n---\nText"
    assert read_front_matter(note) == ({}, note)
