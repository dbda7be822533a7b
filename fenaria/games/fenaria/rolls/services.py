"""Tests. Wherever `dice` is None the app throws; dice that are given are marked as real."""

from collections.abc import Collection, Sequence
from typing import Any

from django.utils import timezone

from campaigns.journal.actions import Act, action
from campaigns.journal.models import Undo
from campaigns.table.models import Roll, Stage
from fenaria.games.fenaria.harm.services import deal, mend
from fenaria.games.fenaria.rolls.roll_messages import asked, headline, working
from fenaria.games.fenaria.scene import Play, Scene, playing
from rules.fenaria.attempts import Attempt, Terms, attempt, stake_of
from rules.fenaria.fighters import Fighter
from rules.fenaria.rolls import Dice, Outcome, two_dice
from rules.fenaria.talents import feats
from rules.messages import Message, Refusal, all_of

MOST_WAITING = 5
NOBODY = Message("Nobody has a character to test yet.")
SETTLED = Message("That test has been settled already.")


def prepared(
    scene: Scene, fighter: Fighter, terms: Terms, edges: Collection[str] | None = None
) -> Attempt:
    numbers = fighter.numbers
    return attempt(
        terms, numbers.values[terms.value], numbers.sources, scene.house_rules.ties, edges
    )


@action(Undo.REFEREE)
def roll_test(
    act: Act,
    who: Sequence[str],
    terms: Terms,
    *,
    dice: Dice | None = None,
    edges: Collection[str] | None = None,
    secret: bool = False,
) -> list[dict[str, Any]]:
    """Roll for each of `who`, and return each `Attempt` as stored.

    Without `edges`, those that fit the situation apply.
    """
    if not who:
        raise Refusal(NOBODY)
    if dice and len(who) > 1:
        raise Refusal(Message("Real dice are for one roll: choose whose it is."), "dice")
    with playing(act) as play, act.batch():
        rolled = []
        for fighter in map(play.commanded, dict.fromkeys(who)):
            row = _new_roll(play, fighter, secret=secret)
            _throw(play, row, prepared(play, fighter, terms, edges), dice)
            rolled.append(row.definition)
    return rolled


@action(Undo.REFEREE)
def use_feat(
    act: Act,
    character_id: str,
    key: str,
    *,
    dice: Dice | None = None,
    edges: Collection[str] = (),
    modifier: int = 0,
    reason: str = "",
    patient: str = "",
    damage: int | None = None,
    their_score: int | None = None,
    secret: bool = False,
) -> None:
    """An Extension's test at a tap. `key` is a `talents.Feat`'s."""
    with playing(act) as play:
        fighter = play.commanded(character_id)
        held = [] if fighter.is_npc else feats(play.characters[fighter.id].sheet)
        feat = next((each for each in held if each.key == key), None)
        if feat is None:
            raise Refusal(Message("{name} no longer has that.", name=play.name(fighter)))
        terms = Terms(
            value=feat.value, difficulty=feat.difficulty, modifier=modifier, reason=reason
        )
        if not feat.action.against:
            test = prepared(play, fighter, terms, edges)
        elif their_score is None:
            raise Refusal(Message("Enter the score of whoever makes the test."), "their_score")
        else:
            test = attempt(terms, their_score, (), play.house_rules.ties)
        if feat.action.outcome == "halve" and not damage:
            raise Refusal(Message("Enter the damage that is to be halved."), "damage")
        healed = play.find(patient, "patient") if patient else fighter
        row = _new_roll(play, fighter, secret=secret or feat.action.secret)
        _throw(play, row, test.replace(stake=stake_of(feat, healed.id, damage or 0)), dice)


@action(Undo.REFEREE)
def call_test(act: Act, who: Sequence[str], terms: Terms) -> None:
    """Ask characters' players to roll."""
    if not who:
        raise Refusal(NOBODY)
    with playing(act) as play, act.batch():
        fighters = [play.find(each) for each in dict.fromkeys(who)]
        for fighter in fighters:
            if fighter.is_npc:
                raise Refusal(Message("An NPC has no player to call on. Roll for it."))
            row = _new_roll(play, fighter)
            row.stage, row.definition = Stage.CALLED, prepared(play, fighter, terms).to_json()
            act.save(row)
        names = all_of([play.name(fighter) for fighter in fighters])
        play.log_event(
            Message("The referee calls on {names}: {test}", names=names, test=asked(terms))
        )


@action(Undo.REFEREE)
def answer_call(
    act: Act, roll_id: str, *, dice: Dice | None = None, edges: Collection[str] | None = None
) -> None:
    with playing(act) as play:
        row = _waiting(play, roll_id, Stage.CALLED)
        _throw(play, row, prepared(play, play.commanded(row.who), row.attempt.terms, edges), dice)


@action(Undo.REFEREE)
def withdraw_call(act: Act, roll_id: str) -> None:
    with playing(act) as play:
        row = _waiting(play, roll_id, Stage.CALLED)
        fighter = play.find(row.who)
        play.log_event(Message("{name} need not roll after all", name=play.name(fighter)), fighter)
        act.delete(row)


@action(Undo.REFEREE)
def apply_edge(act: Act, roll_id: str, edge: str) -> None:
    """Read the same dice again, with an Extension that was left out."""
    with playing(act) as play:
        row = _waiting(play, roll_id, Stage.TIED, Stage.ROLLED)
        unused = row.attempt.unused(play.commanded(row.who).numbers.sources)
        chosen = next((each for each in unused if each.key == edge), None)
        if chosen is None:
            raise Refusal(Message("That can no longer be applied to this roll."))
        _conclude(play, row, row.attempt.with_edge(chosen))


@action(Undo.REFEREE)
def decide_tie(act: Act, roll_id: str, outcome: Outcome) -> None:
    with playing(act) as play:
        row = _waiting(play, roll_id, Stage.TIED)
        _conclude(play, row, row.attempt.replace(ruling=outcome))


@action(Undo.NOBODY)
def reveal_roll(act: Act, roll_id: str) -> None:
    with playing(act) as play:
        row = _waiting(play, roll_id, Stage.ROLLED)
        if row.secret:
            row.secret = False
            _keep(play, row, row.attempt)


def rolls_by(play: Play, fighter: Fighter) -> list[Roll]:
    return [roll for roll in play.rolls if roll.who == fighter.id]


def _new_roll(play: Play, fighter: Fighter, *, secret: bool = False) -> Roll:
    if secret and not play.member.is_referee:
        raise Refusal(Message("Only the referee rolls in secret."))
    if not (fighter.up or play.member.is_referee):
        raise Refusal(Message("The fallen make no tests."))
    earlier = (each for each in rolls_by(play, fighter) if each.secret == secret)
    if sum(each.stage != Stage.ROLLED for each in earlier) >= MOST_WAITING:
        message = Message("Too many of {name}'s tests are waiting.", name=play.name(fighter))
        raise Refusal(message)
    npc, character = (fighter.id, None) if fighter.is_npc else ("", fighter.id)
    return Roll(campaign=play.act.campaign, npc=npc, character_id=character, secret=secret)


def _waiting(play: Play, roll_id: str, *stages: Stage) -> Roll:
    row = next((each for each in play.rolls if each.id == roll_id and each.stage in stages), None)
    if row is None or (row.secret and not play.member.is_referee):
        raise Refusal(SETTLED)
    return row


def _throw(play: Play, row: Roll, test: Attempt, dice: Dice | None) -> None:
    _conclude(play, row, test.replace(dice=dice or two_dice(), real_dice=dice is not None))


def _conclude(play: Play, row: Roll, test: Attempt) -> None:
    _keep(play, row, test)
    if test.damage:
        deal(play, play.find(row.who), test.damage)
    if test.stake and test.healing and (patient := play.fighters.get(test.stake.patient)):
        mend(play, patient, test.healing)


def _keep(play: Play, row: Roll, test: Attempt) -> None:
    """Tell of the roll, and make it the latest in place of the last."""
    fighter = play.find(row.who)
    for earlier in rolls_by(play, fighter):
        if earlier != row and (earlier.stage, earlier.secret) == (Stage.ROLLED, row.secret):
            play.act.delete(earlier)
    row.stage = Stage.TIED if test.outcome == "tie" else Stage.ROLLED
    row.definition, row.at = test.to_json(), timezone.now()
    play.act.save(row)

    name, detail = play.name(fighter), working(test, play.library)
    # A bare total would give an NPC's score away.
    if play.seen(fighter) == "shown" and test.outcome is None:
        message = Message("{name} makes a test", name=name)
    else:
        message = headline(name, test, play.library)
    play.log_event(message, fighter, detail=detail, topic="roll", secret=row.secret)
