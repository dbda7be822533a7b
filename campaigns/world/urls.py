from django.urls import path

from campaigns.core.paths import CAMPAIGN
from campaigns.world.views import editor, pages, quests, secrets, writing

WORLD = CAMPAIGN + "world/"
PAGE = WORLD + "pages/<slug:page_id>/"
DRAFT = WORLD + "drafts/<slug:draft_id>/"
SECRET = WORLD + "secrets/<slug:secret_id>/"
STEP = WORLD + "steps/<slug:step_id>/"

urlpatterns = [
    path(WORLD, pages.world, name="world"),
    path(PAGE, pages.page, name="page"),
    path(PAGE + "reveal/", pages.reveal_page, name="reveal_page"),
    path(PAGE + "hide/", pages.hide_page, name="hide_page"),
    path(PAGE + "delete/", pages.delete_page, name="delete_page"),
    path(WORLD + "new/", editor.new_page, name="new_page"),
    path(PAGE + "edit/", editor.edit_page, name="edit_page"),
    path(PAGE + "revisions/", editor.page_revisions, name="page_revisions"),
    path(PAGE + "revisions/<slug:page_revision_id>/", editor.restore_page, name="restore_page"),
    path(DRAFT, editor.open_draft, name="page_draft"),
    path(DRAFT + "discard/", editor.discard_draft, name="discard_page_draft"),
    path(PAGE + "secrets/", secrets.add_secret, name="add_secret"),
    path(SECRET, secrets.edit_secret, name="edit_secret"),
    path(SECRET + "reveal/", secrets.reveal_secret, name="reveal_secret"),
    path(SECRET + "hide/", secrets.hide_secret, name="hide_secret"),
    path(SECRET + "delete/", secrets.delete_secret, name="delete_secret"),
    path(PAGE + "steps/", quests.add_step, name="add_step"),
    path(STEP, quests.edit_step, name="edit_step"),
    path(STEP + "tick/", quests.tick_step, name="tick_step"),
    path(STEP + "reveal/", quests.reveal_step, name="reveal_step"),
    path(STEP + "up/", quests.move_step_up, name="move_step_up"),
    path(STEP + "delete/", quests.delete_step, name="delete_step"),
    path(PAGE + "state/", quests.quest_state, name="quest_state"),
    path(PAGE + "reward/", quests.edit_reward, name="edit_reward"),
    path(PAGE + "reward/pay/", quests.pay_reward, name="pay_reward"),
    path(WORLD + "mentions/", writing.mention_choices, name="mention_choices"),
    path(WORLD + "preview/", writing.preview_text, name="preview_text"),
]
