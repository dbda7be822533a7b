"""The amount field, in both languages."""

import pytest
from django.core.exceptions import ValidationError
from django.utils import translation

from campaigns.core.amounts import AmountField
from rules.amounts import ANYTHING
from rules.fenaria.entries import CustomValue
from rules.fenaria.system import FENARIA
from rules.imperial.system import IMPERIAL
from rules.records import Scope
from tests.rules.cases import IMPERIAL_LIBRARY, LIBRARY


@pytest.mark.parametrize("language", ["en", "pt-br"])
def test_either_language_is_read_whoever_types_it(language):
    with translation.override(language):
        field = AmountField(FENARIA, LIBRARY)
        assert field.clean("corpo x 2 + Luck - NIVEL") == "{body} * 2 + {luck} - {level}"
        assert field.shown("{body} * 2") == {"en": "Body × 2", "pt-br": "Corpo × 2"}[language]


@pytest.mark.parametrize("language", ["en", "pt-br"])
@pytest.mark.parametrize(("system", "library"), [(FENARIA, LIBRARY), (IMPERIAL, IMPERIAL_LIBRARY)])
def test_every_name_that_is_shown_is_read_back_as_itself(system, library, language):
    with translation.override(language):
        field = AmountField(system, library, ANYTHING)
        amounts = [f"max({name}, 2) * {name}" for name in field.names]
        assert [field.clean(field.shown(amount)) for amount in amounts] == amounts


def test_a_hidden_value_is_neither_suggested_nor_recognised_for_a_player():
    library = LIBRARY.including(CustomValue(key="doom", name="Doom", hidden=True))
    players, referees = (AmountField(FENARIA, each) for each in (library, library.revealed))
    assert ["Doom" in each.suggestions for each in (players, referees)] == [False, True]
    assert referees.clean("doom") == "{doom}"
    with pytest.raises(ValidationError) as error:
        players.clean("doon")
    assert "Doom" not in error.value.messages[0]


def test_only_what_may_go_there_is_suggested_and_0_is_an_answer():
    standing = AmountField(FENARIA, LIBRARY)
    assert {"Mana", "maximum Mana", "Level"} <= set(standing.suggestions)
    assert not {"margin", "target's Body"} & set(standing.suggestions)
    assert (standing.clean("0"), AmountField(scope=Scope.DICE).clean("2D6+10")) == (0, "2d6 + 10")
