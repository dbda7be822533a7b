from functools import partial

from django.urls import path

from campaigns.core.paths import CAMPAIGN, CHARACTER
from characters import buttons
from characters.profile import forms, notebooks
from characters.profile.services import gifts, looks, overrides, portraits, status
from characters.profile.services import sharing as services_sharing
from characters.profile.views import manage, printing, sharing
from characters.services import waivers

button = partial(buttons.button, "manage")
referees_button = partial(button, referees_only=True)

urlpatterns = [
    path(CHARACTER + "manage/", manage.manage, name="manage"),
    path(CHARACTER + "retire/", button(status.retire), name="retire"),
    path(CHARACTER + "dead/", button(status.mark_dead), name="mark_dead"),
    path(CHARACTER + "back/", button(status.bring_back), name="bring_back"),
    path(CHARACTER + "copy/", manage.copy_here, name="copy_here"),
    path(CHARACTER + "copy/home/", manage.copy_home, name="copy_home"),
    path(CHARACTER + "delete/", manage.delete, name="delete_character"),
    path(CHARACTER + "notes/", manage.notes, {"notebook": notebooks.PRIVATE}, name="private_notes"),
    path(
        CHARACTER + "secrets/", manage.notes, {"notebook": notebooks.REFEREE}, name="referee_notes"
    ),
    path(CHARACTER + "look/", button(looks.set_look, forms.LookForm), name="set_look"),
    path(
        CHARACTER + "given/", referees_button(gifts.give_entry, forms.GiftForm), name="give_entry"
    ),
    path(
        CHARACTER + "given/take-back/",
        referees_button(gifts.take_back_entry, forms.GiftForm),
        name="take_back_entry",
    ),
    path(CHARACTER + "portrait/", manage.set_portrait, name="set_portrait"),
    path(
        CHARACTER + "portrait/remove/",
        button(partial(portraits.set_portrait, image=None)),
        name="remove_portrait",
    ),
    path(CHARACTER + "portrait/<slug:portrait_id>.webp", manage.portrait, name="portrait"),
    path(CHARACTER + "override/", manage.override, name="override"),
    path(
        CHARACTER + "override/lift/",
        referees_button(overrides.lift_override, forms.LiftForm),
        name="lift_override",
    ),
    path(
        CHARACTER + "waive/withdraw/",
        referees_button(waivers.withdraw_waiver, forms.WaiverForm),
        name="withdraw_waiver",
    ),
    path(CHARACTER + "share/", button(services_sharing.share), name="share"),
    path(CHARACTER + "share/revoke/", button(services_sharing.revoke), name="unshare"),
    path("share/<slug:share_token>/", sharing.shared_sheet, name="shared_sheet"),
    path("share/<slug:share_token>/portrait/", sharing.shared_portrait, name="shared_portrait"),
    path(CHARACTER + "print/", printing.sheet, name="print_sheet"),
    path(CAMPAIGN + "print/", printing.party, name="print_party"),
    path(CAMPAIGN + "print/blank/", printing.blank, name="print_blank"),
    path(CAMPAIGN + "print/library/", printing.handout, name="print_library"),
]
