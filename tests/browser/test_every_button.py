"""Every button that writes, tapped through a bad connection. The database holds what was meant.

Ordinarily a seeded sample is tapped. `PROOF=full` taps them all, and `BUTTONS=undo,buy` those of
some routes. With `RESUME=folder`, a run keeps its buttons there, and the next one tries only what
has not passed yet.
"""

import math
import os
from itertools import product

import pytest

from campaigns.journal import news
from fenaria.asgi import TASKS
from tests.browser.buttons.finding import Finder, Sampler
from tests.browser.buttons.progress import Progress
from tests.browser.buttons.trials import FAULTS, Phone, Trial
from tests.browser.proxy import proxy_to
from tests.proof.calls import FULL
from tests.proof.conftest import unhurried  # noqa: F401

CHOSEN = set(os.environ.get("BUTTONS", "").split(",")) - {""}
RESUME = os.environ.get("RESUME")
THOROUGH = bool(FULL or CHOSEN or RESUME)


@pytest.fixture
def still_site(settings, monkeypatch):
    """Only a tap changes it, however long a run takes, and an earlier run's sessions hold."""
    settings.SECRET_KEY = "the same in every run"
    monkeypatch.setattr(news, "NEW_VISIT", math.inf)
    for task in ("reminders", "quota", "clean-up"):
        monkeypatch.delitem(TASKS, task)


@pytest.fixture
def progress(tmp_path):
    return Progress(RESUME or tmp_path)


@pytest.fixture
def trials(transactional_db, unhurried, still_site, progress):  # noqa: F811
    """Found before the server starts, since the search holds the database's lock throughout."""
    finder = Finder() if THOROUGH else Sampler()
    buttons = [each for each in progress.buttons(finder.find) if each.route in CHOSEN or not CHOSEN]
    assert len(buttons) >= (1 if CHOSEN else 300 if THOROUGH else 5)
    pairs = product(buttons, FAULTS)
    return {f"{button.name}, {fault.__name__}": (button, fault) for button, fault in pairs}


@pytest.mark.long
def test_every_tap_does_what_was_meant_once(trials, progress, unhurried, site, open_page):  # noqa: F811
    failures = []
    with proxy_to(site, reads_tables=True) as proxy:
        phone = Phone(open_page(address="about:blank"), proxy)
        for number, (name, (button, fault)) in enumerate(trials.items(), 1):
            if name in progress.passed:
                continue
            unhurried.seed(name)  # so its ids and dice are the same, whatever ran before it
            try:
                Trial(phone, button).run(fault)
            except Exception as error:  # and on to the next, so that one run tells of them all
                failures.append(f"{name}, on {button.page}: {error!r:.400}")
                print(f"{number}/{len(trials)} FAILED {failures[-1]}", flush=True)
            else:
                progress.note_passed(name)
                print(f"{number}/{len(trials)} {name}", flush=True)
    assert not failures, "\n".join(failures)
