"""What Obsidian adds to Markdown: comments, links, embeds, tags and callouts."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple
from urllib.parse import unquote

# Each pattern begins with this choice, so that nothing inside code is taken for markup.
CODE = r"""(?P<code>
    ^[ ]{0,3}(?P<fence>`{3,}+(?![^\n]*`)|~{3,}+)(?s:.*?)(?:^[ ]{0,3}(?P=fence)[`~]*+[ ]*$|\Z)
    | (?<![`\\])(?P<ticks>`{1,2}+)(?!`)[^\n]{1,500}?(?<!`)(?P=ticks)(?!`)
)"""


def _outside_code(pattern: str) -> re.Pattern[str]:
    return re.compile(f"{CODE} | {pattern}", re.MULTILINE | re.VERBOSE)


ONLY_CODE = re.compile(CODE, re.MULTILINE | re.VERBOSE)
# One that is never closed runs to the end of the note. HTML's are just as unseen in Obsidian.
COMMENT = _outside_code(r"%%(?P<said>(?s:.*?))(?:%%|\Z) | <!--(?P<html>(?s:.*?))(?:-->|\Z)")
LINK = _outside_code(
    r"""(?<!\\)(?P<embed>!?)(?:
        \[\[(?P<inside>[^\[\]\n]{1,600})\]\]
        | \[(?P<shown>[^\[\]\n]{0,300})\]\(
            (?:<(?P<quoted>[^<>\n]{1,1500})>|(?P<address>(?:[^\s()]|\([^\s()]{0,80}\)){1,1500}+))
            (?:[ ]"[^"\n]{0,300}")?\)
    )"""
)
TAG = _outside_code(r"\[\[[^\[\]\n]*\]\] | (?<!\S)\#(?P<tag>(?=[\d/-]*+[^\W\d])[\w/-]+)")
DECORATION = _outside_code(
    r"""^(?P<quote>(?:>[ ]?)++)\[!(?P<callout>[^\[\]\n]+)\][+-]?[ ]*(?P<title>.*)
    | (?<!=)==(?P<highlight>[^\s=][^\n=]{0,500})(?<!\s)==
    | (?P<br><br[ ]?/?>)
    | (?<!\S)\^[A-Za-z0-9-]{4,}$"""
)
ELSEWHERE = re.compile(r"[a-z][a-z0-9+.-]*:", re.IGNORECASE)
SIZE = re.compile(r"\d+(x\d+)?")


class Link(NamedTuple):
    """`![[target#heading|shown]]`, or its like in plain Markdown."""

    target: str
    heading: str = ""
    shown: str = ""
    embed: bool = False
    relative: bool = False  # as plain Markdown's are

    @property
    def name(self) -> str:
        return self.target.rpartition("/")[2].removesuffix(".md")

    @property
    def words(self) -> str:
        """What a reader of the note sees."""
        return self.shown or " > ".join(filter(None, [self.name, self.heading]))


def without_comments(text: str) -> tuple[str, list[str]]:
    comments = []

    def take(found: re.Match[str]) -> str:
        if found["code"]:
            return found[0]
        comments.append((found["said"] or found["html"] or "").strip())
        return "\0"

    marked = COMMENT.sub(take, text)
    # One on a line of its own takes that line along, and leaves a paragraph's end where it was.
    marked = re.sub(r"(?<=\n\n)(?:\0[ \0]*\n\n?)+|(?m:^)\0[ \0]*\n?", "", marked)
    return re.sub(r" ?\0(?=[\s.,;:!?]|\Z)|\0", "", marked).strip(), [c for c in comments if c]


def tags_in(text: str) -> Iterator[str]:
    return (found["tag"] for found in TAG.finditer(text) if found["tag"])


def undecorated(text: str) -> str:
    """A callout's title and a highlight become bold, and a block's id goes.

    Obsidian writes `<br>` for a new line in a table's cell, which has only one here.
    """

    def plain(found: re.Match[str]) -> str:
        if found["br"]:
            return " "
        if found["callout"]:
            title = found["title"].strip(" *") or found["callout"].capitalize()
            return f"{found['quote']}**{title}**"
        return f"**{found['highlight']}**" if found["highlight"] else found["code"] or ""

    return DECORATION.sub(plain, text)


def with_links(text: str, write: Callable[[Link], str]) -> str:
    """The text, with each link within the vault as `write` gives it."""

    def rewritten(found: re.Match[str]) -> str:
        if found["code"]:
            return found[0]
        if found["inside"]:
            place, *words = re.split(r"\\?\|", found["inside"])  # in a table, the bar is escaped
        elif ELSEWHERE.match(address := found["quoted"] or found["address"]):
            return f"[{found['shown']}]({address})" if found["shown"] else address
        else:
            place, words = unquote(address), re.split(r"\\?\|", found["shown"])
        if embed := bool(found["embed"]):
            words = [each for each in words if not SIZE.fullmatch(each.strip())]
        target, _, heading = place.partition("#")
        heading = "" if heading.startswith("^") else heading
        shown = " ".join(words).strip()
        return write(Link(target.strip(), heading.strip(), shown, embed, not found["inside"]))

    return LINK.sub(rewritten, text)


def closed(text: str) -> str:
    """The text with its last block of code closed, so that no comment is read as code."""
    *_, last = None, *ONLY_CODE.finditer(f"{text}\n.")
    return f"{text}\n{last['fence']}" if last and last.end() > len(text) + 1 else text


def escaped(text: str) -> str:
    """What a person wrote, so that none of it is read back as a comment."""
    return re.sub(r"%(?=%)|(?<=%)%|(?<=<)!(?=--)", r"\\\g<0>", text)
