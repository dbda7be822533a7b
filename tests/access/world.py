from campaigns.world.models import Draft, Page, Revision, Secret, Step

ROUTES = {
    **dict.fromkeys(("world", "page", "page_revisions"), "spectator"),
    **dict.fromkeys(("mention_choices", "preview_text"), "spectator"),
    **dict.fromkeys(("new_page", "page_draft", "discard_page_draft"), "player"),
    # The page here is Ana's, and is not open for the party to write in.
    **dict.fromkeys(("edit_page", "restore_page", "quest_state"), "its player"),
    **dict.fromkeys(("reveal_page", "hide_page", "delete_page"), "its player"),
    **dict.fromkeys(("add_step", "edit_step", "tick_step"), "its player"),
    **dict.fromkeys(("move_step_up", "delete_step"), "its player"),
    **dict.fromkeys(("add_secret", "edit_secret", "delete_secret"), "referee"),
    **dict.fromkeys(("reveal_secret", "hide_secret", "reveal_step"), "referee"),
    **dict.fromkeys(("edit_reward", "pay_reward"), "referee"),
}
SEEN_BY_BOTH = ("world", "page", "edit_page")
FRAGMENTS = ("mention_choices",)


def ids(table):
    page = Page.objects.create(
        campaign=table.campaign, title="Ford", kind="quest", hidden=False, author=table.ana.member
    )
    Step.objects.create(page=page, text="Wade")
    return ids_on(page, table.ana.seat_id)


def demo_ids(demo):
    return ids_on(demo.campaign.pages.get(kind="quest"), demo.player.seat_id)


def ids_on(page, seat_id):
    return {
        "page_id": page.id,
        "step_id": page.steps.first().id,
        "secret_id": Secret.objects.create(page=page, text="…", readers=[seat_id]).id,
        "page_revision_id": Revision.objects.create(page=page, title="…", hidden=False).id,
        "draft_id": Draft.objects.create(member_id=seat_id, values={"title": ""}).id,
    }
