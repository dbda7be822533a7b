"""The demo's random tables, and a little of an evening's talk."""

from campaigns.core.wording import render_message
from campaigns.journal.audiences import whispered
from campaigns.library.cache import library_of
from campaigns.library.services.storing import fill_library
from campaigns.models import Member
from campaigns.table.talk.models import ChatMessage, Voice
from campaigns.table.talk.services import draw_from_table, send_message
from campaigns.table.talk.voices import NAMED, NARRATOR
from characters.models import Character
from rules.gear import Equipment
from rules.messages import Message
from rules.random_tables.entries import RandomTable, Result

WEATHER, POCKETS, MEETINGS = "demo-weather", "demo-pockets", "demo-meetings"


def add_talk(referee: Member, party: list[Character]) -> None:
    fill_library(referee.campaign, _tables(referee))
    scene = Message("Dusk comes down on the road. Ahead, one lantern swings where no house is.")
    send_message(referee, render_message(scene), voice=NARRATOR)
    draw_from_table(referee, WEATHER)
    draw_from_table(referee, MEETINGS)
    stranger, greeting = Message("A voice in the dark"), Message("Far enough. Who goes there?")
    send_message(referee, render_message(greeting), voice=NAMED, name=render_message(stranger))
    if not party:
        return
    hero, friend = party[0], party[-1]
    # Nobody sits in the players' seats yet, so these two cannot come through the service.
    whisper = _said(referee, Message("You have heard that voice before."))
    whisper.address_to(whispered(referee.id, hero.player_id or referee.id))
    answer = _said(friend.player or referee, Message("Travellers, and hungry ones. Is that soup?"))
    answer.voice, answer.speaker, answer.character_id = Voice.CHARACTER, friend.name, friend.id
    ChatMessage.objects.bulk_create([whisper, answer])
    send_message(referee, render_message(Message("lanterns in the reeds")), "2d6 + 1")


def _said(author: Member, text: Message) -> ChatMessage:
    return ChatMessage(
        campaign_id=author.campaign_id,
        author=author,
        author_name=author.name,
        text=render_message(text),
    )


def _tables(referee: Member) -> list[RandomTable]:
    def result(text: Message, weight: int = 1, *entries: str) -> Result:
        return Result(text=render_message(text), weight=weight, entries=entries)

    gear = [each for each in library_of(referee.campaign).of(Equipment) if not each.hidden]
    weather = RandomTable(
        key=WEATHER,
        name=render_message(Message("Weather on the road")),
        emblem="raining",
        dice="2d6",
        results=(
            result(Message("A storm, for 1d4 hours"), 2),
            result(Message("Thin rain that gets into everything"), 3),
            result(Message("A dry wind from the east"), 3),
            result(Message("Still air, and a wide clear sky"), 2),
            result(Message("Fog until noon")),
        ),
    )
    pockets = RandomTable(
        key=POCKETS,
        name=render_message(Message("In their pockets")),
        results=(
            result(Message("2d6 copper buttons"), 2),
            result(Message("A letter, sealed and never sent")),
            *(Result(text="[[0]]", entries=(each.key,)) for each in gear[:3]),
        ),
    )
    meetings = RandomTable(
        key=MEETINGS,
        name=render_message(Message("Who comes by night")),
        emblem="hooded-figure",
        hidden=True,
        results=(
            result(Message("1d4 + 1 smugglers. One drops this: [[0]]"), 3, POCKETS),
            result(Message("A lost pedlar, who pays for help with this: [[0]]"), 2, POCKETS),
            result(Message("2d4 wolves, keeping their distance")),
        ),
    )
    return [weather, pockets, meetings]
