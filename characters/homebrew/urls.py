from django.urls import path

from campaigns.paths import CAMPAIGN, CHARACTER
from characters.homebrew.views import editor, library, queue, rebuilds, stocking

LIBRARY = CAMPAIGN + "library/"
ENTRY = LIBRARY + "entries/<str:key>/"

urlpatterns = [
    path(LIBRARY, library.library, name="library"),
    path(ENTRY, library.entry, name="entry"),
    path(ENTRY + "availability/", library.set_availability, name="entry_availability"),
    path(CHARACTER + "refund/", library.refund_pick, name="refund_pick"),
    path(LIBRARY + "new/<slug:kind>/", editor.new_entry, name="new_entry"),
    path(CHARACTER + "propose/<slug:kind>/", editor.propose, name="propose"),
    path(ENTRY + "edit/", editor.edit_entry, name="edit_entry"),
    path(ENTRY + "copy/", editor.copy_entry, name="copy_entry"),
    path(ENTRY + "revisions/<slug:revision_id>/", editor.restore_entry, name="restore_entry"),
    path(CAMPAIGN + "house-rules/", editor.house_rules, name="house_rules"),
    path(CAMPAIGN + "queue/", queue.queue, name="queue"),
    path(ENTRY + "approve/", queue.approve_entry, name="approve_entry"),
    path(ENTRY + "return/", queue.return_entry, name="return_entry"),
    path(ENTRY + "discard/", queue.discard_entry, name="discard_entry"),
    path(CHARACTER + "rebuild/", rebuilds.ask_rebuild, name="ask_rebuild"),
    path(CHARACTER + "rebuild/grant/", rebuilds.grant_rebuild, name="grant_rebuild"),
    path(CHARACTER + "rebuild/return/", rebuilds.return_rebuild, name="return_rebuild"),
    path(CHARACTER + "rebuild/withdraw/", rebuilds.withdraw_rebuild, name="withdraw_rebuild"),
    path(LIBRARY + "samples/", stocking.samples, name="samples"),
    path(LIBRARY + "starter-pack/", stocking.add_starter_pack, name="add_starter_pack"),
    path(LIBRARY + "copy/", stocking.copy_between, name="copy_between"),
    path(LIBRARY + "copy/<slug:source_id>/", stocking.copy_from, name="copy_from"),
]
