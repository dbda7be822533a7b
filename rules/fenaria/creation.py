"""From a draft to a character: what may be picked, finishing, and a build at random."""

from collections.abc import Hashable
from dataclasses import dataclass
from random import Random

from rules.fenaria.build import Attributes, Build
from rules.fenaria.entries import Extension, Species, Spell, Temperament
from rules.fenaria.sheet import Sheet, evaluate
from rules.fenaria.state import State
from rules.fenaria.values import ATTRIBUTES
from rules.holdings import Holding
from rules.messages import Message, Plural, Refusal, Text
from rules.sheets import Pick, refuse_any
from rules.terms import as_stored


@dataclass(frozen=True, slots=True)
class Offer:
    """An Extension or a spell as one character sees it in a list."""

    entry: Extension | Spell
    picked: list[Holding]
    gift: Holding | None
    reasons: list[Text]  # why it cannot be had; none if it can
    waits: bool
    waived: bool

    @property
    def version(self) -> Hashable:
        subjects, gift = tuple(e.subject for e in self.picked), self.gift and self.gift.free_because
        return self.entry.key, subjects, gift, self.waits, self.waived, *self.reasons


def offer(sheet: Sheet, entry: Extension | Spell) -> Offer:
    picks = sheet.picks
    picked = [held for held in picks.picked if held.entry is entry]
    once = isinstance(entry, Spell) or entry.subjects == "none"
    gifts = (held for held in (*picks.free, *picks.common) if held.entry is entry and once)
    gift = next(gifts, None)
    first = not sheet.extensions or sheet.extensions[0].entry is entry
    subject = picked[-1].subject if picked else None
    shortfalls = [] if gift else picks.shortfalls(entry, sheet.scores, subject, first=first)
    reasons: list[Text] = [short.reason for short in shortfalls]
    if (
        isinstance(entry, Spell)
        and not (picked or gift)
        and (left := sheet.spells_left) is not None
    ):
        reasons += [sheet.no_room_for_spells] if left < 1 else []
    return Offer(entry, picked, gift, reasons, picks.waits(entry), entry.key in picks.waived)


def finish(sheet: Sheet) -> tuple[Build, State]:
    refuse_any(sheet.problems)
    if (left := sheet.points_at(1) - sheet.build.attributes.total) > 0:
        raise Refusal(Plural("Spend your last point", "Spend your last {n} points", left))
    belongings = sheet.state.belongings
    paid = belongings.replace(money=belongings.money + sheet.starting_money)
    return sheet.build.replace(level_taken=sheet.level), sheet.state.replace(belongings=paid)


def surprise(sheet: Sheet, random: Random) -> Build:
    """A temperament belongs to the story, so one that is there already stays."""

    def tried(build: Build) -> Sheet:
        return evaluate(build, State(), sheet.xp, sheet.library, sheet.house_rules)

    library = sheet.library
    blank = sheet.build.replace(attributes=Build().attributes, picks=(), waived={})
    if not (blank.temperaments or blank.own_temperament):
        offered = [entry.key for entry in library.offered(Temperament)]
        blank = blank.replace(temperaments=random.sample(offered, min(2, len(offered))))
    everyone = library.offered(Species)
    for species in random.sample(everyone, len(everyone)):
        scores = tried(blank.replace(species=species.key)).scores
        bought = {key: max(1, 2 - scores[key]) for key in ATTRIBUTES}
        for key in random.choices(
            ATTRIBUTES, k=sheet.points_at(sheet.level) - sum(bought.values())
        ):
            bought[key] += 1
        current = tried(blank.replace(species=species.key, attributes=Attributes(**bought)))
        if current.problems:
            continue
        extensions = [each for each in library.offered(Extension) if not each.everyone]
        for entry in random.sample(extensions, len(extensions)):
            if current.picks_left < 1:
                break
            subject = random.choice(entry.subject_list or [""]) if entry.subjects != "none" else ""
            picks = (*current.build.picks, Pick(entry=entry.key, subject=as_stored(subject)))
            richer = tried(current.build.replace(picks=picks))
            if not richer.problems and not current.picks.waits(entry):
                current = richer
        return current.build
    raise Refusal(Message("No species in the library can be built with these points"))
