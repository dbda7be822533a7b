"""A waiver excuses one rule, and is stored under that problem's key.

The key is "rule|code", or the code alone where a code has one rule. Stored builds and files may
also hold a broad waiver: a bare code, which excuses all of that code's rules up to a total size.
"""

import re
from collections.abc import Mapping

from rules.holdings import waiver_key
from rules.library import Library
from rules.messages import Message, Text
from rules.picks import UNQUALIFIED, never_for
from rules.requirements import AtLeast, Confirmed, FirstPick, Has, with_subject
from rules.sheets import B, BaseSheet, H, S

KEY = re.compile(r"(?:([a-z_]+=[^|]*)\|)?(.*)", re.DOTALL)
ENTRY_IN_RULE = re.compile(r"(?:(?<=^has=)|(?<=^never=))[^:]*")

SHARED_RULES = {
    "twice": Message("Held twice"),
    "missing": Message("Uses an entry that the library lacks"),
    "unapproved": Message("Not approved"),
    UNQUALIFIED: Message("Dependencies"),
}


def _split(key: str) -> tuple[str, str, str, str]:
    """A key's rule, and its code's three parts: "what", "what:about" or "what:about:subject"."""
    match = KEY.fullmatch(key)
    assert match is not None
    what, about, subject = (*match[2].split(":", 2), "", "")[:3]
    return match[1] or "", what, about, subject


def narrowed(sheet: BaseSheet[B, S, H]) -> dict[str, int]:
    """The sheet's waivers, with each broad one replaced by those that it stands for today."""
    waivers: dict[str, int] = {}
    for key, size in sheet.build.waived.items():
        rule, what, about, _ = _split(key)
        broken = [each for each in sheet.broken_rules if each.code == key]
        if broken and broken[0].rule:
            waivers |= {each.key: each.size for each in broken if each in sheet.waived}
        elif what == UNQUALIFIED and not rule:
            needs = sheet.library[about].requirements if about in sheet.library else ()
            rules = (need.rule for need in needs if not isinstance(need, Confirmed))
            waivers |= {waiver_key(key, each): size for each in rules}
        else:
            waivers[key] = size
    return waivers


def dormant(sheet: BaseSheet[B, S, H], rule_names: Mapping[str, Message]) -> list[tuple[str, Text]]:
    """The key and wording of each waiver that excuses nothing at present."""
    in_use = {problem.key for problem in sheet.waived}
    names = {**SHARED_RULES, **rule_names}
    return [
        (key, _describe(key, sheet.library, names)) for key in narrowed(sheet) if key not in in_use
    ]


def _describe(key: str, library: Library, rule_names: Mapping[str, Message]) -> Text:
    rule, what, about, subject = _split(key)
    reason: Text = _describe_rule(rule, library) or rule_names.get(what) or what
    if not about:
        return reason
    name = library.labels.get(about) or with_subject(library.name(about), subject)
    return Message("{name}: {reason}", name=name, reason=reason)


def _describe_rule(rule: str, library: Library) -> Message | None:
    """Keys come from files too, so this trusts nothing in them."""
    kind, _, details = rule.partition("=")
    named, _, more = details.partition(":")
    match kind:
        case "at_least" if named in library.labels and more.isdecimal():
            return AtLeast.model_construct(value=named, amount=int(more)).describe(library)
        case "has":
            need = Has.model_construct(entry=named, subject=more, same_subject=more == "=")
            return need.describe(library)
        case "first_pick":
            return FirstPick().describe(library)
        case "never":
            return never_for(library.name(named))
    return None


def rekeyed_waivers(waivers: Mapping[str, int], keys: Mapping[str, str]) -> dict[str, int]:
    """The waivers, for a library where their entries have other keys."""

    def rekeyed(key: str) -> str:
        rule = _split(key)[0]
        what, *about = key.removeprefix(f"{rule}|").split(":", 2)
        code = ":".join([what, *(keys.get(each, each) for each in about[:1]), *about[1:]])
        return waiver_key(code, ENTRY_IN_RULE.sub(lambda m: keys.get(m[0], m[0]), rule))

    return {rekeyed(key): size for key, size in waivers.items()}
