import json
from pathlib import Path

import pytest
from django.utils import translation

from campaigns.core.wording import render_message
from campaigns.journal.events import EventKind, all_kinds, sentence_of
from campaigns.journal.models import Event
from tests.campaigns.journal.acting import CHANGED, change

# Each kind that a release has written, with the values that it stored. Add a release's new ones.
RELEASED = json.loads(Path(__file__).with_name("kinds.json").read_bytes())
COUNTED = EventKind("xp.test_counted", "{n} award was imported", "{n} awards were imported")


def test_every_released_kind_still_makes_its_sentence_from_the_values_that_it_stored():
    kinds = all_kinds()
    assert RELEASED.keys() - kinds.keys() == set()
    assert [key for key in RELEASED if kinds[key].placeholders - {*RELEASED[key]}] == []


def test_rewording_a_kind_rewords_its_old_lines(prepared, monkeypatch):
    change(prepared.ana.member, prepared.brisa, damage=1)
    assert list(Event.objects.values_list("kind", "data")) == [(CHANGED.key, {})]
    monkeypatch.setattr(CHANGED, "wording", "Something happened")
    assert "Something happened" in prepared.bia.get(prepared.url("history"))


@pytest.mark.parametrize(
    ("language", "n", "said"),
    [("en", 1, "1 award was imported"), ("pt-br", 2, "2 lançamentos foram importados")],
)
def test_a_sentence_is_made_in_its_readers_language(language, n, said):
    with translation.override(language):
        assert render_message(sentence_of(COUNTED.key, {"n": n})) == said


@pytest.mark.parametrize(
    ("kind", "data", "said"),
    [
        ("play.from_the_future", {"name": "Brisa"}, "play.from_the_future"),
        (COUNTED.key, {"n": "many"}, "many award was imported"),
        (COUNTED.key, {}, "{n} award was imported"),
        ("verbatim", {"sentence": [1, 2]}, "verbatim"),
    ],
)
def test_an_odd_event_from_a_file_still_reads(kind, data, said):
    assert render_message(sentence_of(kind, data)) == said


def test_a_mistake_in_a_kind_is_found_before_anything_is_stored():
    with pytest.raises(TypeError, match="needs"):
        COUNTED()
    with pytest.raises(ValueError, match="twice"):
        EventKind(COUNTED.key, "Again")
    with pytest.raises(ValueError, match="must begin"):
        EventKind("weather.rain", "It rains")
