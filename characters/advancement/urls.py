from django.urls import path

from campaigns.paths import CAMPAIGN, CHARACTER
from characters.advancement import level_views, session_views, views

SESSION = "sessions/<slug:session_id>/"

urlpatterns = [
    path(CAMPAIGN + "ledger/", views.ledger, name="ledger"),
    path(CAMPAIGN + "end-session/", session_views.end_session, name="end_session"),
    path(CAMPAIGN + SESSION, session_views.session, name="session"),
    path(CAMPAIGN + SESSION + "edit/", session_views.edit_session, name="edit_session"),
    path(CAMPAIGN + SESSION + "delete/", session_views.delete_session, name="delete_session"),
    path(CHARACTER + SESSION + "correct/", views.correct_award, name="correct_award"),
    path(CHARACTER + "xp/", views.xp, name="xp"),
    path(CHARACTER + "xp/add/", views.add_xp, name="add_xp"),
    path(CHARACTER + "xp/adjust/", views.adjust_xp, name="adjust_xp"),
    path(CHARACTER + "xp/claim/", views.settle_claim, name="settle_claim"),
    path(CHARACTER + "level-up/", level_views.level_up, name="level_up"),
    path(CHARACTER + "level-up/undo/", level_views.undo_level_up, name="undo_level_up"),
]
