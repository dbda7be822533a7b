"""The settings under `fenaria serve`, which collects the static files before it starts."""

import gc

from fenaria.settings import *  # noqa: F403

STORAGES = {"staticfiles": {"BACKEND": "whitenoise.storage.CompressedManifestStaticFilesStorage"}}
WHITENOISE_USE_FINDERS = False
WHITENOISE_AUTOREFRESH = False

# A page makes thousands of short-lived objects. At Python's default of 700, the collector would
# run several times in each request. Much higher than this, the garbage that waits takes megabytes.
gc.set_threshold(10_000, 2, 5)
