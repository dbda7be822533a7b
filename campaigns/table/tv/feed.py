"""What has been said and done, the last roll among it, in the few words that fit a TV."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from campaigns.core.faces import Face
from campaigns.journal.opaque_ids import opaque
from campaigns.table.groups import Group, groups_of
from campaigns.table.results import TONES, VERDICTS, Die, Entry, entries_of
from campaigns.table.scene import AnyScene
from campaigns.table.selectors import LOG_LINES, table_log
from campaigns.table.talk.models import Kind
from campaigns.table.talk.selectors import Said, as_said, latest_messages
from campaigns.world.mentions.reading import Reader
from rules.messages import Message, Text, from_json

MOST_ROLLS = 4  # of one move, as when a spell has several targets
MOST_LINES = 8
LONGEST_SPEECH = 300

DICE, FLAG = Face("rolling-dices", shape="thing"), Face("flying-flag", shape="thing")


class Moment(NamedTuple):
    move: str  # the same for all that one action did
    at: datetime
    face: Face
    title: Text
    words: str = ""  # that were spoken or drawn
    dice: Sequence[Die] = ()
    verdict: Text = ""
    tone: str = ""
    total: str = ""  # of free dice, whose title does not say it
    detail: Text = ""
    group: str = ""  # whose results it gives

    @property
    def is_roll(self) -> bool:
        """An NPC's counts too, though it comes without its dice."""
        return bool(self.dice or self.verdict or self.group)


class Feed(NamedTuple):
    rolls: list[Moment]  # of the latest move that rolled, in the order in which they fell
    group: Group | None  # in their place, if that move finished a group's test
    lines: list[Moment]  # the rest, newest first


def feed_of(scene: AnyScene) -> Feed:
    tonight = (each for each in (*_events(scene), *_talk(scene)) if each.at > scene.member.joined)
    moments = sorted(tonight, key=lambda each: each.at, reverse=True)
    last = next((each.move for each in moments if each.is_roll), None)
    rolls = [each for each in moments if each.move == last and each.is_roll]
    groups = groups_of(scene, [each.group for each in rolls if each.group])
    lines = [each for each in moments if each not in rolls][:MOST_LINES]
    return Feed(rolls[::-1][:MOST_ROLLS], next(iter(groups), None), lines)


def _events(scene: AnyScene) -> Iterator[Moment]:
    for entry in entries_of(table_log(scene.member), scene.characters):
        if entry.weight != "slight" and not entry.line.undone:
            yield _event(entry)


def _event(entry: Entry) -> Moment:
    line = entry.line
    outcome, group = str(line.data.get("outcome")), line.data.get("group")
    verdict = from_json(line.data.get("verdict")) or VERDICTS.get(outcome, "")
    has_number = entry.number is not None and bool(entry.dice or verdict)
    return Moment(
        move=opaque(line.action),
        at=line.at,
        face=entry.face or (DICE if line.kind.startswith("roll") else FLAG),
        title=line.message,
        dice=entry.dice,
        verdict=str(entry.number) if has_number else verdict,
        tone=entry.tone if has_number else TONES.get(outcome, ""),
        detail=line.detail,
        group=group if isinstance(group, str) and group.isalnum() else "",
    )


def _talk(scene: AnyScene) -> Iterator[Moment]:
    messages = [each for each in latest_messages(scene.member, LOG_LINES) if not each.withdrawn]
    reader = Reader(scene.member, (each.text for each in messages))
    for said in as_said(scene.member, messages, scene.characters):
        message = said.message
        text = message.text if message.kind == Kind.DRAW else reader.plain(message.text)
        yield _said(said, text[:LONGEST_SPEECH] + "…" * (len(text) > LONGEST_SPEECH))


def _said(said: Said, text: str) -> Moment:
    message = said.message
    moment = Moment(message.id, message.at, said.face, said.name, text)
    if message.kind == Kind.ROLL:
        title = Message("{name} rolls {amount}", name=said.name, amount=said.what)
        total = str(message.total)
        rolled = moment._replace(title=title, words="", dice=said.dice, detail=text)
        return rolled._replace(verdict=total, total=total)
    if message.kind == Kind.DRAW:
        return moment._replace(title=said.what or Message("{name} draws", name=said.name))
    return moment
