"""Every setting has a safe default, and the few that a host changes come from the environment."""

from pathlib import Path

import environ
import platformdirs
from csp.constants import NONE, SELF

from fenaria.accounts.settings import *  # noqa: F403
from fenaria.secret import secret_key

env = environ.Env()

PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates and static files inside the package; a checkout, beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
DATA_DIR = Path(env.str("FENARIA_DATA_DIR", "") or platformdirs.user_data_dir("fenaria"))
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)

DEBUG = False
SECRET_KEY = env.str("FENARIA_SECRET_KEY", "") or secret_key(DATA_DIR)
PUBLIC_URL = env.str("FENARIA_URL", "").rstrip("/")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]

INSTALLED_APPS = [
    "whitenoise.runserver_nostatic",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "campaigns",
    "campaigns.journal",
    "campaigns.library",
    "campaigns.sessions",
    "characters",
    "characters.advancement",
    "characters.gear",
    "characters.history",
    "characters.homebrew",
    "characters.keeping",
    "characters.party",
    "characters.play",
    "fenaria",
    "fenaria.accounts",
    "fenaria.api",
    "fenaria.demo",
    "fenaria.hosting",
    "fenaria.transfer",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "fenaria.middleware.PageMiddleware",
]

ROOT_URLCONF = "fenaria.urls"
WSGI_APPLICATION = "fenaria.wsgi.application"
CSRF_FAILURE_VIEW = "fenaria.errors.stale_form"
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {
            "environment": "fenaria.jinja.environment",
            "context_processors": ["fenaria.jinja.page_context"],
        },
    },
    # For the templates that other packages bring, such as allauth's emails.
    {"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True},
]

if env.str("DATABASE_URL", ""):
    DATABASES = {"default": env.db_url("DATABASE_URL")}
else:
    DATABASES = {
        "default": {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "fenaria.sqlite3"}
    }
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["CONN_MAX_AGE"] = None
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }
else:
    DATABASES["default"].setdefault("OPTIONS", {})["pool"] = {"min_size": 1, "max_size": 10}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
STATIC_ROOT = DATA_DIR / "static"
STATIC_ROOT.mkdir(exist_ok=True)
# `runserver` and the tests serve the files as they lie. See `fenaria.hosting.settings`.
WHITENOISE_USE_FINDERS = True
WHITENOISE_AUTOREFRESH = True

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("pt-br", "Português (Brasil)")]
LOCALE_PATHS = [PACKAGE / "locale"]
TIME_ZONE = "UTC"
