"""A lived-in campaign, made through the same services as a real one."""

from datetime import timedelta
from random import Random

from django.db import transaction
from django.utils import timezone
from django.utils.module_loading import import_string

from campaigns.core.wording import render_message
from campaigns.games import GAMES
from campaigns.library.cache import library_of
from campaigns.library.services.storing import fill_library
from campaigns.models import Campaign, Member, Role
from campaigns.services import create_campaign
from campaigns.sessions.details import SessionDetails
from campaigns.sessions.services import end_session
from characters.builder.services import NAMES, finish
from characters.models import Character
from characters.selectors import characters_of, free_colour
from fenaria.accounts.models import User
from fenaria.demo import pictures, planning, talk, world
from fenaria.demo.cast import Hero, Script
from fenaria.hosting.cleanup import seal
from rules.messages import Message
from rules.packs import ours

SCRIPTS: dict[str, Script] = {key: import_string(game.demo) for key, game in GAMES.items()}
USUAL_CHARACTERS = 4
USUAL_SESSIONS = 3


@transaction.atomic
def make_demo(
    owner: User, system: str, characters: int = USUAL_CHARACTERS, sessions: int = USUAL_SESSIONS
) -> Member:
    """Return the owner's seat. The players' seats are empty, for anyone to claim."""
    script, random = SCRIPTS[system], Random(7)
    campaign = Campaign(name=render_message(script.name), system_key=system, demo=True)
    campaign.pitch = render_message(script.pitch)
    campaign.emblem, campaign.colour = script.emblem, script.colour
    referee = create_campaign(campaign, owner, owner.name or render_message(Message("Referee")))
    packs = (entry for pack in campaign.system.packs for entry in pack.entries)
    fill_library(campaign, [*packs, *ours(*script.homebrew())])

    heroes = list(script.heroes[:characters])
    heroes += [extra(campaign, number, random) for number in range(len(heroes), characters)]
    party = [enlist(campaign, hero) for hero in heroes]
    script.equip(referee, party)
    world.add_world(referee, party, script.world)
    pictures.add_map(referee)
    most = campaign.system.max_award
    for number in range(sessions):
        evening = script.evenings[number % len(script.evenings)]
        day = timezone.localdate() - timedelta(weeks=sessions - number)
        awards = {character.id: min(random.randint(3, 8), most) for character in party}
        end_session(
            referee,
            SessionDetails(day, render_message(evening.title), render_message(evening.recap)),
            awards,
        )
    planning.add_dates(referee, party)
    script.play(referee, list(characters_of(referee.campaign)))
    world.link_stat_blocks(referee, script.world)
    talk.add_talk(referee, party)
    planning.add_plan(referee)
    campaign.members.update(joined=timezone.now())  # so that the making of it is nobody's news
    seal(campaign)
    return referee


def extra(campaign: Campaign, number: int, random: Random) -> Hero:
    system = campaign.system
    blank = system.evaluate(
        system.build(), system.state(), 0, library_of(campaign), campaign.house_rules
    )
    turn, name = divmod(number, len(NAMES))
    return Hero(
        f"{NAMES[name]} {turn + 1}" if turn else NAMES[name],
        render_message(Message("Player {n}", n=number + 1)),
        system.surprise(blank, random),
        Message("Met on the road, and never quite left."),
    )


def enlist(campaign: Campaign, hero: Hero) -> Character:
    seat = Member.objects.create(campaign=campaign, name=hero.player, role=Role.PLAYER)
    character = Character.objects.create(
        campaign=campaign,
        player=seat,
        name=hero.name,
        colour=free_colour(campaign),
        biography=render_message(hero.biography),
        build=hero.build.to_json(),
        state=campaign.system.state().to_json(),
    )
    finish(seat, character.id)
    return character
