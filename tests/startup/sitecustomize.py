"""Runs first in each Python that a test starts. Collecting garbage took a quarter of a command."""

import atexit
import gc

gc.set_threshold(50_000, 20, 20)
atexit.register(gc.freeze)  # or all that was imported is walked once more, on the way out
