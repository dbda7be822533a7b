"""The settings under `fenaria serve`, which collects the static files before it starts."""

from fenaria.settings import *  # noqa: F403

STORAGES = {"staticfiles": {"BACKEND": "whitenoise.storage.CompressedManifestStaticFilesStorage"}}
WHITENOISE_USE_FINDERS = False
WHITENOISE_AUTOREFRESH = False
