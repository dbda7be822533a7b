"""Prose shows what was typed."""

from random import Random

import pytest
from bs4 import BeautifulSoup

from campaigns.core.prose import markdown

PIECES = [
    *"*_~`|\\[]()<>!#&;:-+=.\"'@/%\t ", "**", "~~", "```", "---", "    ", "\n", "\n", "\n", "\n\n",
    "\r\n", "\v", "\xa0", "\n- ", "\n> ", "\n  ", "\n# ", "\n1. ", "\n1999. ", "\n007) ", "> " * 12,
    "- " * 12, "\n| a | b |\n|---|--:|\n", "| c ", "\\|", "&amp;", "&#65;", "[Mother]: ", "![a](b)",
    "](", "<b>", "<!--", "HTTPS://Xn--bcher-kva.com/%41", "[map](https://a.org/é)", "www.a.com",
    "ana@a.com", "mailto:", "Água", "Ёж", "x", "2", "10",
]  # fmt: skip


def shown(typed):
    return BeautifulSoup(markdown(typed), "html.parser")


def read(typed):
    return " ".join(shown(typed).get_text().split())


def letters(text):
    return "".join(filter(str.isalnum, text))


@pytest.mark.parametrize("seed", range(4))
def test_no_typed_letter_or_digit_disappears_or_changes(seed):
    random = Random(seed)
    for _ in range(300):
        typed = "".join(random.choices(PIECES, k=random.randint(1, 30)))
        page = shown(typed)
        assert letters(page.get_text()) == letters(typed), typed
        assert not page.select("b, img, script, [style]"), typed


@pytest.mark.parametrize(
    "typed",
    [
        "1987. Born.\n1999. Left home.",
        "3) Third\n1) First\n007) Spy",
        "[Mother]: Amora",
        "[Mother](Amora) and ![a face](here)",
        "Body*2 + Ego*3",
        "(Body+1)*(Ego+1)*(Luck+1), Body**2 + Ego**2, 2 * 3 * 4",
        "+ 5 Attack\n- 5 Defense",
        "caixa d`água e pau d`arco",
        "R&D; &copy; &#65; <b>bold</b> <ana:bia>",
        "file_name_here, ~5 kg or ~6",
        "[click](javascript:alert(1))",
    ],
)
def test_ordinary_writing_reads_exactly_as_typed(typed):
    assert read(typed) == " ".join(typed.split())
    assert not shown(typed).select("a, em, strong, code")


def test_text_from_a_word_processor_looks_like_text():
    page = shown("\tShe was born at sea.\r\n\r\n    Then she left.\v\uf0b7\tA rope\u2028Fim\n===")
    assert [each.name for each in page.find_all(recursive=False)] == ["p", "p"]
    assert (len(page.select("br")), "•" in page.get_text()) == (3, True)


def test_the_formatting_that_the_help_names_works():
    page = shown("# Life\n**Bold**, *slanted*, ~~gone~~ and (*more*).\n* one\n  1. two")
    found = [(each.name, each.text) for each in page.select("h1, strong, em, s, li li div")]
    assert found == [
        ("h1", "Life"),
        ("strong", "Bold"),
        ("em", "slanted"),
        ("s", "gone"),
        ("em", "more"),
        ("div", "two"),
    ]


def test_a_table_is_a_table_up_to_the_line_that_does_not_fit():
    page = shown("Debts:\n| Who | Sum |\n|---|--:|\n| Gil | 4 |\n| Mel | 2 | overdue |")
    assert [each.text for each in page.select("th, td")] == ["Who", "Sum", "Gil", "4"]
    assert [each.text for each in page.select("p")] == ["Debts:", "| Mel | 2 | overdue |"]
    assert page.select_one("td.to-right").text == "4"


@pytest.mark.parametrize(
    ("typed", "links"),
    [
        ("See https://example.org/a_b_c.", ["https://example.org/a_b_c"]),
        ("Em www.example.com.br, ou", ["http://www.example.com.br"]),
        ("[The map](https://example.org/Map_(old))", ["https://example.org/Map_(old)"]),
        ("She fled.No one saw.", []),
    ],
)
def test_an_address_is_a_link(typed, links):
    assert [each["href"] for each in shown(typed).select("a")] == links
