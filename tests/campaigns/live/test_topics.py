"""A nudge names its topics only when a page about anything else cannot have changed."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.urls import reverse

from campaigns.journal import actions
from campaigns.journal.models import Action
from campaigns.journal.services import undo
from campaigns.live.hub import Listener, Nudge, hub
from campaigns.live.streams import Viewer, forward
from campaigns.table.services.moves import hurt
from fenaria.games.fenaria.rolls.services import call_test, roll_test
from rules.fenaria.attempts import Terms

LUCK = Terms(value="luck")


@pytest.fixture
def nudges(prepared, monkeypatch):
    sent = []
    monkeypatch.setattr(actions, "send", sent.append)
    return sent


def test_a_wound_and_a_roll_name_their_character_and_its_player(prepared, nudges):
    hurt(prepared.referee.member, prepared.brisa.id, 1)
    roll_test(prepared.ana.member, [prepared.brisa.id], LUCK)
    assert [set(each.topics) for each in nudges] == [{prepared.brisa.id, prepared.ana.seat_id}] * 2


def test_a_call_an_undo_and_a_new_name_concern_every_page(prepared, nudges):
    call_test(prepared.referee.member, [prepared.brisa.id], LUCK)
    undo(prepared.referee.member, Action.objects.latest("id").id)
    prepared.ana.get(prepared.url("sheet", prepared.brisa)).press("Save the story", name="Bri")
    assert [each.topics for each in nudges] == [None] * 3


def test_a_secret_names_nobody(prepared, nudges):
    roll_test(prepared.referee.member, [prepared.brisa.id], LUCK, secret=True)
    assert [each.topics for each in nudges] == [["referees"]]


def test_a_wound_that_raises_a_prompt_concerns_the_referees(prepared, nudges):
    hurt(prepared.ana.member, prepared.brisa.id, 200)
    assert "referees" in nudges[0].topics


def heard(viewer, *nudges):
    """What a stream says of nudges that all arrive before it can speak."""
    said = []

    async def send(packet):
        said.append(packet.get("body", b"").decode())
        listener.end()

    async def patcher(campaign, wording, since, until):
        return f'"{since} to {until}"'

    async def stream():
        nonlocal listener
        with hub.listening("salt") as listener:
            for nudge in nudges:
                hub.publish(nudge)
            await forward(listener, send, viewer, patcher)

    listener = Listener()
    with ThreadPoolExecutor() as pool:  # a browser test may have left its loop on this thread
        pool.submit(asyncio.run, stream()).result()
    return said[0]


ANA = Viewer("ana", False, 0, {"ana": 0})
AT_TABLE = Viewer("ana", False, 3, {"ana": 3}, "en UTC")
ILSES = Nudge("salt", 1, topics=["bia", "ilse"])
SECRET = Nudge("salt", 1, 1, topics=["referees"])


@pytest.mark.parametrize(
    ("viewer", "nudges", "said"),
    [
        (ANA, [ILSES], "event: topics\ndata:bia ilse\n\ndata: 1\n\n"),
        (ANA, [ILSES, SECRET], "event: topics\ndata:bia ilse\n\ndata: 1\n\n"),
        (ANA, [ILSES, SECRET._replace(private_changes={"ana": 1})], "data: 2\n\n"),
        (ANA, [Nudge("salt", 1), ILSES._replace(changes=2)], "data: 2\n\n"),
        (Viewer("bia", False, 0, {"bia": 0}), [ILSES], "data: 1\n\n"),
        (
            AT_TABLE,
            [ILSES],
            'event: topics\ndata:bia ilse\n\nevent: patch\ndata:[3,"0 to 1"]\n\ndata: 4\n\n',
        ),
        (Viewer("rui", True, 0, {}), [ILSES, SECRET], "data: 2\n\n"),
    ],
    ids=[
        "another's",
        "and a secret",
        "and her secret",
        "and anything",
        "her own",
        "a patch",
        "a referee",
    ],
)
def test_a_stream_names_topics_only_to_those_who_may_pass_them_over(viewer, nudges, said):
    assert heard(viewer, *nudges) == said


def test_signing_out_everywhere_ends_that_persons_streams_alone(table, monkeypatch):
    monkeypatch.setattr("fenaria.accounts.services.send", hub.publish)
    hers, another = Listener(table.id), Listener(table.id)
    hers.seat, another.seat = table.ana.seat_id, table.bia.seat_id
    monkeypatch.setitem(hub.listeners, table.id, {hers, another})
    table.ana.post(reverse("sign_out_elsewhere"))
    assert (hers.ended, another.ended, another.woken.is_set()) == (True, False, False)
