"""What must hold of any request, whatever was sent in it."""

import re
import traceback
from collections import defaultdict
from contextlib import contextmanager

from django.conf import settings
from django.db import connection

from tests.proof.calls import taken_back

LIVE_MARKUP = re.compile(r"""<i data-planted|"'&gt;|href="javascript:|src="//d\.invalid""")


class Faults(defaultdict):
    """What went wrong, and the requests that made it go wrong."""

    def __init__(self):
        super().__init__(list)

    def __str__(self):
        return "\n".join(
            f"{fault}\n    {len(at)} × {'; '.join(at[:4])}" for fault, at in self.items()
        )

    @contextmanager
    def noted(self, label):
        """Note a failure within, and take back whatever was written."""
        try:
            with taken_back():
                yield
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            ours = [
                each for each in frames if each.filename.startswith(str(settings.PACKAGE.parent))
            ][-1]
            self.add(f"{error!r:.150} at {ours.filename}:{ours.lineno}", label)

    def add(self, fault, label):
        if fault not in self:  # a full run is long, so it says so at once
            print(f"\n{fault}\n    {label}", flush=True)
        self[fault].append(label)


def answer(call):
    """The responses to a call, in none of which anything broke or markup came alive."""
    return unbroken(call.send())


def unbroken(responses):
    for response in responses:
        if response.status_code >= 500:
            raise AssertionError(response.status_code)
        if "html" in response.get("Content-Type", "") and (
            live := LIVE_MARKUP.search(response.text)
        ):
            raise AssertionError(f"Markup after {response.text[live.start() - 60 : live.end()]}")
    return responses


@contextmanager
def writes():
    """What each statement that changes the database puts in it."""
    written = []

    def note(execute, sql, values, many, context):
        values = list(values) if many else values  # they may be a generator
        if sql.startswith(("INSERT", "UPDATE")):
            written.append(repr([getattr(each, "obj", each) for each in values]))
        elif sql.startswith("DELETE"):
            written.append("")
        return execute(sql, values, many, context)

    with connection.execute_wrapper(note):
        yield written
