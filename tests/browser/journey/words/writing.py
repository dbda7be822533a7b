"""The library's forms."""


def begin(writer, kind, name):
    writer.go_to("Library")
    writer.follow(kind, "#write")
    writer.type("Name", name)


def _add_row(writer, rows, invitation, opening, answers):
    row = f"#{rows}-{writer.page.locator(f'#{rows} [role=group]').count()}"
    writer.select(invitation, opening)
    for label, answer in answers.items():
        is_list = writer.field(label, row).evaluate("field => field.matches('select')")
        (writer.select if is_list else writer.type)(label, answer, row)


def add_dependency(writer, opening, answers):
    _add_row(writer, "requirements", "Add a dependency…", opening, answers)


def add_effect(writer, opening, answers):
    _add_row(writer, "effects", "Add an effect…", opening, answers)


def needs(writer, value, amount):
    add_dependency(writer, f"{value} at least…", {"At least": amount})


def modifies(writer, **amounts):
    for value, amount in amounts.items():
        add_effect(writer, f"{value} + or −…", {"By": amount})


def save(writer, *reading):
    """Save the entry, which must read the same in its preview and on its own page."""
    writer.sees(*reading, at="#editor #reading")
    writer.press("Save")
    writer.sees("Who holds it", *reading)


def open_entry(reader, name):
    reader.go_to("Library")
    with reader.page.expect_navigation():
        reader.tap(reader.page.locator(f'a.entry:has(> b:text-is("{name}"))'))
