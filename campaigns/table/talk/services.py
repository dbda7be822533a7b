"""Saying, rolling and drawing at the table, and what can be done with a message afterwards."""

from collections.abc import Sequence

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.utils import timezone

from campaigns.core.optional_writes import optional_write
from campaigns.core.wording import render_message
from campaigns.journal.actions import Act, Who, action
from campaigns.journal.audiences import EVERYONE, REFEREES, Audience, only, whispered
from campaigns.library.selectors.entries import library_for
from campaigns.models import Member
from campaigns.quota import measure_again
from campaigns.rows import new_id
from campaigns.table.talk.models import LONGEST_MESSAGE, MOST_LISTENERS, ChatMessage, Kind
from campaigns.table.talk.selectors import drawable_tables, listeners_of
from campaigns.table.talk.voices import Speaker, Speakers
from campaigns.world.mentions.resolving import resolve
from campaigns.world.mentions.syntax import refs_in
from campaigns.world.services.mentions import store_mentions
from characters.gear.selectors import STASH
from characters.gear.services.items import add_one_off, grant_item
from rules import dice
from rules.amounts import Amount, dice_in, names_in, work_out
from rules.messages import Message, Refusal
from rules.random_tables.drawing import draw

LONGEST_ITEM_NAME = 80


@action(Who.PLAYER)
def send_message(
    act: Act,
    text: str,
    amount: Amount | None = None,
    *,
    voice: str = "",
    name: str = "",
    to: Sequence[str] = (),
    secret: bool = False,
) -> str:
    """Speech or, with an `amount`, a roll and its comment. Returns the message's id.

    `voice` is one of `voices_for`. `to` makes it a whisper, and `secret` keeps it for the referees.
    """
    speakers = Speakers(act.member)
    speaker = speakers.find(voice, name)
    message = _new_message(act, speaker)
    audience = _audience(act, to, secret=secret)
    message.text = _with_mentions(act, _checked(text, needed=amount is None), audience)
    if amount is not None:
        read = speakers.values_of(speaker) if names_in(amount) else lambda _: None
        worked = work_out(amount, read, dice.throw)
        if worked.lacking:
            value = worked.lacking[0].words(library_for(act.member))
            raise Refusal(Message("The speaker has no {value}.", value=value), "text")
        sides = [each.sides for each in dice_in(amount) for _ in range(each.number)]
        message.kind, message.amount, message.total = Kind.ROLL, str(amount), worked.total
        message.dice = [list(each) for each in zip(worked.faces, sides, strict=True)]
    return _deliver(act, message, audience)


@action(Who.PLAYER)
def draw_from_table(act: Act, key: str, *, to: Sequence[str] = (), secret: bool = False) -> str:
    """Whatever reaches a hidden table or item is for the referees alone, until one shows it."""
    table = next((each for each in drawable_tables(act.member) if each.key == key), None)
    if table is None:
        raise Refusal(Message("That is no longer in the library."))
    drawn = draw(table, library_for(act.member), dice.throw)
    text = render_message(drawn.text)
    message = _new_message(act, Speakers(act.member).find(""))
    message.kind, message.total = Kind.DRAW, drawn.number
    message.text = text if len(text) <= LONGEST_MESSAGE else f"{text[: LONGEST_MESSAGE - 1]}…"
    message.table, message.table_hidden = render_message(table.title), table.hidden
    message.dice = [list(each) for each in drawn.dice]
    message.items = [list(each) for each in drawn.items.items()]
    return _deliver(act, message, REFEREES if drawn.hidden else _audience(act, to, secret=secret))


@action(Who.PLAYER)
def edit_message(act: Act, message_id: str, text: str) -> None:
    message = _found(act, message_id)
    if not message.may_edit(act.member):
        raise PermissionDenied(Message("Only its author can edit a message."))
    text = _checked(text, needed=message.kind == Kind.SPEECH)
    text = _with_mentions(act, text, message.audience, message.text)
    if text != message.text:
        message.text, message.revised = text, True
        message.save(update_fields=["text", "revised"])
        act.announce(message.audience)


@action(Who.PLAYER)
def delete_message(act: Act, message_id: str) -> None:
    """Delete a message. If it is gone already, do nothing."""
    if message := ChatMessage.objects.visible_to(act.member).filter(id=message_id).first():
        if not message.may_delete(act.member):
            raise PermissionDenied(Message("Only a referee can do that."))
        act.announce(message.audience)
        if message.leaves_a_trace(act.member):
            message.withdrawn = True
            message.text = message.text if message.kind == Kind.DRAW else ""  # a comment is talk
            message.save(update_fields=["withdrawn", "text"])
            return
        if message.whisper:
            told = _listeners(act, message).filter(whispered_by=render_message(message.title))
            told.update(whispered_by="")
        message.delete()


@action(Who.PLAYER)
def show_message(act: Act, message_id: str) -> None:
    """Make a private roll or draw public.

    It comes to the top of everyone's log. A hidden table keeps its name and size to itself.
    """
    message = _found(act, message_id)
    if not message.secret:
        return
    if not message.may_show(act.member):
        raise PermissionDenied(Message("Only a referee can do that."))
    if message.table_hidden:
        message.table, message.dice, message.total = "", [], None
    message.address_to(EVERYONE)
    message.at = timezone.now()
    message.save()
    act.announce(EVERYONE)


@action(Who.REFEREE)
def stash_draw(act: Act, message_id: str) -> None:
    """The gear that it named or, if it named none, one thing called as it reads."""
    message = _found(act, message_id)
    if not message.may_stash(act.member):
        raise Refusal(Message("That is in the stash already."))
    for key, quantity in message.items:
        grant_item(act, STASH, key, quantity)
    if not message.items:
        add_one_off(act, STASH, message.text[:LONGEST_ITEM_NAME])
    message.stashed = True
    act.save(message)  # on the record, so that Undo offers the button again


def mark_whispers_read(member: Member) -> None:
    """Clear the member's notice of a whisper. Call it from a page that shows whispers."""
    if member.whispered_by and not member.watched:
        with optional_write():
            Member.objects.filter(id=member.id).update(whispered_by="")
        member.whispered_by = ""


def _listeners(act: Act, whisper: ChatMessage) -> QuerySet[Member]:
    return act.campaign.members.filter(id__in={*whisper.readers} - {whisper.author_id})


def _new_message(act: Act, speaker: Speaker) -> ChatMessage:
    """Its id comes from its request, so that a repeat whose receipt was lost lands once."""
    member, face = act.member, speaker.face
    return ChatMessage(
        id=member.token[:16] or new_id(),
        campaign=act.campaign,
        author=member,
        author_name=member.name,
        voice=speaker.voice,
        speaker=speaker.name[:100],
        character_id=speaker.character_id,
        emblem=face.emblem if face else "",
        colour=face.colour if face else "",
    )


def _checked(text: str, *, needed: bool) -> str:
    if len(text := text.strip()) > LONGEST_MESSAGE:
        message = Message("A message has at most {n} characters.", n=LONGEST_MESSAGE)
        raise Refusal(message, "text")
    if needed and not text:
        raise Refusal(Message("Write something first."), "text")
    return text


def _with_mentions(act: Act, typed: str, audience: Audience, before: str = "") -> str:
    """A new name becomes a page, unless it is whispered, since referees can read every page."""
    if audience.whisper:
        return resolve(typed, act.member, before)
    if act.member.is_referee:  # whose new page is hidden, though its name was meant to be heard
        typed = resolve(
            typed, act.member, before, lambda name, words: f"[[{name}|{words or name}]]"
        )
    return store_mentions(act, typed, before, audience=audience)


def _audience(act: Act, to: Sequence[str], *, secret: bool) -> Audience:
    member = act.member
    if not to:
        return only(None if member.is_referee else member.id) if secret else EVERYONE
    if len(wanted := set(to)) > MOST_LISTENERS:
        raise Refusal(Message("A whisper goes to at most {n} people.", n=MOST_LISTENERS), "text")
    if not wanted <= {each.id for each in listeners_of(member)}:
        message = Message("Somebody in that whisper no longer plays here. Nothing was sent.")
        raise Refusal(message, "text")
    return whispered(member.id, *wanted)


def _deliver(act: Act, message: ChatMessage, audience: Audience) -> str:
    if act.campaign.personal:
        raise Refusal(Message("There is nobody here to talk to."))
    if not (act.member.token and ChatMessage.objects.filter(id=message.id).exists()):
        message.address_to(audience)
        message.save(force_insert=True)
        # Search looks for new messages by itself, but a mention must reach its page's backlinks.
        act.announce(audience, changes_texts=bool(refs_in(message.text)))
        if audience.whisper:
            _listeners(act, message).update(whispered_by=render_message(message.title))
            measure_again(act.campaign)
    return message.id


def _found(act: Act, message_id: str) -> ChatMessage:
    """One that the member may not see is no different from one that is gone."""
    standing = ChatMessage.objects.visible_to(act.member).filter(withdrawn=False)
    if message := standing.filter(id=message_id).first():
        return message
    raise Refusal(Message("That message has been deleted."))
