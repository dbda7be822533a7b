"""Trying an unsaved entry on a character, against an NPC. Nothing is stored."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from random import Random
from typing import Any, NamedTuple

from campaigns.games import GAMES
from campaigns.library.cache import library_of
from campaigns.library.selectors.entries import may_read
from campaigns.library.selectors.proposals import proposals_among
from campaigns.library.selectors.third_person import about_another
from campaigns.models import Member
from campaigns.table.selectors import beasts_of
from characters.describing import value_changes
from characters.selectors import sheets_of
from rules.amounts import DEALT, MARGIN, Amount, Name, dice_in, names_in, work_out
from rules.bearers import Bearer
from rules.effects import SIDES, ChangeDamage
from rules.library import Entry, Library
from rules.messages import Message, Text
from rules.npcs import BaseNpc
from rules.system import AnySheet
from rules.table.happenings import Happening
from rules.table.trials import COMPANION, SUPPOSED, TARGET, Trial, try_out, with_entry
from rules.terms import spoken

SAMPLE = "sample"  # stands for a character or an NPC, so that there is always one


class Subject(NamedTuple):
    title: Text
    sheet: AnySheet


class Opponent(NamedTuple):
    title: Text
    npc: BaseNpc


def subjects_for(member: Member) -> dict[str, Subject]:
    """The member's own first. Nobody else's draft is theirs to read."""
    campaign = member.campaign
    characters = [
        each
        for each in sheets_of(campaign)
        if each.is_active or (each.is_draft and each.player_id == member.id)
    ]
    characters.sort(key=lambda each: each.player_id != member.id)
    if characters:
        return {each.id: Subject(each.title, each.sheet) for each in characters}
    return {SAMPLE: Subject(Message("A new character"), _all_rounder(campaign.system_key))}


@cache
def _all_rounder(system_key: str) -> AnySheet:
    """Of a few characters made at random, the one whose highest score is lowest."""
    system = GAMES[system_key].system
    blank = system.evaluate(
        system.build(), system.state(), 0, system.sample_library, system.house_rules()
    )
    sheets: list[AnySheet] = [
        system.revise(blank, build=system.surprise(blank, Random(seed))) for seed in range(12)
    ]
    return min(sheets, key=lambda sheet: max(sheet[key] for key in system.options["scores"]))


def opponents_for(member: Member) -> dict[str, Opponent]:
    """The bestiary's numbers are the referee's secret."""
    campaign = member.campaign
    beasts = beasts_of(campaign) if member.is_referee and campaign.game.table.bestiary else []
    stand_in = campaign.system.stand_in
    return {
        SAMPLE: Opponent(Message(stand_in.name), stand_in),
        **{beast.id: Opponent(beast.npc.name, beast.npc) for beast in beasts},
    }


@dataclass
class Bench:
    """The campaign as it would be with these entries in force, for trying the first of them."""

    member: Member
    entries: Sequence[Entry]
    subject: Subject
    opponent: Opponent

    @cached_property
    def library(self) -> Library:
        library = library_of(self.member.campaign).including(*self.entries)
        named = {key for entry in self.entries for key in entry.mentions()}
        linked = (each for each in proposals_among(named, library) if may_read(self.member, each))
        working = (each.replace(status="active", hidden=False) for each in (*linked, *self.entries))
        return library.including(*working).in_force

    @cached_property
    def sheet(self) -> AnySheet:
        campaign = self.member.campaign
        sheet: AnySheet = campaign.system.revise(
            self.subject.sheet, library=self.library, house_rules=campaign.house_rules
        )
        return sheet

    @cached_property
    def foe(self) -> Bearer:
        unhurt = self.member.campaign.system.table.unhurt
        return self.opponent.npc.bearer(unhurt, self.library, self.sheet.house_rules)

    def trials(self, seed: int) -> list[Trial]:
        """The same seed throws the same dice, so that an edit shows its own effect."""
        random = Random(seed)

        def throw(number: int, sides: int) -> list[int]:
            return [random.randint(1, sides) for _ in range(number)]

        system = self.member.campaign.system
        tried = try_out(system, self.sheet, self.entries[0].key, self.opponent.npc, throw)
        return [each._replace(refusal=about_another(each.refusal)) for each in tried]

    @property
    def changes(self) -> list[Text]:
        """What holding the entry does to the character's numbers."""
        campaign, entry = self.member.campaign, self.library[self.entries[0].key]
        inert = self.library.whole.including(entry.without_effect).in_force
        before = campaign.system.revise(self.sheet, library=inert)
        after = with_entry(campaign.system, self.sheet, entry)
        return [*value_changes(before, after), *_damage_changes(entry, before, after)]

    def odds(self, trial: Trial) -> list[Text]:
        chances = trial.preview.chances.values() if trial.preview else ()
        return list(dict.fromkeys(text for each in chances if (text := each.describe())))

    def lines(self, trial: Trial) -> list[tuple[Text, Text]]:
        """What happened, each with its working."""
        referee = self.member.is_referee
        return [
            (self._sentence(each), each.detail(None if referee else lambda _: True))
            for each in trial.happened
            if referee or not each.secret
        ]

    def _sentence(self, happening: Happening) -> Text:
        names = {TARGET: self.opponent.title, COMPANION: self.entries[0].title}
        who, other = (names.get(id, self.subject.title) for id in (happening.who, happening.other))
        return happening.sentence(who, other)

    def example(self, amount: Amount | None, *, theirs: bool, exact: bool) -> Text:
        """What an amount comes to, with middling dice. A plain number needs no example."""
        if amount is None or not (names_in(amount) or dice_in(amount)):
            return ""
        own = self.foe if theirs else self.sheet.bearer

        def read(name: Name) -> int | None:
            if name.key in (MARGIN, DEALT):
                return SUPPOSED
            return (self.foe if name.whose == "target" else own).read(name)

        worked = work_out(amount, read, _middling, exact=exact)
        parts: dict[str, Any] = {
            "sum": worked.working(
                self.library.revealed if self.member.is_referee else self.library
            ),
            "total": worked.total if worked.exactly == worked.total else str(worked.exactly),
        }
        keys = {name.key for name in names_in(amount)}
        if keys & {MARGIN, DEALT}:
            if amount == str(Name(MARGIN)):
                return Message("The margin is by how much the roll succeeds.")
            return Message("With a margin or damage of {n}: {sum} = {total}", n=SUPPOSED, **parts)
        if not keys:
            return Message("For example: {sum} = {total}", **parts)
        name = self.opponent.title if theirs else self.subject.title
        return Message("{name}: {sum} = {total}", name=name, **parts)


def _damage_changes(entry: Entry, *sheets: AnySheet) -> Iterator[Text]:
    for side, kind in dict.fromkeys((e.side, e.kind) for e in entry.effects_of(ChangeDamage)):
        damage_of = Bearer.damage_taken if side == "taken" else Bearer.damage_dealt
        old, new = (damage_of(sheet.bearer, SUPPOSED, kind, hit=True).total for sheet in sheets)
        what = Message("{damage} ({kind})", damage=SIDES[side], kind=spoken(kind))
        if old != new:
            yield Message(
                "{value} {old} → {new}", value=what if kind else SIDES[side], old=old, new=new
            )


def _middling(number: int, sides: int) -> list[int]:
    return [(sides + 1 + n % 2) // 2 for n in range(number)]
