import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest
from django.db import connection

from campaigns.live.hub import CHANNEL, Nudge, hub
from campaigns.live.relay import listening, relay_nudges
from fenaria.hosting import background
from fenaria.hosting.background import every, running
from tests.proof.site import eventually


@pytest.fixture(autouse=True)
def quick_restarts(monkeypatch):
    monkeypatch.setattr(background, "RESTART_AFTER", 0.01)


def test_a_task_that_fails_is_logged_once_and_restarted_and_the_others_go_on(db, caplog):
    tries, posted, swept = count(), [], []

    def post():
        if next(tries) < 3:
            raise KeyError("a fault of ours")
        posted.append(True)

    with running({"posting": every(0.01, post), "sweeping": every(0.01, lambda: swept.append(1))}):
        eventually(lambda: posted and swept)
    assert caplog.messages == ["The background task 'posting' failed, and is restarted"]
    assert "a fault of ours" in caplog.text


def test_stopping_waits_for_no_tasks_next_turn():
    ended = []

    def task(stopping):
        every(3600, pytest.fail)(stopping)
        ended.append(True)

    with running({"hourly": task}):
        pass
    assert ended


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite needs no relay")
def test_the_relay_comes_back_from_a_lost_connection_and_from_nonsense(transactional_db, caplog):
    def notify(payload):
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, payload])

    def cut_the_relay():
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
                "WHERE datname = current_database() AND query LIKE 'LISTEN %'"
            )

    def after(happening):
        """What a stream that was open has heard. Django's queries may not run in its loop."""

        async def stream():
            with hub.listening("salt") as listener:
                await asyncio.wrap_future(threads.submit(happening))
                await asyncio.wait_for(listener.woken.wait(), 30)
                return listener

        assert listening.wait(30)
        return threads.submit(asyncio.run, stream()).result()

    def closing(happening, *arguments):
        return lambda: (happening(*arguments), connection.close())

    with running({"relay": relay_nudges}), ThreadPoolExecutor() as threads:
        assert after(closing(cut_the_relay)).ended
        assert after(closing(notify, "nonsense")).ended
        assert after(closing(notify, json.dumps(Nudge("salt", 7)))).latest.changes == 7
    assert caplog.text.count("'relay' failed") == 2
