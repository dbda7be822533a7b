"""Six characters of our own."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.fenaria.build import Attributes, Build
from rules.fenaria.creation import offer
from rules.fenaria.entries import Extension, Species, Spell, Temperament
from rules.fenaria.sheet import Sheet, evaluate
from rules.fenaria.state import State
from rules.fenaria.values import ATTRIBUTES
from rules.messages import Message
from rules.ready_made import ReadyMade, preferring, share_out, with_picks
from rules.records import MAX_SCORE
from rules.sheets import Pick

FIRST_SPELLS = 2


@dataclass(frozen=True, kw_only=True, eq=False)
class Adventurer(ReadyMade):
    species: tuple[str, ...]  # the best first, as are the picks
    bought: tuple[int, int, int, int]  # Fight, Body, Ego and Luck, with the book's ten points
    picks: tuple[Pick, ...]
    temperaments: tuple[str, str]
    gift: Pick | None = None  # taken first, if it opens the way to a spell

    def fit(self, sheet: Sheet) -> Build | None:
        def tried(build: Build) -> Sheet:
            return evaluate(build, State(), sheet.xp, sheet.library, sheet.house_rules)

        offered = {entry.key for entry in sheet.library.offered(Temperament)}
        usual = [key for key in self.temperaments if key in offered]
        blank = sheet.build.replace(
            attributes=Build().attributes,
            picks=(),
            waived={},
            temperaments=() if sheet.build.own_temperament else usual,
        )
        for species in preferring(self.species, Species, sheet.library):
            scores = tried(blank.replace(species=species.key)).scores
            bought = share_out(
                sheet.points_at(sheet.level),
                dict(zip(ATTRIBUTES, self.bought, strict=True)),
                {key: max(1, 2 - scores[key]) for key in ATTRIBUTES},
                dict.fromkeys(ATTRIBUTES, MAX_SCORE),
            )
            plain = tried(blank.replace(species=species.key, attributes=Attributes(**bought)))
            if not plain.problems:
                return self._with_talents(self._with_magic(plain, tried), tried).build
        return None

    def _with_magic(self, sheet: Sheet, tried: Callable[[Build], Sheet]) -> Sheet:
        if self.gift is None:
            return sheet
        gifted = with_picks(sheet, [self.gift], tried)
        spells = _within_reach(gifted, Spell)
        others = _within_reach(sheet, Spell)
        if opened := [pick for pick in spells if pick not in others]:
            return with_picks(gifted, [*opened, *others], tried, FIRST_SPELLS)
        return with_picks(sheet, others, tried, FIRST_SPELLS)

    def _with_talents(self, sheet: Sheet, tried: Callable[[Build], Sheet]) -> Sheet:
        sheet = with_picks(sheet, self.picks, tried, sheet.picks_left)
        if sheet.extensions:
            return sheet
        return with_picks(sheet, _within_reach(sheet, Extension), tried, min(1, sheet.picks_left))


def _within_reach(sheet: Sheet, kind: type[Extension] | type[Spell]) -> list[Pick]:
    entries: list[Extension | Spell] = [*sheet.library.offered(kind)]
    return [Pick(entry=entry.key) for entry in entries if not offer(sheet, entry).reasons]


def _picks(*keys: str) -> tuple[Pick, ...]:
    """Picks from keys, each of which may have a subject after a colon."""
    parts = (key.partition(":") for key in keys)
    return tuple(Pick(entry=entry, subject=subject) for entry, _, subject in parts)


READY_MADE = (
    Adventurer(
        key="guard",
        name="Bruno",
        concept=Message("A wagon guard who stands where the trouble is."),
        species=("ox", "sheep", "dog"),
        bought=(3, 3, 3, 1),
        picks=_picks("courage", "weapons:club", "swimming"),
        temperaments=("phlegmatic", "choleric"),
    ),
    Adventurer(
        key="prizefighter",
        name="Pip",
        concept=Message("A prizefighter who has never asked the odds."),
        species=("mouse", "sheep", "human"),
        bought=(4, 4, 1, 1),
        picks=_picks("disarmed-combat", "fast-reflex", "acrobat"),
        temperaments=("choleric", "sanguine"),
    ),
    Adventurer(
        key="witch",
        name="Salvia",
        concept=Message("A hedge witch who knows more than she tells."),
        species=("cat", "raccoon", "fox"),
        bought=(1, 4, 4, 1),
        gift=Pick(entry="affinities", subject="fire"),
        picks=_picks("sixth-sense", "medicine", "survival"),
        temperaments=("melancholic", "phlegmatic"),
    ),
    Adventurer(
        key="pickpocket",
        name="Tico",
        concept=Message("A pickpocket who means to give it all back."),
        species=("raccoon", "cat-people", "fox"),
        bought=(4, 1, 3, 2),
        picks=_picks("stealing", "furtive", "climb"),
        temperaments=("sanguine", "phlegmatic"),
    ),
    Adventurer(
        key="swindler",
        name="Vera",
        concept=Message("A fast talker, always one town ahead of her debts."),
        species=("fox", "rabbit", "human"),
        bought=(3, 1, 3, 3),
        picks=_picks("lie", "gambling", "furtive"),
        temperaments=("sanguine", "choleric"),
    ),
    Adventurer(
        key="tracker",
        name="Faro",
        concept=Message("A tracker who has never lost a scent, or a friend."),
        species=("dog", "rabbit", "human"),
        bought=(3, 2, 4, 1),
        picks=_picks("sensory-skill:smell", "survival", "weapons:bow"),
        temperaments=("melancholic", "sanguine"),
    ),
)
