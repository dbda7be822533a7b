from django.urls import path

from campaigns.core.paths import CAMPAIGN, CHARACTER
from characters.profile import notebooks
from characters.profile.services import sharing as services_sharing
from characters.profile.services import status
from characters.profile.views import manage, printing, sharing

urlpatterns = [
    path(CHARACTER + "manage/", manage.manage, name="manage"),
    path(CHARACTER + "retire/", manage.press, {"service": status.retire}, name="retire"),
    path(CHARACTER + "dead/", manage.press, {"service": status.mark_dead}, name="mark_dead"),
    path(CHARACTER + "back/", manage.press, {"service": status.bring_back}, name="bring_back"),
    path(CHARACTER + "copy/", manage.copy_here, name="copy_here"),
    path(CHARACTER + "copy/home/", manage.copy_home, name="copy_home"),
    path(CHARACTER + "delete/", manage.delete, name="delete_character"),
    path(CHARACTER + "notes/", manage.notes, {"notebook": notebooks.PRIVATE}, name="private_notes"),
    path(
        CHARACTER + "secrets/", manage.notes, {"notebook": notebooks.REFEREE}, name="referee_notes"
    ),
    path(CHARACTER + "look/", manage.set_look, name="set_look"),
    path(CHARACTER + "given/", manage.give_entry, name="give_entry"),
    path(CHARACTER + "given/take-back/", manage.take_back_entry, name="take_back_entry"),
    path(CHARACTER + "portrait/", manage.set_portrait, name="set_portrait"),
    path(CHARACTER + "portrait/remove/", manage.remove_portrait, name="remove_portrait"),
    path(CHARACTER + "portrait/<slug:portrait_id>.webp", manage.portrait, name="portrait"),
    path(CHARACTER + "override/", manage.override, name="override"),
    path(CHARACTER + "override/lift/", manage.lift_override, name="lift_override"),
    path(CHARACTER + "waive/withdraw/", manage.withdraw_waiver, name="withdraw_waiver"),
    path(CHARACTER + "share/", manage.press, {"service": services_sharing.share}, name="share"),
    path(
        CHARACTER + "share/revoke/",
        manage.press,
        {"service": services_sharing.revoke},
        name="unshare",
    ),
    path("share/<slug:share_token>/", sharing.shared_sheet, name="shared_sheet"),
    path("share/<slug:share_token>/portrait/", sharing.shared_portrait, name="shared_portrait"),
    path(CHARACTER + "print/", printing.sheet, name="print_sheet"),
    path(CAMPAIGN + "print/", printing.party, name="print_party"),
    path(CAMPAIGN + "print/blank/", printing.blank, name="print_blank"),
    path(CAMPAIGN + "print/library/", printing.handout, name="print_library"),
]
