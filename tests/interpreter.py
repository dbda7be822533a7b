"""A pytest plugin that spares CPython two kinds of needless work. The product does neither."""

import gc
import os
import runpy
import sys
from pathlib import Path

import pytest

STARTUP = Path(__file__).with_name("startup")


def with_room(work, *arguments):
    """Call `work` under a frame so large that the block which holds it has room for all the rest.

    CPython keeps frames in blocks of 16 KB, and maps and unmaps one whenever a call crosses a
    block's edge. In stacks as deep as a request's, that is a tenth of the time.
    """
    return work(*arguments)


with_room.__code__ = with_room.__code__.replace(co_stacksize=2**17)


def pytest_configure():
    """The collector runs less often, here and in the processes that the tests start."""
    runpy.run_path(STARTUP / "sitecustomize.py")
    paths = [str(STARTUP), os.environ.get("PYTHONPATH")]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))


@pytest.hookimpl(tryfirst=True)
def pytest_runtestloop(session):
    gc.freeze()  # or the collector would walk every imported module again and again
    plugins = session.config.pluginmanager
    hooks = plugins.hook.pytest_runtestloop.get_hookimpls()
    begun = [sys.modules[__name__], *(each.plugin for each in hooks if each.wrapper)]
    run_tests = plugins.subset_hook_caller("pytest_runtestloop", begun)
    return with_room(lambda: run_tests(session=session))
