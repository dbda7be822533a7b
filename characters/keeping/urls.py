from django.urls import path

from campaigns.paths import CAMPAIGN, CHARACTER
from characters.keeping import notes, printing, sharing, status, views

urlpatterns = [
    path(CHARACTER + "manage/", views.manage, name="manage"),
    path(CHARACTER + "retire/", views.press, {"service": status.retire}, name="retire"),
    path(CHARACTER + "dead/", views.press, {"service": status.mark_dead}, name="mark_dead"),
    path(CHARACTER + "back/", views.press, {"service": status.bring_back}, name="bring_back"),
    path(CHARACTER + "copy/", views.copy_here, name="copy_here"),
    path(CHARACTER + "copy/home/", views.copy_home, name="copy_home"),
    path(CHARACTER + "delete/", views.delete, name="delete_character"),
    path(CHARACTER + "notes/", views.notes, {"notebook": notes.PRIVATE}, name="private_notes"),
    path(CHARACTER + "secrets/", views.notes, {"notebook": notes.REFEREE}, name="referee_notes"),
    path(CHARACTER + "portrait/", views.set_portrait, name="set_portrait"),
    path(CHARACTER + "portrait/remove/", views.remove_portrait, name="remove_portrait"),
    path(CHARACTER + "portrait/<slug:portrait_id>.webp", views.portrait, name="portrait"),
    path(CHARACTER + "override/", views.override, name="override"),
    path(CHARACTER + "override/lift/", views.lift_override, name="lift_override"),
    path(CHARACTER + "waive/withdraw/", views.withdraw_waiver, name="withdraw_waiver"),
    path(CHARACTER + "share/", views.press, {"service": sharing.share}, name="share"),
    path(CHARACTER + "share/revoke/", views.press, {"service": sharing.revoke}, name="unshare"),
    path("share/<slug:share_token>/", sharing.shared_sheet, name="shared_sheet"),
    path("share/<slug:share_token>/portrait/", sharing.shared_portrait, name="shared_portrait"),
    path(CHARACTER + "print/", printing.sheet, name="print_sheet"),
    path(CAMPAIGN + "print/", printing.party, name="print_party"),
    path(CAMPAIGN + "print/blank/", printing.blank, name="print_blank"),
    path(CAMPAIGN + "print/library/", printing.handout, name="print_library"),
]
