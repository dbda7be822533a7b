"""Tests. Wherever `dice` is None the app throws; dice that are given are marked as real."""

from collections.abc import Collection, Sequence
from typing import Any

from campaigns.journal.actions import Act, Who, action
from campaigns.journal.models import Undo
from campaigns.table.models import Roll, Stage
from campaigns.table.offline_dice import OfflineDice, thrown_offline
from campaigns.table.services.groups import CALLED, SETTLED, line_up, open_roll, tell_groups
from campaigns.table.services.rolls import make_public, store_roll
from campaigns.table.services.scenes import playing
from campaigns.table.sides import NOBODY, How, Side, check_real_dice, rollers_of, tests_at, tests_of
from fenaria.games.fenaria.rolls.roll_messages import describe_test
from fenaria.games.fenaria.scene import Scene, attempt_of
from rules.fenaria.attempts import Attempt, Terms, attempt, stake_of
from rules.fenaria.fighters import Fighter
from rules.fenaria.rolls import Dice, Outcome
from rules.fenaria.talents import Feat, feats
from rules.messages import Message, Refusal, all_of

FALLEN = Message("The fallen make no tests.")


def feats_of(scene: Scene, fighter: Fighter) -> list[Feat]:
    """A hidden Extension that was picked is its holder's to know."""
    return [
        each
        for each in feats(fighter.bearer)
        if scene.may_read(hidden=each.held.entry.hidden and each.held.entry.role != "picked")
    ]


def _check_testable(scene: Scene, fighter: Fighter, terms: Terms) -> None:
    if terms.value not in (*tests_of(scene, fighter), *tests_at(scene)):
        raise Refusal(Message("Choose what to test."), "value")


@action(Who.PLAYER, Undo.REFEREE)
def roll_test(
    act: Act,
    who: Sequence[str],
    terms: Terms,
    *,
    dice: Dice | None = None,
    edges: Collection[str] | None = None,
    secret: bool = False,
    thrown: OfflineDice | None = None,
) -> list[dict[str, Any]]:
    """Roll for each of `who`, and return each `Attempt` as stored.

    Without `edges`, those that fit the situation apply.
    """
    check_real_dice(dice, len(who))
    with playing(act, Scene) as scene:
        fighters = [scene.find_commanded(each) for each in dict.fromkeys(who)]
        rolls = _line_up(act, scene, fighters, secret=secret)
        with act.batch(), thrown_offline(scene, thrown):
            for fighter, row in rolls:
                _check_testable(scene, fighter, terms)
                _throw(act, scene, row, attempt(terms, fighter.bearer, edges), dice)
        tell_groups(scene, (row for _, row in rolls))
    return [row.definition for _, row in rolls]


@action(Who.PLAYER, Undo.REFEREE)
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
    thrown: OfflineDice | None = None,
) -> None:
    """An Extension's test at a tap. `key` is a `talents.Feat`'s."""
    with playing(act, Scene) as scene:
        fighter = scene.find_commanded(character_id)
        feat = next((each for each in feats_of(scene, fighter) if each.key == key), None)
        if feat is None:
            raise Refusal(Message("{name} no longer has that.", name=scene.name(fighter)))
        terms = Terms(
            value=feat.value, difficulty=feat.difficulty, modifier=modifier, reason=reason
        )
        if not feat.action.against:
            test = attempt(terms, fighter.bearer, edges)
        elif their_score is None:
            raise Refusal(Message("Enter the score of whoever makes the test."), "their_score")
        else:
            test = Attempt(terms=terms, score=their_score, ties=act.campaign.house_rules.ties)
        if feat.action.outcome == "halve" and not damage:
            raise Refusal(Message("Enter the damage that is to be halved."), "damage")
        healed = scene.find(patient, "patient") if patient else fighter
        ((_, row),) = _line_up(act, scene, [fighter], secret=secret or feat.action.secret)
        test = test.replace(stake=stake_of(feat, healed.id, damage or 0))
        with thrown_offline(scene, thrown):
            _throw(act, scene, row, test, dice)


@action(Who.REFEREE)
def set_test(
    act: Act,
    first: Side,
    terms: Terms,
    how: How = "call",
    *,
    against: Side = NOBODY,
    their_value: str = "",
    dice: Dice | None = None,
) -> None:
    """A call asks the party's players, and rolls at once for any NPC.

    An opposed test has no difficulty, and its bonus or penalty is the first side's.
    """
    theirs = Terms(value=their_value or terms.value, situation=terms.situation)
    terms = terms.replace(difficulty=None) if against else terms
    with playing(act, Scene) as scene:
        rolls = _line_up(act, scene, *rollers_of(scene, first, against), secret=how == "secret")
        called = [fighter for fighter, _ in rolls if how == "call" and not fighter.is_npc]
        check_real_dice(dice, len(rolls) - len(called))
        if called:
            names = all_of([scene.name(each) for each in called])
            asked = terms if any(e in called and not row.opposing for e, row in rolls) else theirs
            scene.log(CALLED(names=names, test=describe_test(asked, scene.library)))
        with act.batch():
            for fighter, row in rolls:
                _check_testable(scene, fighter, theirs if row.opposing else terms)
                test = attempt(theirs if row.opposing else terms, fighter.bearer)
                if fighter in called:
                    _check_up(scene, fighter)
                    store_roll(act, row, test, Stage.CALLED)
                else:
                    _throw(act, scene, row, test, dice)
        tell_groups(scene, (row for _, row in rolls))


@action(Who.REFEREE)
def call_test(act: Act, who: Sequence[str], terms: Terms) -> None:
    """Ask characters' players to roll."""
    set_test(act, Side(who), terms)


@action(Who.PLAYER, Undo.REFEREE)
def answer_call(
    act: Act, roll_id: str, *, dice: Dice | None = None, edges: Collection[str] | None = None
) -> str:
    """Returns who rolled."""
    with playing(act, Scene) as scene:
        row = open_roll(scene, roll_id, Stage.CALLED)
        fighter = scene.find_commanded(row.who)
        _check_up(scene, fighter)
        _throw(act, scene, row, attempt(attempt_of(row).terms, fighter.bearer, edges), dice)
        tell_groups(scene, [row])
    return row.who


@action(Who.PLAYER, Undo.REFEREE)
def apply_edge(act: Act, roll_id: str, edge: str) -> None:
    """Read the same dice again, with an Extension that was left out."""
    with playing(act, Scene) as scene:
        row = open_roll(scene, roll_id, Stage.TIED, Stage.ROLLED)
        unused = attempt_of(row).unused(scene.find_commanded(row.who).bearer)
        chosen = next((each for each in unused if each.key == edge), None)
        if chosen is None:
            raise Refusal(Message("That can no longer be applied to this roll."))
        _conclude(act, scene, row, attempt_of(row).with_edge(chosen), reread=True)
        tell_groups(scene, [row])


@action(Who.REFEREE)
def decide_tie(act: Act, roll_id: str, outcome: Outcome) -> None:
    with playing(act, Scene) as scene:
        row = open_roll(scene, roll_id, Stage.TIED)
        _conclude(act, scene, row, attempt_of(row).replace(ruling=outcome), reread=True)
        tell_groups(scene, [row])


@action(Who.REFEREE)
def reveal_roll(act: Act, roll_id: str) -> None:
    """Players learn how it went. A hidden NPC stays unnamed, and any NPC keeps its numbers."""
    with playing(act, Scene) as scene:
        row = open_roll(scene, roll_id, Stage.ROLLED)
        if row.secret:
            make_public(act, row)
            store_roll(act, row, attempt_of(row))
            scene.log_test(scene.find(row.who), attempt_of(row), revealing=True)
            tell_groups(scene, [row])


def _line_up(
    act: Act,
    scene: Scene,
    first: Sequence[Fighter],
    against: Sequence[Fighter] = (),
    *,
    secret: bool = False,
) -> list[tuple[Fighter, Roll]]:
    for fighter in () if act.member.is_referee else first:
        _check_up(scene, fighter)
    return line_up(act, scene, first, against, secret=secret)


def _check_up(scene: Scene, fighter: Fighter) -> None:
    if not fighter.up:
        raise Refusal(Message("{name}: {reason}", name=scene.name(fighter), reason=FALLEN))


def _throw(act: Act, scene: Scene, row: Roll, test: Attempt, dice: Dice | None) -> None:
    _conclude(act, scene, row, test.replace(dice=dice, real_dice=dice is not None))


def _conclude(act: Act, scene: Scene, row: Roll, test: Attempt, *, reread: bool = False) -> None:
    if (roller := scene.roller_of(row)) is None:
        raise Refusal(SETTLED)
    scene.in_secret = row.secret
    test = scene.table.test(roller, test, reread=reread)
    scene.log_happenings()
    store_roll(act, row, test, Stage.TIED if test.outcome == "tie" else Stage.ROLLED)
