"""What a change to the library or the house rules would do to each character."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from campaigns.library.cache import library_of
from campaigns.models import Campaign
from characters.describing import build_changes
from characters.models import Character
from characters.selectors import sheets_of
from rules.library import Entry
from rules.messages import Message, Text, sentences
from rules.sheets import Pick, Problem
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
        return [each for each in (build_changes(self.before, self.after), *outlook) if each]

    @cached_property
    def problems(self) -> list[Problem]:
        return self.after.problems_since(self.before)

    @cached_property
    def mended(self) -> list[Problem]:
        left = {problem.code for problem in (*self.after.problems, *self.after.waived)}
        return [problem for problem in self.before.problems if problem.code not in left]

    @property
    def matters(self) -> bool:
        return bool(self.changes or self.problems or self.mended)

    @property
    def troubled_picks(self) -> list[Pick]:
        return [pick for pick in self.after.build.picks if problems_with(pick, self.problems)]

    @cached_property
    def in_words(self) -> Text:
        lines = [*self.changes, *(problem.message for problem in self.problems)]
        return sentences(lines) if lines else ""


def problems_with(pick: Pick, problems: Iterable[Problem]) -> list[Problem]:
    return [each for each in problems if each.pick == pick.identity]


def impact_on(character: Character, **inputs: Any) -> Impact:
    sheet = character.sheet
    return Impact(character, sheet, character.campaign.system.revise(sheet, **inputs))


def impact_of_entry(campaign: Campaign, entry: Entry, *alongside: Entry) -> list[Impact]:
    """Everyone who holds the entry, and anyone else whom it reaches through what they hold."""
    library = library_of(campaign)
    edited = library.including(entry, *alongside)
    found = []
    for character in sheets_of(campaign):
        held = character.sheet.uses()
        if any(each.key == entry.key for each in library.with_dependencies(held)):
            impact = impact_on(character, library=edited)
            if entry.key in held or impact.matters:
                found.append(impact)
    return found


def impact_of_house_rules(campaign: Campaign, house_rules: Any) -> list[Impact]:
    if house_rules == campaign.house_rules:
        return []
    impacts = (impact_on(each, house_rules=house_rules) for each in sheets_of(campaign))
    return [impact for impact in impacts if impact.matters]
