"""What the sheet and the table show of tests."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.http import HttpRequest, QueryDict

from campaigns.journal.audiences import secret_if
from campaigns.models import Member
from campaigns.table.models import Roll, Stage
from campaigns.table.secret_rolls import rolls_in_secret
from characters.models import Character
from characters.selectors import party_names
from fenaria.games.fenaria.fields import sent_to
from fenaria.games.fenaria.rolls import roll_messages
from fenaria.games.fenaria.rolls.forms import TermsForm
from fenaria.games.fenaria.scene import attempt_of
from rules.fenaria.attempts import Attempt, Terms, attempt
from rules.fenaria.odds import Odds
from rules.fenaria.sheet import Sheet
from rules.fenaria.talents import Feat, edges, feats
from rules.holdings import Holding
from rules.library import Library
from rules.messages import Text

ON_TILES = ("attack", "body", "ego", "luck")


class Switch(NamedTuple):
    """An Extension to turn on for a test."""

    key: str
    title: Text
    on: bool = False
    odds: Odds | None = None  # with it


class ShownRoll:
    def __init__(
        self,
        row: Roll,
        name: Text,
        library: Library,
        sources: Sequence[Holding] | None,  # only for whoever may act on the roll
        *,
        up: bool,
    ) -> None:
        self.id, self.who, self.stage, self.secret = row.id, row.who, row.stage, row.secret
        self.attempt = attempt_of(row)
        self.name, self.library, self.sources, self.up = name, library, sources, up

    @property
    def asked(self) -> Text:
        return roll_messages.describe_test(self.attempt.terms)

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
    secret: bool


def roller(
    request: HttpRequest, member: Member, character: Character, latest: ShownRoll | None
) -> Roller:
    sheet, sent = character.sheet_as(Sheet), sent_to(request, "roll")
    secret = bool(sent.get("secret")) if sent else rolls_in_secret(request, character.id)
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
    at_a_tap = [feat for feat in feats(sheet) if secret_if(feat.action.secret).visible_to(member)]
    heals = any(feat.action.outcome == "heal" for feat in at_a_tap)
    patients = party_names(member.campaign_id) if heals else []
    rated = [(feat, _feat_odds(feat, sheet, chosen)) for feat in at_a_tap]
    return Roller(character.id, sheet, sent, value, switches, odds, rated, patients, latest, secret)


def _feat_odds(feat: Feat, sheet: Sheet, chosen: list[str]) -> Odds | None:
    if feat.action.against:
        return None
    terms = Terms(value=feat.value, difficulty=feat.difficulty)
    return attempt(terms, sheet[feat.value], sheet.sources, sheet.house_rules.ties, chosen).odds
