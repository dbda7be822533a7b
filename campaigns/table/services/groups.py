"""Tests that several make at once, or against each other. The dice are each game's own."""

from collections import Counter
from collections.abc import Iterable, Sequence

from campaigns.journal.actions import Act, Who, action
from campaigns.journal.events import EventKind
from campaigns.rows import new_id
from campaigns.table.groups import Group, group_of
from campaigns.table.models import Roll, Stage
from campaigns.table.scene import A, AnyScene, BaseScene
from campaigns.table.selectors import MOST_WAITING, rolls_in_groups
from campaigns.table.services.rolls import new_rolls
from campaigns.table.services.scenes import at_the_table
from rules.messages import Message, Refusal, Text, sentences

CALLED = EventKind("play.called", "The referee calls on {names}: {test}")
RESULTS = EventKind("roll.results", "{test}: {verdict}")
CALL_WITHDRAWN = EventKind("play.call_withdrawn", "{name} need not roll after all")

NOBODY = Message("There is nobody here to test.")
SETTLED = Message("That test has been settled already.")
KEPT_EXTRAS = 200  # finished rolls of NPCs who were there for one test, in a campaign
MOST_NAMED = 12  # in a line of the log


def line_up(
    act: Act,
    scene: BaseScene[A],
    first: Sequence[A],
    against: Sequence[A] = (),
    *,
    secret: bool = False,
) -> list[tuple[A, Roll]]:
    """Each roller with an unsaved row. Store them all, and then call `tell_groups`."""
    if not first:
        raise Refusal(NOBODY)
    rollers = [*first, *against]
    waiting = Counter((each.who, each.secret) for each in scene.rolls if each.stage != Stage.ROLLED)
    rows = new_rolls(act, rollers, secret=secret)
    has_extras = any(each.id in scene.extras for each in rollers)
    if has_extras:
        finished = act.campaign.rolls.filter(extra__isnull=False, stage=Stage.ROLLED)
        old = finished.order_by("-at").values_list("id", flat=True)[KEPT_EXTRAS:]
        Roll.objects.filter(id__in=list(old)).delete()
    group = new_id() if has_extras or len(rollers) > 1 else ""
    for roller, row in zip(rollers, rows, strict=True):
        row.secret = secret or scene.is_hidden(roller)
        row.group, row.opposing = group, roller in against
        if extra := scene.extras.get(roller.id):
            row.extra = {"npc": roller.npc.to_json(), "number": extra.number}
        if waiting[roller.id, row.secret] >= MOST_WAITING:
            message = Message("Too many of {name}'s tests are waiting.", name=scene.name(roller))
            raise Refusal(message)
    return list(zip(rollers, rows, strict=True))


def open_roll(scene: AnyScene, roll_id: str, *stages: Stage) -> Roll:
    row = next((each for each in scene.rolls if each.id == roll_id and each.stage in stages), None)
    if row is None:
        raise Refusal(SETTLED)
    return row


def tell_groups(scene: AnyScene, changed: Iterable[Roll]) -> None:
    """Log the results of these rows' groups, once nobody has yet to roll.

    Call it after the rows are stored or deleted, and outside any `act.batch()`.
    """
    touched = {(row.group, row.secret) for row in changed if row.group}
    ids = sorted({group for group, _ in touched})
    stored = rolls_in_groups(scene.member.campaign_id, ids)
    scene.log_happenings()
    for group_id in ids:
        rows = [row for row in stored if row.group == group_id]
        whole, public = (group_of(scene, rows, public=each) for each in (False, True))
        if whole is None:
            continue
        unlogged = not scene.events  # an action with no line could not be undone
        if public and (group_id, False) in touched and (unlogged or not public.waiting):
            _log(scene, public, "" if whole.secret else _results(whole), secret=False)
        if whole.secret and (not scene.events or not whole.waiting):
            _log(scene, whole, "", secret=True)


def _log(scene: AnyScene, group: Group, referee_detail: Text, *, secret: bool) -> None:
    sentence = RESULTS(test=group.title, verdict=group.summary, group=group.id)
    scene.add_event(sentence, (), _results(group), referee_detail, secret=secret)


def _results(group: Group) -> Text:
    everyone = (*group.first, *group.against)
    if len(everyone) == 1:
        return everyone[0].working
    named = everyone[:MOST_NAMED]
    said: list[Text] = [Message("{name}: {reason}", name=e.name, reason=e.verdict) for e in named]
    if len(everyone) > MOST_NAMED:
        said.append(Message("And {n} more", n=len(everyone) - MOST_NAMED))
    return sentences(said)


@action(Who.REFEREE)
def withdraw_call(act: Act, roll_id: str) -> None:
    with at_the_table(act) as scene:
        row = open_roll(scene, roll_id, Stage.CALLED)
        roller = scene.find(row.who)
        scene.log(CALL_WITHDRAWN(name=scene.name(roller)), roller)
        act.delete(row)
        tell_groups(scene, [row])


@action(Who.REFEREE)
def reveal_group(act: Act, group_id: str) -> None:
    """Players learn how it went. A hidden NPC stays unnamed, and any NPC keeps its numbers."""
    with at_the_table(act) as scene:
        rows = [row for row in rolls_in_groups(act.campaign.id, [group_id]) if row.secret]
        if not rows:
            raise Refusal(Message("Nothing of that test is secret any more."))
        with act.batch():
            for row in rows:
                row.secret = False
                act.save(row)
        tell_groups(scene, rows)


@action(Who.REFEREE)
def break_tie(act: Act, group_id: str, first_wins: bool) -> None:
    """Give every tie of an opposed test to one side."""
    with at_the_table(act) as scene:
        rows = rolls_in_groups(act.campaign.id, [group_id])
        group = group_of(scene, rows, public=False)
        if group is None or not group.tied:
            raise Refusal(SETTLED)
        in_public = group_of(scene, rows, public=True)
        is_seen = in_public is not None and bool(in_public.tied)
        with act.batch():
            for row in rows:
                row.first_wins_ties = first_wins
                act.save(row)
        tell_groups(scene, (row for row in rows if is_seen or row.secret))
