"""Showing what people wrote, with its light formatting."""

from functools import lru_cache

from markdown_it import MarkdownIt
from markupsafe import Markup

from campaigns.core.wording import render_message
from rules.messages import Text

MARKDOWN = MarkdownIt("commonmark", {"html": False, "breaks": True}).disable("image")


def markdown(text: Text) -> Markup:
    return _rendered(render_message(text))


@lru_cache(maxsize=512)
def _rendered(text: str) -> Markup:
    return Markup(MARKDOWN.render(text))
