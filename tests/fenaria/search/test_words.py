import pytest
from hypothesis import given
from hypothesis import strategies as st

from fenaria.search.words import marked, passage, words_in


@pytest.mark.parametrize(
    ("written", "typed"),
    [
        ("FACÃO", "facao"),
        ("Faca\u0303o", "facão"),
        ("Źdźbło", "zdzblo"),
        ("Straße", "STRASSE"),
        ("ﬁre", "fire"),
        ("Ёж", "еж"),
        ("İzmir", "izmir"),
        ("d’água", "d'agua"),
        ("Lobo-guará", "lobo guara"),
    ],
)
def test_a_word_is_the_same_however_it_is_typed(written, typed):
    assert words_in(written) == words_in(typed) != []


def test_a_passage_is_cut_round_the_match_and_keeps_its_letters_but_no_markdown():
    text = "Straße " * 300 + "the **Viúva** <b>waits</b> " + "on " * 300
    found = passage(text, ["viu"])
    assert found.startswith("…Straße")
    assert "the <mark>Viúva</mark> &lt;b&gt;waits" in found
    assert (found.endswith("on…"), len(found) < 260) == (True, True)


def test_a_passage_prefers_where_the_words_stand_together():
    text = "The red door. " + "And so on. " * 40 + "A red widow."
    assert "<mark>red</mark> <mark>widow</mark>" in passage(text, ["red", "widow"])


@given(st.text(max_size=80), st.text(max_size=5))
def test_marking_changes_no_text_and_lets_no_markup_through(text, typed):
    html = marked(text, words_in(typed))
    bare = str(html).replace("<mark>", "").replace("</mark>", "")
    assert "<" not in bare
    assert type(html)(bare).unescape() == type(html).escape(text).unescape()
    assert "<" not in str(passage(text, words_in(typed))).replace("<mark>", "").replace(
        "</mark>", ""
    )
