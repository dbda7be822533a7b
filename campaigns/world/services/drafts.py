"""Drafts of pages, which only their writer sees."""

from typing import Any

from campaigns.journal.actions import Act, Who, action
from campaigns.journal.models import Undo
from campaigns.world.models import (
    MOST_DRAFTS,
    Draft,
)
from rules.messages import Message, Refusal


@action(Who.PLAYER, Undo.NOBODY)
def save_draft(act: Act, draft_id: str, page_id: str, values: dict[str, Any]) -> None:
    """One for each page that a member is editing, and any number of new ones, within a limit."""
    drafts = act.member.page_drafts
    draft = (drafts.filter(page_id=page_id) if page_id else drafts.filter(id=draft_id)).first()
    if draft is None and drafts.count() >= MOST_DRAFTS:
        raise Refusal(Message("You can keep {n} drafts. Discard one first.", n=MOST_DRAFTS))
    draft = draft or Draft(member=act.member)
    draft.page_id, draft.title, draft.values = page_id, values["title"].strip(), values
    draft.save()


@action(Who.PLAYER, Undo.NOBODY, while_read_only=True)
def discard_draft(act: Act, draft_id: str) -> None:
    act.member.page_drafts.filter(id=draft_id).delete()
