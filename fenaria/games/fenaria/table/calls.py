"""What a referee sees while setting a test."""

from functools import lru_cache

from django.http import QueryDict

from campaigns.table.sides import Chances, chances_of, rollers_of, winning_odds
from characters.sheet_cache import MOST_SHEETS
from fenaria.games.fenaria.rolls.cards import chance_in_words
from fenaria.games.fenaria.rolls.forms import CallForm
from fenaria.games.fenaria.scene import Scene
from rules.bearers import Bearer
from rules.fenaria.attempts import Terms, attempt
from rules.fenaria.fighters import Fighter
from rules.fenaria.talents import Feat, edges, feats
from rules.fenaria.values import TESTED
from rules.messages import Refusal, Text


def chances(scene: Scene, sent: QueryDict) -> Chances:
    """Everyone's odds of passing it, or of beating all who oppose them."""
    if not sent:
        return chances_of(scene, [], lambda _fighter: [])
    form = CallForm(sent)
    terms = form.terms()
    try:
        first, against = rollers_of(scene, *form.sides(scene.member.campaign))
    except Refusal:  # it is given when the test is set
        first, against, terms = [], [], None
    spreads = []
    if terms and against:
        value = form.cleaned_data.get("against_value") or terms.value
        theirs = Terms(value=value, situation=terms.situation)
        spreads = [attempt(theirs, each.bearer).spread for each in against]

    def odds(fighter: Fighter) -> list[Text]:
        if terms is None or fighter in against:
            return []
        test = attempt(terms, fighter.bearer)
        if not against:
            return chance_in_words(test.odds)
        return [winning_odds(test.spread, spreads, wins_ties=test.wins_ties)]

    return chances_of(scene, first, odds)


def situations(scene: Scene) -> list[str]:
    """The situations in which somebody in the party has an edge."""
    return sorted({name for each in scene.present for name in _situations_of(each.bearer)})


@lru_cache(maxsize=MOST_SHEETS)
def _situations_of(bearer: Bearer) -> list[str]:
    return [name for value in TESTED for edge in edges(bearer, value) for name in edge.situations]


def secret_feats(scene: Scene) -> list[tuple[str, Text, Feat]]:
    """The party's tests that are the referee's to roll, such as Sixth Sense."""
    return [
        (each.id, scene.name(each), feat)
        for each in scene.present
        for feat in feats(each.bearer)
        if feat.action.secret
    ]
