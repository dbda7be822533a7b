"""How often, and how much, anyone may send: by URL name, in one place."""

from typing import NamedTuple

from campaigns.core import image_uploads
from campaigns.games import GAMES
from fenaria.transfer.files.limits import FILE_SIZE, PART_SIZE
from fenaria.transfer.limits import MB, SPREADSHEET_SIZE, VAULT_SIZE

MINUTE, HOUR = 60, 3600


class Rate(NamedTuple):
    """URLs that share a rate share one count. An address may be a convention's: 500 people."""

    name: str
    most: int
    seconds: int
    per_user: bool = False  # otherwise, and for a visitor, per address
    reads: bool = False  # otherwise GET and HEAD are free


SIGN_IN = Rate("sign-in", 1000, 10 * MINUTE)
PASSWORDS = Rate("passwords", 150, 10 * MINUTE)
RECOVERY = Rate("recovery", 60, 10 * MINUTE)
GUESTS = Rate("guests", 1500, HOUR)
DEMOS = Rate("demos", 600, HOUR)
LINKS = Rate("links", 3000, 10 * MINUTE, reads=True)  # a join is a visit and a post, at least
TV_CODES = Rate("tv-codes", 100, 10 * MINUTE, reads=True)  # a code is short enough to guess at
ROLLS = Rate("rolls", 600, MINUTE, per_user=True)  # each preview of the odds counts
TALK = Rate("talk", 60, MINUTE, per_user=True)
FORECASTS = Rate("forecasts", 30, MINUTE, per_user=True, reads=True)
IMPORTS = Rate("imports", 30, 10 * MINUTE, per_user=True)
PREVIEWS = Rate("previews", 300, 10 * MINUTE, per_user=True, reads=True)  # each reads its file
EXPORTS = Rate("exports", 20, 10 * MINUTE, per_user=True, reads=True)
PICTURES = Rate("pictures", 120, 10 * MINUTE, per_user=True)  # each is decoded by a process
CALCULATOR = Rate("calculator", 6000, MINUTE, reads=True)

RATES: dict[str, Rate] = {
    "account_login": SIGN_IN,
    "account_signup": SIGN_IN,
    "account_reset_password": PASSWORDS,
    "account_reset_password_from_key": PASSWORDS,
    "account_change_password": PASSWORDS,
    "change_email": PASSWORDS,
    "delete_account": PASSWORDS,
    "confirm_email": SIGN_IN,
    "send_confirmation": SIGN_IN,
    "recover": RECOVERY,
    "build_alone": GUESTS,
    "new_campaign": GUESTS,
    "arrive_with_file": GUESTS,
    "try_demo": DEMOS,
    "join": LINKS,
    "take_seat": LINKS,
    "shared_sheet": LINKS,
    "calendar_feed": LINKS,
    "tv_code": TV_CODES,
    "use_sign_in_link": LINKS,
    "say": TALK,
    "draw": TALK,
    "edit_message": TALK,
    "import_campaign": IMPORTS,
    "import_file": IMPORTS,
    "import_weapons": IMPORTS,
    "import_xp": IMPORTS,
    "import_notes": IMPORTS,
    "review_notes": PREVIEWS,
    "review_campaign": PREVIEWS,
    "review_file": PREVIEWS,
    "review_table": PREVIEWS,
    "export_campaign": EXPORTS,
    "add_picture": PICTURES,
    "page_picture": PICTURES,
    "export_notes": EXPORTS,
}
GAME_RATES = {rate.name: rate for rate in (ROLLS, FORECASTS, CALCULATOR)}
RATES |= {
    route: GAME_RATES[name]
    for game in GAMES.values()
    for name, routes in game.rate_limits.items()
    for route in routes
}

# The largest file that each form accepts.
UPLOADS: dict[str, int] = {
    "import_campaign": FILE_SIZE,
    "import_file": PART_SIZE,
    "import_notes": VAULT_SIZE,
    "import_weapons": SPREADSHEET_SIZE,
    "import_xp": SPREADSHEET_SIZE,
    "set_portrait": image_uploads.MOST_BYTES,
    "add_picture": image_uploads.MOST_BYTES,
    "page_picture": image_uploads.MOST_BYTES,
}
BESIDE_A_FILE = MB  # for the form's other fields
LARGEST_FORM = 3 * MB
# Bodies wait in the temporary folder before anyone is authorised, so their sum has a limit too.
ALL_UPLOADS = max(FILE_SIZE, VAULT_SIZE) + 200 * MB


def stated_size(url_name: str) -> int:
    return UPLOADS.get(url_name, LARGEST_FORM)


def accepts(url_name: str, body_size: int) -> bool:
    return body_size <= stated_size(url_name) + (BESIDE_A_FILE if url_name in UPLOADS else 0)
