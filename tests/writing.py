"""Filling in the entry editor."""


def rows(name, *each):
    """`rows("effects", {"type": "modify:attack", "amount": "5"})`, as the form names them."""
    return {f"{name}-{n}-{key}": value for n, row in enumerate(each) for key, value in row.items()}


def modifiers(**amounts):
    return rows("effects", *({"type": f"modify:{k}", "amount": n} for k, n in amounts.items()))


def write(person, table, kind, **typed):
    editor = person.get(table.url("new_entry", kind))
    return editor.press("Save" if person.member.is_referee else "Propose it", typed)


def named(table, name):
    return next((entry for entry in table.library.values() if entry.name == name), None)
