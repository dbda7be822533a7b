from django.urls import path

from campaigns.core.paths import CAMPAIGN, CHARACTER
from campaigns.library.views import bulk_add, editor, entries, queue

LIBRARY = CAMPAIGN + "library/"
ENTRY = LIBRARY + "entries/<str:key>/"

urlpatterns = [
    path(LIBRARY, entries.library, name="library"),
    path(ENTRY, entries.entry, name="entry"),
    path(ENTRY + "availability/", entries.set_availability, name="entry_availability"),
    path(CHARACTER + "refund/", entries.refund_pick, name="refund_pick"),
    path(LIBRARY + "new/<slug:kind>/", editor.new_entry, name="new_entry"),
    path(LIBRARY + "recipes/<slug:recipe_key>/", editor.from_recipe, name="from_recipe"),
    path(CHARACTER + "propose/<slug:kind>/", editor.propose, name="propose"),
    path(ENTRY + "edit/", editor.edit_entry, name="edit_entry"),
    path(ENTRY + "copy/", editor.copy_entry, name="copy_entry"),
    path(ENTRY + "revisions/<slug:revision_id>/", editor.restore_entry, name="restore_entry"),
    path(CAMPAIGN + "house-rules/", editor.house_rules, name="house_rules"),
    path(CAMPAIGN + "queue/", queue.queue, name="queue"),
    path(ENTRY + "approve/", queue.approve_entry, name="approve_entry"),
    path(ENTRY + "return/", queue.return_entry, name="return_entry"),
    path(ENTRY + "discard/", queue.discard_entry, name="discard_entry"),
    path(LIBRARY + "samples/", bulk_add.samples, name="samples"),
    path(LIBRARY + "starter-pack/", bulk_add.add_starter_pack, name="add_starter_pack"),
    path(LIBRARY + "packs/", bulk_add.add_pack, name="add_pack"),
    path(LIBRARY + "copy/", bulk_add.copy_between, name="copy_between"),
    path(LIBRARY + "copy/<slug:source_id>/", bulk_add.copy_from, name="copy_from"),
]
