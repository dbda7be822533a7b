"""What a change to the library or the house rules would do to each character."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from campaigns.library.selectors.third_person import about_another
from campaigns.models import Campaign, Member
from characters.describing import build_changes
from characters.models import Character
from characters.selectors import sheets_of
from rules.holdings import Holding, Problem
from rules.library import Entry
from rules.messages import Message, Text, sentences
from rules.sheets import Pick
from rules.system import AnySheet


@dataclass
class Impact:
    character: Character
    before: AnySheet
    after: AnySheet

    @cached_property
    def changes(self) -> list[Text]:
        """The values that move, and whatever else is gained or lost."""
        had, has = self.before.outlook, self.after.outlook
        outlook = [Message("before: {what}", what=each) for each in had if each not in has]
        outlook += [Message("now: {what}", what=each) for each in has if each not in had]
        waits = [
            Message("{name} stops working until the referee confirms it", name=held.title)
            for held in self.suspended
        ]
        waits += [
            Message("{name} no longer waits for the referee", name=held.title)
            for held in _newly_waiting(self.after, self.before)
        ]
        return [each for each in (*waits, build_changes(self.before, self.after), *outlook) if each]

    @cached_property
    def suspended(self) -> list[Holding]:
        """The picks that worked, and now wait on a story condition."""
        return _newly_waiting(self.before, self.after)

    @cached_property
    def problems(self) -> list[Problem]:
        return self.after.problems_since(self.before)

    @property
    def warnings(self) -> list[Text]:
        return [about_another(each.message) for each in self.problems]

    @property
    def reliefs(self) -> list[Text]:
        return [about_another(each.message) for each in self.mended]

    @cached_property
    def mended(self) -> list[Problem]:
        left = {problem.key for problem in self.after.broken_rules}
        return [problem for problem in self.before.problems if problem.key not in left]

    @property
    def matters(self) -> bool:
        return bool(self.changes or self.problems or self.mended)

    @property
    def troubled_picks(self) -> list[Pick]:
        """The picks that a refund would take off the sheet."""
        troubled = {each.pick for each in self.problems} | {h.identity for h in self.suspended}
        return [pick for pick in self.after.build.picks if pick.identity in troubled]

    @cached_property
    def refund(self) -> "Impact":
        """What refunding the troubled picks would do, once this change is made."""
        return impact_of_refund(self.character, self.after, self.troubled_picks)

    @cached_property
    def in_words(self) -> Text:
        lines = [*self.changes, *self.warnings]
        return sentences(lines) if lines else ""


def _newly_waiting(before: AnySheet, after: AnySheet) -> list[Holding]:
    worked = {held.identity for held in before.holdings if not held.waiting}
    return [held for held in after.holdings if held.waiting and held.identity in worked]


def problems_with(pick: Pick, problems: Iterable[Problem]) -> list[Problem]:
    return [each for each in problems if each.pick == pick.identity]


def impact_on(character: Character, **inputs: Any) -> Impact:
    sheet = character.sheet
    return Impact(character, sheet, character.campaign.system.revise(sheet, **inputs))


def impact_of_refund(
    character: Character, sheet: AnySheet, picks: Collection[Pick | Holding]
) -> Impact:
    refunded = {pick.identity for pick in picks}
    kept = tuple(pick for pick in sheet.build.picks if pick.identity not in refunded)
    after = character.campaign.system.revise(sheet, build=sheet.build.replace(picks=kept))
    return Impact(character, sheet, after)


def reaches_everyone(entry: Entry) -> bool:
    """Whether it works on sheets that never took it."""
    return any(getattr(entry, field, None) for field in ("everyone", "automatic"))


def impact_of_entries(characters: Iterable[Character], entries: Sequence[Entry]) -> list[Impact]:
    """How saving these entries would change everyone who holds one of these, and anyone else whom
    they reach through what is held.
    """
    keys, found = {entry.key for entry in entries}, []
    edited, for_all = None, any(map(reaches_everyone, entries))
    for character in characters:
        held, library = character.sheet.uses(), character.sheet.library.whole
        if for_all or any(each.key in keys for each in library.with_dependencies(held)):
            edited = edited or library.including(*entries)
            impact = impact_on(character, library=edited if character.is_draft else edited.in_force)
            if impact.matters or (keys & held and not for_all):
                found.append(impact)
    return found


def impact_of_adding(member: Member, entries: Sequence[Entry]) -> list[Impact]:
    """Nobody holds a new entry, unless everyone does."""
    if member.is_referee and any(map(reaches_everyone, entries)):
        return impact_of_entries(sheets_of(member.campaign), entries)
    return []


def impact_of_house_rules(campaign: Campaign, house_rules: Any) -> list[Impact]:
    if house_rules == campaign.house_rules:
        return []
    impacts = (impact_on(each, house_rules=house_rules) for each in sheets_of(campaign))
    return [impact for impact in impacts if impact.matters]
