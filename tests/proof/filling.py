"""Filling in any of the app's forms, by what its controls look like."""

from tests.characters.profile.pictures import picture
from tests.fenaria.discord.mock import ADDRESS
from tests.fenaria.transfer.tables import WEAPONS, XP_LIST, zipped
from tests.pages import form_around, form_of, name_of, value_of
from tests.proof.calls import Call
from tests.proof.planted import MARKUP, PASSWORD

TYPED = "[name]:not(button, [disabled], [type=hidden], [type=file])"
BY_TYPE = {"email": "new@example.org", "password": PASSWORD, "date": "2026-03-12", "number": "2"}
BY_NAME = {"q": "zq", "dice": "2 5", "modifier": "2", "xp": "2", "amount": "2"}


def fillings(table, call, button):
    """The form with every blank filled, with only the required ones, and as it came."""
    form, values = form_around(button), form_of(button, call.path)[1]
    blanks = [each for each in form.parent.css(TYPED) if not any(values.get(name_of(each), ()))]
    files = {name_of(each): file_for(table, call) for each in form.css("[type=file]")}
    for filled in (blanks, [each for each in blanks if "required" in each.attributes], []):
        sent = values | {name_of(each): [typed(table, call, each)] for each in reversed(filled)}
        yield (
            call.replace(form=sent, files=files)
            if form.attributes.get("method") == "post"
            else call.replace(query=sent)
        )


def typed(table, call, control):
    by_name = BY_NAME | {"login": table.ana.user.email, "address": ADDRESS}
    kind = control.attributes.get("type")
    if control.tag == "select":
        return ["", *map(value_of, control.css("option"))][-1]
    if kind in ("checkbox", "radio"):
        return value_of(control, "on")
    if call.route == "delete_campaign":
        return table.campaign.name
    usual = "2" if control.attributes.get("inputmode") in ("numeric", "decimal") else MARKUP
    return by_name.get(name_of(control)) or BY_TYPE.get(kind, usual)


def file_for(table, call):
    exports = {
        "import_file": table.url("export_character", table.spare),
        "import_campaign": table.url("export_campaign"),
    }
    if call.route in exports:
        return Call(table.spectator, exports[call.route]).send()[0].content
    files = {"import_weapons": WEAPONS, "import_xp": XP_LIST, "set_portrait": picture((8, 8))}
    files |= dict.fromkeys(("add_picture", "page_picture"), files["set_portrait"])
    files["import_notes"] = zipped({"Places/Inn.md": f"{MARKUP} [[Errand]] %%A cellar%%"})
    return files[call.route]
