from django.urls import path

from campaigns.core.paths import CAMPAIGN, CHARACTER
from campaigns.sessions import views
from campaigns.sessions.ledger import views as ledger

SESSION = "sessions/<slug:session_id>/"

urlpatterns = [
    path(CAMPAIGN + "ledger/", ledger.ledger, name="ledger"),
    path(CAMPAIGN + "end-session/", views.end_session, name="end_session"),
    path(CAMPAIGN + SESSION, views.session, name="session"),
    path(CAMPAIGN + SESSION + "edit/", views.edit_session, name="edit_session"),
    path(CAMPAIGN + SESSION + "delete/", views.delete_session, name="delete_session"),
    path(CAMPAIGN + SESSION + "notes/", views.write_recap_note, name="write_recap_note"),
    path(
        CAMPAIGN + SESSION + "notes/<slug:note_id>/remove/",
        views.remove_recap_note,
        name="remove_recap_note",
    ),
    path(CHARACTER + SESSION + "correct/", ledger.correct_award, name="correct_award"),
    path(CHARACTER + "xp/", ledger.xp, name="xp"),
    path(CHARACTER + "xp/add/", ledger.add_xp, name="add_xp"),
    path(CHARACTER + "xp/adjust/", ledger.adjust_xp, name="adjust_xp"),
    path(CHARACTER + "xp/claim/", ledger.settle_claim, name="settle_claim"),
    path(CHARACTER + SESSION, views.past_sheet, name="past_sheet"),
]
