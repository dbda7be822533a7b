"""Learning a spell after creation. It takes no Extension slot."""

from rules.fenaria.build import Build
from rules.fenaria.entries import Spell
from rules.fenaria.sheet import Sheet, evaluate
from rules.messages import Message, Refusal
from rules.sheets import MAX_PICKS, Pick, refuse_any


def learn(sheet: Sheet, key: str) -> Build:
    if key not in (spell.key for spell in sheet.library.offered(Spell)):
        raise Refusal(Message("That spell is no longer in the library."))
    if len(sheet.build.picks) >= MAX_PICKS:
        raise Refusal(Message("A character can pick at most {n} things.", n=MAX_PICKS))
    build = sheet.build.replace(picks=(*sheet.build.picks, Pick(entry=key)))
    return _checked(sheet, build)


def forget(sheet: Sheet, key: str) -> Build:
    if key not in (held.entry.key for held in sheet.spells):
        raise Refusal(Message("This character has not learned that spell."))
    picks = tuple(pick for pick in sheet.build.picks if pick.entry != key)
    return _checked(sheet, sheet.build.replace(picks=picks))


def _checked(sheet: Sheet, build: Build) -> Build:
    after = evaluate(build, sheet.state, sheet.xp, sheet.library, sheet.house_rules)
    refuse_any(after.problems_since(sheet))
    return build
