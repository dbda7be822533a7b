"""What a new entry can start from: another entry, or a recipe."""

from django.http import Http404

from campaigns.core.wording import render_message
from campaigns.library.selectors.copies import Counterparts
from campaigns.library.selectors.entries import library_for, may_read, may_use
from campaigns.models import Member
from campaigns.rows import new_id
from rules.field_specs import questions
from rules.library import Entry
from rules.messages import Message
from rules.packs import Recipe
from rules.rekeying import rekeyed

UNSAVED = "new-entry"  # a new entry's key, until it is saved


def variant_of(member: Member, original: Entry) -> Entry:
    """A copy to start a new entry from, without the rows that name what this member cannot read."""
    name = Message("{name} (copy)", name=render_message(original.title)[:60])
    library = library_for(member)
    unread = {k for k in original.mentions() if not may_read(member, library.get(k, original))}
    copy = as_homebrew(original.without(unread)).replace(name=render_message(name))
    variant: Entry = rekeyed(copy, {original.key: UNSAVED})
    return variant


def as_homebrew(entry: Entry) -> Entry:
    """An entry's rules as somebody's own entry, with its text as this reader sees it."""
    texts = {
        question.name: render_message(entry.wording(getattr(entry, question.name)))
        for question in questions(type(entry))
        if question.is_prose or question.name == "name"
    }
    return entry.replace(source="homebrew", status="active", proposer="", **texts)


def recipe_for(member: Member, key: str) -> Recipe:
    """A recipe in the reader's language, and using the library's own Mana, if it has that."""
    if (recipe := member.campaign.system.recipes.get(key)) is None:
        raise Http404
    ours = Counterparts(each for each in library_for(member).values() if may_use(member, each))
    keys, lacking = {}, []
    for each in recipe.alongside:
        twin = each.name != recipe.entry.name and ours.find(each.replace(source="ours"))
        keys[each.key] = twin.key if twin else new_id()
        lacking += [] if twin else [each]
    entry, *alongside = (
        as_homebrew(rekeyed(each, keys).replace(source="ours", description=""))
        for each in (recipe.entry, *lacking)
    )
    return Recipe(entry, tuple(alongside))
