"""Every setting has a safe default, and the few that a host changes come from the environment."""

from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
import platformdirs
from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port

from fenaria.accounts.settings import *  # noqa: F403
from fenaria.secret import secret_key

env = environ.Env()


def from_url(name: str, read: Callable[[str], Any], example: str) -> dict[str, Any]:
    try:
        return dict(read(name))
    except ValueError:  # whose message may quote the password
        advice = f"{name} must look like {example}, with the password percent-encoded."
        raise ImproperlyConfigured(advice) from None


PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates and static files inside the package; a checkout, beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
DATA_DIR = Path(env.str("FENARIA_DATA_DIR", "") or platformdirs.user_data_dir("fenaria"))
DATA_DIR = DATA_DIR.expanduser().resolve()
STATIC_ROOT = DATA_DIR / "static"
GIVEN_SECRET_KEY = env.str("FENARIA_SECRET_KEY", "")
try:
    DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    STATIC_ROOT.mkdir(exist_ok=True)
    SECRET_KEY = GIVEN_SECRET_KEY or secret_key(DATA_DIR)
except OSError as error:
    advice = "put that right, or set FENARIA_DATA_DIR to another folder"
    raise ImproperlyConfigured(f"Cannot use {DATA_DIR} ({error.strerror}): {advice}.") from None

DEBUG = False
RATE_LIMITED = env.str("FENARIA_RATE_LIMITS", "") != "off"  # so that no slip turns them off
IMPORTS_APART = True  # the server has other processes answer imports and their previews

PUBLIC_URL = env.str("FENARIA_URL", "").rstrip("/")
public = urlsplit(PUBLIC_URL or "http://localhost")
if public.scheme not in ("http", "https") or not public.hostname or public.path:
    raise ImproperlyConfigured("FENARIA_URL must look like https://example.org, with no path.")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", split_domain_port(public.netloc)[0]]
ALLOWED_HOSTS += env.list("FENARIA_HOSTS", default=[])
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []

HTTPS = public.scheme == "https"
# Only these may say who the client is. Anyone else's X-Forwarded-For is ignored.
PROXIES = env.list("FENARIA_PROXIES", default=[]) or (["127.0.0.1", "::1"] if HTTPS else [])
if HTTPS:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    LANGUAGE_COOKIE_SECURE = True
    # Under the year that browsers' preload lists demand, so the domain is bound to nothing lasting.
    SECURE_HSTS_SECONDS = 30 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

INSTALLED_APPS = [
    "whitenoise.runserver_nostatic",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
    "allauth",
    "allauth.account",
    "campaigns",
    "campaigns.journal",
    "campaigns.library",
    "campaigns.people",
    "campaigns.sessions",
    "campaigns.sessions.ledger",
    "campaigns.sessions.planning",
    "campaigns.table",
    "campaigns.table.talk",
    "campaigns.table.tv",
    "campaigns.world",
    "campaigns.world.pictures",
    "characters",
    "characters.gear",
    "characters.profile",
    "characters.rebuilds",
    "fenaria",
    "fenaria.accounts",
    "fenaria.api",
    "fenaria.calendars",
    "fenaria.demo",
    "fenaria.discord",
    "fenaria.games.fenaria",
    "fenaria.games.imperial",
    "fenaria.hosting",
    "fenaria.inbox",
    "fenaria.offline",
    "fenaria.receipts",
    "fenaria.search",
    "fenaria.transfer",
]

MIDDLEWARE = [
    "fenaria.hosting.middleware.health_check",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "fenaria.accounts.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "fenaria.hosting.middleware.LimitsMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "fenaria.accounts.middleware.ViewerMiddleware",
    "fenaria.offline.middleware.PersonMiddleware",
    "fenaria.receipts.middleware.LostSessionMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "fenaria.middleware.PageMiddleware",
    "fenaria.receipts.middleware.ReceiptMiddleware",
]

ROOT_URLCONF = "fenaria.urls"
WSGI_APPLICATION = "fenaria.wsgi.application"
CSRF_FAILURE_VIEW = "fenaria.errors.stale_form"
FILE_UPLOAD_MAX_MEMORY_SIZE = 256 * 1024  # a larger one is then read in chunks, from the disk
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000  # an entry at its limits posts about 2,500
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

database: dict[str, Any] = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": str(DATA_DIR / "fenaria.sqlite3"),
}
if env.str("DATABASE_URL", ""):
    database = from_url("DATABASE_URL", env.db_url, "postgres://user:password@host/name")
DATABASE_OPTIONS: dict[str, dict[str, Any]] = {
    "django.db.backends.sqlite3": {
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    },
    "django.db.backends.postgresql": {
        "connect_timeout": 5,
        "keepalives_idle": 30,
        "tcp_user_timeout": 30_000,
        # Planning a page's queries takes longer than running them, so each connection keeps plans.
        "server_side_binding": True,
        "prepare_threshold": 5,
    },
}
if database.get("ENGINE") not in DATABASE_OPTIONS:
    raise ImproperlyConfigured("DATABASE_URL must look like postgres://user:password@host/name.")
database["OPTIONS"] = DATABASE_OPTIONS[database["ENGINE"]] | database.get("OPTIONS", {})
# Each thread keeps a connection, and replaces a dead one at once. psycopg's pool would sleep
# between one dead connection and the next, for longer each time, after the database restarts.
DATABASES = {"default": database | {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# allauth counts failed sign-ins here, so every process has to share it.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "hosting_cachedvalue",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    }
}

EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
if env.str("EMAIL_URL", ""):
    vars().update(from_url("EMAIL_URL", env.email_url, "smtp+tls://user:password@host:587"))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.str("FENARIA_EMAIL_FROM", "") or f"Fenária <fenaria@{public.hostname}>"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "redacting": {
            "()": "fenaria.hosting.logs.RedactingFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "redacting"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "fenaria": {"level": "INFO"},
        "django": {"level": "WARNING"},
        "django.request": {"level": "ERROR"},  # a refusal or a wrong address is no fault of ours
        "django.server": {"level": "INFO", "propagate": True},
    },
}

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
STATICFILES_FINDERS = [
    "fenaria.hosting.bundles.BundleFinder",
    "django.contrib.staticfiles.finders.FileSystemFinder",
    "django.contrib.staticfiles.finders.AppDirectoriesFinder",
]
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
