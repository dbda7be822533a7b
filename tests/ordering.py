"""A pytest plugin that starts the longest tests first, so that no worker is left alone with one."""

import pytest


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    """Each worker begins with an equal run of the list, so they go near the starts of those."""
    workers = getattr(config, "workerinput", {}).get("workercount", 1)
    share = len(items) // workers
    longest = [item for item in items if item.get_closest_marker("long")]
    items[:] = [item for item in items if item not in longest]
    for number, item in enumerate(longest):
        # A worker's run may begin a few places late, if the list does not divide evenly.
        items.insert(number % workers * share + workers + number, item)
