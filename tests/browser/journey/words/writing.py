"""The library's forms."""


def begin(writer, kind, name):
    writer.go_to("Library")
    if writer.page.locator("#more-kinds a", has_text=writer.worded(kind)).count():
        writer.unfold("More kinds")
    writer.follow(kind, "#write")
    writer.type("Name", name)


def add_row(writer, invitation, opening, answers):
    row = f"#{writer.field(invitation).get_attribute('name').removesuffix('-type')}"
    writer.select(invitation, opening)
    for label, answer in answers.items():
        field = writer.field(label, row)
        if field.evaluate("field => field.closest('details:not([open])') !== null"):
            writer.tap(writer.page.locator(f"{row}-more > summary"))
        is_list = field.evaluate("field => field.matches('select')")
        (writer.select if is_list else writer.type)(label, answer, row)
    return row


def add_dependency(writer, opening, answers):
    add_row(writer, "Add a dependency…", opening, answers)


def add_effect(writer, opening, answers):
    return add_row(writer, "Add an effect…", opening, answers)


def only_when(writer, row, opening, answers):
    writer.tap(writer.page.locator(f"{row}-more > summary"))
    add_row(writer, "Say when it counts…", opening, answers)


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
