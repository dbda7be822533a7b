"""A world with something of everything, in which each word in capitals is for few."""

from datetime import date
from decimal import Decimal
from io import BytesIO

from PIL import Image

from campaigns.sessions.models import RecapNote
from campaigns.sessions.planning.models import PlanLine, PlannedSession
from campaigns.table.talk.models import ChatMessage
from campaigns.world.models import Page, Revision, Secret, Step
from campaigns.world.pictures.models import Pin
from campaigns.world.pictures.resizing import resize
from campaigns.world.pictures.services.storing import new_picture
from characters.models import Character
from rules.random_tables.entries import RandomTable, Result


def painted(colour="teal", size=(8, 8)):
    picture = BytesIO()
    Image.new("RGB", size, colour).save(picture, "PNG")
    return picture.getvalue()


def add_world(table, hero):
    campaign, ana, bia = table.campaign, table.ana.seat_id, table.bia.seat_id

    def page(title, **fields):
        return Page.objects.create(campaign=campaign, title=title, **fields)

    def picture(title, size=(8, 8), **fields):
        made = new_picture(campaign, resize(painted(size=size)), title=title, **fields)
        made.save()
        return made

    coast = picture("The coast", (400, 20), hidden=False, is_map=True)
    face, unseen = picture("IMPOSTOR"), picture("LAIRMAP")
    vera = page("Vera", kind="person", hidden=False, picture=face, aliases=["The aunt"])
    lair = page("DRAGONLAIR", kind="place", text=f"![[picture:{unseen.id}]]", readers=[bia])
    harbour = page(
        "Harbour: east/west?",
        kind="place",
        hidden=False,
        parent=lair,
        tags=["salt road"],
        text=f"[[page:{vera.id}]] met [[character:{hero.id}]] at [[page:{lair.id}|a cave]], or"
        f" [[page:{lair.id}]]. 100%% true.\n\n![[picture:{coast.id}]]",
    )
    Page.objects.filter(id=vera.id).update(parent=harbour)  # older than its parent
    Secret.objects.create(page=vera, text="SMUGGLER")
    Secret.objects.create(page=vera, text="She limps", readers=[ana, bia])
    Secret.objects.create(page=lair, text="It smells of sulphur", readers=[ana])
    Revision.objects.create(page=vera, title="Vera", text="FIRSTDRAFT", replaced_by="Rui")
    reward = [{"entry": "", "name": "CROWN", "quantity": 2}]
    quest = page("Find the bell", kind="quest", hidden=False, state="done", reward_items=reward)
    Page.objects.filter(id=quest.id).update(reward_xp=3, reward_money=Decimal("12.50"))
    Step.objects.create(page=quest, text=f"Ask [[page:{vera.id}]]", done=True)
    Step.objects.create(page=quest, text="BETRAYAL", hidden=True)
    page("BIASDIARY", author_id=bia)

    for target, label in ((vera, ""), (lair, "CAVEMOUTH")):
        Pin.objects.create(campaign=campaign, picture=coast, page=target, label=label, x=10)

    about = f"Born in [[page:{harbour.id}]], far from [[page:{lair.id}]]."
    Character.objects.filter(id=hero.id).update(biography=about, away=True)
    session = table.award({hero: 1}, date(2026, 4, 2))
    session.recap = about
    session.save()
    RecapNote.objects.create(campaign=campaign, session=session, author_id=ana, text=about)
    PlanLine.objects.create(campaign=campaign, kind="page", target=lair.id, text="AMBUSCADE")
    times = ["2090-01-08T19:30"]
    answers = {f"{times[0]} {ana}": "yes"}
    PlannedSession.objects.create(
        campaign=campaign, zone="Europe/Lisbon", times=times, answers=answers
    )

    def say(text, **fields):
        ChatMessage.objects.create(campaign=campaign, author_id=bia, text=text, **fields)

    say(about, kind="roll", amount="2d6 + 1", dice=[[1, 6], [2, 6]], total=4)
    say("FORREFEREES", secret=True, readers=[bia])
    say("Between us", secret=True, whisper=True, readers=[ana, bia])
    rows = [Result(text="Rain", weight=5), Result(text="Roll [[0]]", entries=["omens"])]
    table.write(
        RandomTable(key="weather", name="Weather", dice="d6", results=rows),
        RandomTable(key="omens", name="OMENS", hidden=True, results=[Result(text="OMENS")]),
    )
    table.harbour, table.vera, table.lair, table.quest = harbour, vera, lair, quest
    table.coast, table.face, table.unseen = coast, face, unseen
    return table


FOR_FEW = "IMPOSTOR|LAIRMAP|DRAGONLAIR|SMUGGLER|FIRSTDRAFT|CROWN|BETRAYAL|BIASDIARY|AMBUSCADE"
FOR_FEW += "|FORREFEREES|OMENS|CAVEMOUTH"
