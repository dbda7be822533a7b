"""Talk, which no undo takes back."""

from tests.benchmarks.scenarios.steps import press, visit


def talking(world):
    referee, table = world.referee, world.pages["table"]
    yield press(referee, table, "say", text="2d6 + 3 in the dark")
    yield press(referee, table, "edit_message", text="in the fog")
    yield visit(referee, world.member.campaign.messages.latest("at").get_absolute_url())
    yield press(referee, table, "draw", about="demo-meetings")
    for route in ("show_message", "stash_draw", "delete_message"):
        yield press(referee, table, route)
