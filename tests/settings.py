"""The real settings, on throwaway data."""

import atexit
import os
import shutil
import tempfile

for name in [name for name in os.environ if name.startswith(("FENARIA_", "EMAIL_URL"))]:
    del os.environ[name]
os.environ["FENARIA_DATA_DIR"] = tempfile.mkdtemp(prefix="fenaria-tests-")
atexit.register(shutil.rmtree, os.environ["FENARIA_DATA_DIR"], ignore_errors=True)

from fenaria.settings import *  # noqa: E402, F403
from fenaria.settings import DATA_DIR, DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_MAX_AGE = 24 * 3600  # browsers keep static files, as they do under `serve`
IMPORTS_APART = False  # another process would not find the test's database

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, so that the threads of a real server and of a race share it.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
else:
    DATABASES["default"]["TEST"] = {"NAME": f"test_fenaria_{os.getpid()}"}
