"""The part of the site's settings that concerns signing in, and what people may store."""

import os

from django.core.exceptions import ImproperlyConfigured

_signups = os.environ.get("FENARIA_SIGNUPS", "").strip().lower() or "open"
if _signups not in ("open", "closed"):
    raise ImproperlyConfigured("FENARIA_SIGNUPS must be 'open' or 'closed'.")
SIGNUPS_OPEN = _signups == "open"
SENDS_MAIL = bool(os.environ.get("EMAIL_URL"))


def _megabytes(name: str, default: int) -> int:
    """An environment variable's megabytes, as bytes."""
    text = os.environ.get(name, "").strip() or str(default)
    if not text.isdecimal() or not int(text):
        raise ImproperlyConfigured(
            f"{name} must be a whole number of megabytes, such as {default}."
        )
    return int(text) * 1024 * 1024


STORAGE_QUOTA = _megabytes("FENARIA_QUOTA_MB", 500)
SITE_QUOTA = _megabytes("FENARIA_SITE_QUOTA_MB", 10_000)

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["fenaria.accounts.backend.Backend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
# Browsers keep no cookie for longer, and the home page renews it.
SESSION_COOKIE_AGE = LANGUAGE_COOKIE_AGE = 400 * 24 * 60 * 60

ACCOUNT_ADAPTER = "fenaria.accounts.adapter.Adapter"
ACCOUNT_USER_MODEL_USERNAME_FIELD = None
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*"]
ACCOUNT_EMAIL_VERIFICATION = "none"  # allauth would sign a guest out meanwhile: see `mail`
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_AUTHENTICATED_LOGIN_REDIRECTS = False  # a guest is signed in, and may yet sign in or up
# The site limits requests by address. These two protect one account from many addresses.
ACCOUNT_RATE_LIMITS = {
    "login_failed": "10/5m/key",
    "reset_password": "5/h/key",
    **dict.fromkeys(("login", "signup", "change_password", "reset_password_from_key")),
}
