"""What the sheet and the table show of tests."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.http import HttpRequest, QueryDict
from django.urls import reverse

from campaigns.core.faces import entry_emblem
from campaigns.table.cards import may_play
from campaigns.table.models import Roll, Stage
from campaigns.table.prompts import ROLL, Button, Prompt, sent_for
from campaigns.table.results import TONES, Die, Result
from campaigns.table.secret_rolls import rolls_in_secret
from campaigns.table.setups import Toggle, previewed
from campaigns.table.sides import tests_of
from characters.selectors import party_names
from fenaria.games.fenaria.rolls.forms import TermsForm
from fenaria.games.fenaria.rolls.roll_messages import describe_test, outcome_text, what_helped
from fenaria.games.fenaria.rolls.services import FALLEN, feats_of
from fenaria.games.fenaria.scene import Scene, attempt_of
from rules.fenaria.attempts import Terms, attempt
from rules.fenaria.fighters import Fighter
from rules.fenaria.odds import Odds
from rules.fenaria.talents import Feat, edges
from rules.fenaria.values import TESTED
from rules.fenaria.workings import verdict, working
from rules.messages import Message, Text, percent, signed
from rules.table.uses import Thrown
from rules.terms import spoken

PAIR = [Thrown("", 2, 6)]
# Ours: the book names none. With 3 in the attribute, they pass about 9, 7, 4, 2 and 1 times in 10.
DIFFICULTIES = {
    15: Message("Easy"),
    25: Message("Fair"),
    35: Message("Tricky"),
    45: Message("Hard"),
    55: Message("Heroic"),
}


class ShownFeat(NamedTuple):
    feat: Feat
    emblem: str
    switches: list[Toggle]
    odds: list[Text]
    sent: QueryDict


class Roller(NamedTuple):
    """The tray in which a character's tests are rolled."""

    character_id: str
    name: Text
    sent: QueryDict
    value: str  # empty until one is chosen
    switches: list[Toggle]
    odds: list[Text]
    feats: list[ShownFeat]
    patients: list[tuple[str, str]]
    secret: bool


def chance_in_words(odds: Odds | None) -> list[Text]:
    if odds is None:
        return []
    chance = Message("{chance} chance", chance=percent(odds.success))
    return [chance, Message("{chance} tie", chance=percent(odds.tie))] if odds.tie else [chance]


def switches_of(scene: Scene, fighter: Fighter, value: str, on: Sequence[str]) -> list[Toggle]:
    offered = (edge for edge in edges(fighter.bearer, value) if edge.is_switch)
    return [Toggle(edge.key, edge.title(scene.library), edge.key in on) for edge in offered]


def invented_tests(scene: Scene, fighter: Fighter) -> list[tuple[str, Text, int]]:
    keys = (key for key in tests_of(scene, fighter) if key not in TESTED)
    return [(key, scene.library[key].title, fighter.bearer[key]) for key in keys]


def roller(request: HttpRequest, scene: Scene, fighter: Fighter) -> Roller:
    posted = previewed(request, "roll")
    sent = QueryDict() if posted.get("feat") else posted
    value, on = sent.get("value", ""), sent.getlist("switch")
    value = value if value in tests_of(scene, fighter) else ""
    terms = TermsForm(sent).terms() if value else None
    at_a_tap = [e for e in feats_of(scene, fighter) if scene.may_read(hidden=e.action.secret)]
    heals = any(feat.action.outcome == "heal" for feat in at_a_tap)
    return Roller(
        character_id=fighter.id,
        name=scene.name(fighter),
        sent=sent,
        value=value,
        switches=switches_of(scene, fighter, value, on) if value else [],
        odds=chance_in_words(attempt(terms, fighter.bearer, on).odds) if terms else [],
        feats=[_shown_feat(scene, fighter, feat, posted) for feat in at_a_tap],
        patients=party_names(scene.member.campaign_id) if heals else [],
        secret=bool(posted.get("secret")) if posted else rolls_in_secret(request, fighter.id),
    )


def _shown_feat(scene: Scene, fighter: Fighter, feat: Feat, posted: QueryDict) -> ShownFeat:
    sent = posted if posted.get("feat") == feat.key else QueryDict()
    emblem, on = entry_emblem(feat.held.entry), sent.getlist("switch")
    if feat.action.against:
        return ShownFeat(feat, emblem, [], [], sent)
    asked = TermsForm(sent).terms() or Terms(value=feat.value)
    odds = attempt(asked.replace(difficulty=feat.difficulty), fighter.bearer, on).odds
    switches = switches_of(scene, fighter, feat.value, on)
    return ShownFeat(feat, emblem, switches, chance_in_words(odds), sent)


def result_of(scene: Scene, row: Roll, fighter: Fighter) -> Result:
    test, library, member = attempt_of(row), scene.library, scene.member
    buttons = []
    if may_play(scene, fighter):
        address = reverse("apply_edge", args=[member.campaign_id, row.id])
        for edge in test.unused(fighter.bearer):
            label = Message("Apply {name}", name=edge.title(library))
            buttons.append(Button(label, address, "edge", edge.key))
        if row.secret and row.stage == Stage.ROLLED:
            address = reverse("reveal_roll", args=[member.campaign_id, row.id])
            buttons.append(Button(Message("Reveal"), address))
    title = library.name(test.stake.entry) if test.stake else describe_test(test.terms, library)
    return Result(
        id=f"test-{row.id}-{test.r}",
        eyebrow=scene.name(fighter),
        title=title,
        dice=[Die(face, 6) for face in test.faces],
        is_pair=True,
        verdict=verdict(test),
        tone=TONES.get(test.outcome or "", ""),
        working=working(test, library),
        meaning=_meaning(test.healing, test.damage) or outcome_text(test, library),
        helps=[what_helped(test, edge, library) for edge in test.edges],
        buttons=buttons,
        secret=row.secret,
        group=row.group,
    )


def _meaning(healing: int, damage: int) -> Text:
    if healing:
        return Message("It heals up to {n}.", n=healing)
    return Message("It deals {n} damage.", n=damage) if damage else ""


def latest_roll(scene: Scene, fighter: Fighter) -> Roll | None:
    theirs = (row for row in reversed(scene.rolls) if row.who == fighter.id)
    return next((row for row in theirs if row.stage != Stage.CALLED), None)


def latest_test(scene: Scene, fighter: Fighter) -> Result | None:
    row = latest_roll(scene, fighter)
    return result_of(scene, row, fighter) if row else None


def calls_and_ties(request: HttpRequest, scene: Scene) -> Iterator[Prompt]:
    for row in scene.rolls:
        if (fighter := scene.roller_of(row)) and row.stage == Stage.CALLED:
            yield _call(request, scene, row, fighter)
        elif fighter and row.stage == Stage.TIED:
            yield _tie(scene, row, fighter)


def _call(request: HttpRequest, scene: Scene, row: Roll, fighter: Fighter) -> Prompt:
    """It starts with the switches that fit the referee's situation, and its odds count them."""
    prompt_id, terms, here = f"call-{row.id}", attempt_of(row).terms, scene.member.campaign_id
    sent = sent_for(request, prompt_id)
    test = attempt(terms, fighter.bearer, sent.getlist("switch") if sent else None)
    asked = describe_test(terms, scene.library)
    title = Message("{name}: {reason}", name=scene.name(fighter), reason=asked)
    details: list[Text] = [Message("The referee calls for it")]
    if terms.modifier:
        amount, reason = signed(terms.modifier), spoken(terms.reason)
        details.append(Message("{amount} {resource}", amount=amount, resource=reason))
    details += chance_in_words(test.odds) if fighter.up else [FALLEN]
    prompt = Prompt(prompt_id, fighter.id, scene.face(fighter), title, details)
    if not may_play(scene, fighter):
        return prompt
    withdraw = Button(
        Message("Withdraw"), reverse("withdraw_call", args=[here, row.id]), look="quiet"
    )
    buttons = [withdraw] if scene.member.is_referee else []
    if not fighter.up:
        return prompt._replace(buttons=buttons)
    return prompt._replace(
        buttons=[Button(ROLL, reverse("answer_call", args=[here, row.id]), look="go"), *buttons],
        switches=switches_of(scene, fighter, terms.value, [edge.key for edge in test.edges]),
        dice=PAIR,
        sent=sent,
    )


def _tie(scene: Scene, row: Roll, fighter: Fighter) -> Prompt:
    test, member = attempt_of(row), scene.member
    asked = describe_test(test.terms, scene.library)
    title = Message("{name} tied: {test}", name=scene.name(fighter), test=asked)
    details = (Message("The referee decides."), working(test, scene.library))
    prompt = Prompt(f"tie-{row.id}", fighter.id, scene.face(fighter), title, details)
    if not member.is_referee or member.campaign.archived:
        return prompt
    address = reverse("decide_tie", args=[member.campaign_id, row.id])
    buttons = ruling(address, Message("It succeeds"), Message("It fails"))
    return prompt._replace(buttons=buttons, is_ruling=True)


def ruling(address: str, passes: Text, fails: Text) -> list[Button]:
    outcomes = ((passes, "success"), (fails, "failure"))
    return [Button(label, address, "outcome", outcome) for label, outcome in outcomes]
