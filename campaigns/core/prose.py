"""Showing what people write: light Markdown that keeps every typed letter and digit.

Standard Markdown renumbers lists and swallows whatever looks like a link definition, an entity or
a surplus table cell. Most people have never heard of it, so those parts are off or replaced here.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from django.utils.translation import gettext_lazy as _
from markdown_it import MarkdownIt, rules_block
from markdown_it.renderer import RendererHTML
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markupsafe import Markup, escape

from campaigns.core.wording import render_message
from rules.messages import Text

FORMATTING_HELP = _("Takes **bold**, *italics*, # headings, - lists, | tables | and web addresses.")
PLAIN_HELP = _("Plain text, shown as typed.")

MAX_DEPTH = 12  # markdown-it drops whatever is nested 20 deep
# Without "https://", only these endings make a link: "fled.No one saw" is a missing space.
DOMAINS = ["app", "br", "com", "dev", "edu", "gg", "gov", "info", "io", "net", "org", "pt", "uk"]
# Word processors' line breaks, and the bullets of their symbol fonts.
PASTED = str.maketrans(
    dict.fromkeys("\v\f\x85\u2028\u2029", "\n") | dict.fromkeys("\uf0a7\uf0b7", "•")
)
SIGN_IN_WORD = re.compile(r"(?<=[^\W_]|[)\]%])(\*+|~+|`+)(?=[^\W_]|[(\[])")
NAMED_LINK = re.compile(r"\[([^\[\]\n]+)\]\(((?:https?://|mailto:)(?:[^\s()]|\([^\s()]*\))+)\)")
CELL_BORDER = re.compile(r"(?<!\\)\|")


def markdown(text: Text) -> Markup:
    return _render(render_message(text))


@lru_cache(maxsize=512)
def _render(text: str) -> Markup:
    return Markup(PARSER.render(text.translate(PASTED)))


def _parse_sign_in_word(state: StateInline, silent: bool) -> bool:
    """The stars of "Body*2 + Ego*3" are multiplication, not italics."""
    match = SIGN_IN_WORD.match(state.src, state.pos, state.posMax)
    if match is None:
        return False
    if not silent:
        state.pending += match[0]
    state.pos = match.end()
    return True


def _parse_named_link(state: StateInline, silent: bool) -> bool:
    """`[map](https://…)` keeps its address in view, which paper needs too."""
    match = NAMED_LINK.match(state.src, state.pos, state.posMax)
    if match is None:
        return False
    if not silent:
        name, address = match.groups()
        state.push("link_open", "a", 1).attrSet("href", state.md.normalizeLink(address))
        state.push("text", "", 0).content = f"{name} ({address})"
        state.push("link_close", "a", -1)
    state.pos = match.end()
    return True


def _parse_too_deep(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    return state.level >= MAX_DEPTH and rules_block.paragraph(state, start, end, silent)


def _parse_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A table ends at the first line that does not fit its columns, which stays as typed."""
    if not rules_block.table(state, start, end, True):
        return False
    columns, last = _count_cells(state, start), start + 2
    while last < end and columns / 2 < _count_cells(state, last) <= columns:
        last += 1
    return rules_block.table(state, start, last, silent)


def _count_cells(state: StateBlock, line: int) -> int:
    cells = CELL_BORDER.split(state.getLines(line, line + 1, 0, False).strip())
    return len(cells) - (not cells[0]) - (not cells[-1])


class Renderer(RendererHTML):
    """markdown-it calls the method that has a token's type as its name."""

    def list_item_open(self, tokens: Sequence[Token], index: int, *_: Any) -> str:
        """An item keeps its own number or sign: "1999." is a year, and "- 5" a penalty."""
        item = tokens[index]
        marker = item.info + item.markup.replace("*", "•")
        return f'<li><span class="marker">{escape(marker)}</span> <div>'

    def list_item_close(self, *_: Any) -> str:
        return "</div></li>\n"

    def fence(self, tokens: Sequence[Token], index: int, *_: Any) -> str:
        block = tokens[index]
        text = f"{block.info}\n{block.content}".strip("\n")
        return f"<pre><code>{escape(text)}</code></pre>\n"

    def table_open(self, *_: Any) -> str:
        return '<div class="prose-table" tabindex="0"><table>\n'

    def table_close(self, *_: Any) -> str:
        return "</table></div>\n"

    def th_open(self, tokens: Sequence[Token], index: int, *_: Any) -> str:
        """Alignment becomes a class, since the content security policy refuses inline styles."""
        cell = tokens[index]
        side = str(cell.attrGet("style") or "").removeprefix("text-align:")
        return f'<{cell.tag} class="to-{side}">' if side else f"<{cell.tag}>"

    td_open = th_open


class Parser(MarkdownIt):
    def __init__(self) -> None:
        options = {"html": False, "breaks": True, "linkify": True}
        super().__init__("commonmark", options, renderer_cls=Renderer)
        self.enable(["linkify", "strikethrough", "table"])
        self.disable(["autolink", "code", "entity", "image", "lheading", "link", "reference"])
        self.block.ruler.at("table", _parse_table, {"alt": ["paragraph"]})
        self.block.ruler.before("table", "too_deep", _parse_too_deep)
        self.inline.ruler.before("backticks", "sign_in_word", _parse_sign_in_word)
        self.inline.ruler.before("backticks", "named_link", _parse_named_link)
        assert self.linkify is not None
        self.linkify.tlds(DOMAINS)

    def normalizeLinkText(self, link: str) -> str:
        """An address reads as it was typed, with nothing decoded."""
        return link


PARSER = Parser()
