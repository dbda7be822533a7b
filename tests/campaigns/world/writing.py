"""Writing in the world through its forms."""

from campaigns.journal.models import Action
from campaigns.journal.services import undo
from campaigns.world.models import Page


def write(table, person, title, text="", **fields):
    form = person.get(table.url("new_page"))
    saved = form.press("Save the page", title=title, text=text, **fields)
    assert saved.status == 200, saved
    return Page.objects.get(id=saved.path.split("/")[-2])


def public(table, title, text="", **fields):
    return write(table, table.referee, title, text, shown="on", **fields)


def read(person, page):
    return person.get(page.get_absolute_url())


def editor(table, person, page):
    return person.get(table.url("edit_page", page))


def typed_in(form, name="text"):
    return form.select_one(f"textarea[name={name}]").text.removeprefix("\n")


def add_secret(table, page, text):
    read(table.referee, page).press("Keep the secret", text=text)
    return page.secrets.last()


def undo_last(person):
    undo(person.member, Action.objects.latest("id").id)
