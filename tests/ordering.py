"""A pytest plugin that starts the longest tests first, so that no worker is left alone with one."""

import pytest

LONGEST = (
    "test_no_request_tells_a_secret_breaks_a_page_lands_twice_or_strays",
    "test_three_evenings",
    "test_a_first_campaign",
    "test_every_screen_fits_and_is_accessible",
    "test_every_tap_does_what_was_meant_once",
)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    """Each worker begins with an equal run of the list, so they go near the starts of those."""
    workers = getattr(config, "workerinput", {}).get("workercount", 1)
    share = len(items) // workers
    longest = [item for name in LONGEST for item in items if item.originalname == name]
    items[:] = [item for item in items if item not in longest]
    for number, item in enumerate(longest):
        # A worker's run may begin a few places late, if the list does not divide evenly.
        items.insert(number % workers * share + workers + number, item)
