"""What the sheet and the table show of tests."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.http import QueryDict

from campaigns.models import Member
from campaigns.table.models import Stage
from characters.models import Character
from characters.selectors import party_names
from fenaria.games.fenaria.rolls import roll_messages
from fenaria.games.fenaria.rolls.forms import TermsForm
from rules.fenaria.attempts import Attempt, Terms, attempt
from rules.fenaria.odds import Odds
from rules.fenaria.sheet import Sheet
from rules.fenaria.talents import Feat, edges, feats
from rules.library import Library
from rules.messages import Text
from rules.sheets import Holding

ON_TILES = ("attack", "body", "ego", "luck")


class Switch(NamedTuple):
    """An Extension to turn on for a test."""

    key: str
    title: Text
    on: bool = False
    odds: Odds | None = None  # with it


@dataclass(slots=True)
class ShownRoll:
    id: str
    who: str
    name: Text
    stage: str
    secret: bool
    attempt: Attempt
    library: Library
    sources: Sequence[Holding] | None  # only for whoever may act on the roll

    @property
    def asked(self) -> Text:
        return roll_messages.asked(self.attempt.terms)

    @property
    def verdict(self) -> Text:
        return roll_messages.verdict(self.attempt)

    @property
    def headline(self) -> Text:
        return roll_messages.headline(self.name, self.attempt, self.library)

    @property
    def working(self) -> Text:
        return roll_messages.working(self.attempt, self.library)

    @property
    def plain(self) -> Attempt:
        """With no Extension turned on."""
        return self.attempt.replace(
            edges=[each for each in self.attempt.edges if not each.is_switch]
        )

    @property
    def switches(self) -> list[Switch]:
        """Before the dice fall, all that could apply. Afterwards, those left out."""
        base = self.plain if self.stage == Stage.CALLED else self.attempt
        used = {edge.key for edge in self.attempt.edges}
        return [
            Switch(edge.key, edge.title(self.library), edge.key in used, base.with_edge(edge).odds)
            for edge in base.unused(self.sources or ())
        ]


@dataclass(slots=True)
class Roller:
    """The card on which a character's tests are rolled."""

    character_id: str
    sheet: Sheet
    sent: QueryDict
    value: str
    switches: list[Switch]
    odds: Odds | None
    feats: list[tuple[Feat, Odds | None]]
    patients: list[tuple[str, str]]
    latest: ShownRoll | None


def roller(
    member: Member, character: Character, rolls: Iterable[ShownRoll], sent: QueryDict
) -> Roller:
    """`rolls` are the character's own, oldest first."""
    sheet = character.sheet_as(Sheet)
    latest = next((roll for roll in reversed([*rolls]) if roll.stage != Stage.CALLED), None)
    wanted = (sent.get("value"), latest.attempt.terms.value if latest else None)
    value = next((key for key in wanted if key and key in ON_TILES), "body")
    chosen, odds = sent.getlist("edges"), None
    if sent and (terms := TermsForm(sent).terms()):
        odds = attempt(terms, sheet[value], sheet.sources, sheet.house_rules.ties, chosen).odds
    switches = [
        Switch(edge.key, edge.title(sheet.library), edge.key in chosen)
        for edge in edges(sheet.sources, value)
        if edge.is_switch
    ]
    at_a_tap = [feat for feat in feats(sheet) if member.is_referee or not feat.action.secret]
    heals = any(feat.action.outcome == "heal" for feat in at_a_tap)
    patients = party_names(member.campaign_id) if heals else []
    rated = [(feat, _feat_odds(feat, sheet, chosen)) for feat in at_a_tap]
    return Roller(character.id, sheet, sent, value, switches, odds, rated, patients, latest)


def _feat_odds(feat: Feat, sheet: Sheet, chosen: list[str]) -> Odds | None:
    if feat.action.against:
        return None
    terms = Terms(value=feat.value, difficulty=feat.difficulty)
    return attempt(terms, sheet[feat.value], sheet.sources, sheet.house_rules.ties, chosen).odds
