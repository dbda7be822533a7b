"""The steps by which people sign in and take seats."""

import re

NEW = "a quite new password"


def sign_in(person, email, password):
    return person.get("/accounts/login/").press("Sign in", login=email, password=password)


def signed_in(person):
    return person.get("/accounts/").path == "/accounts/"


def path_in(text):
    """The path of the link in a mail, or in what a command printed."""
    return re.search(r"https?://[^/]+(/\S+)", text)[1]


def seat_link(table, person):
    page = table.referee.get(table.url("people"))
    page = page.press("Make a seat link", within=f"#seat-{person.seat_id}")
    return path_in(page.select_one("#link")["value"])
