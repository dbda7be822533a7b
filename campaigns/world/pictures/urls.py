from django.urls import path

from campaigns.core.paths import CAMPAIGN
from campaigns.table.tv.urls import TV
from campaigns.world.pictures.views import gallery, pages, pins, showing
from campaigns.world.urls import PAGE

PICTURES = CAMPAIGN + "pictures/"
PICTURE = PICTURES + "<slug:picture_id>/"
PIN = PICTURE + "pins/<slug:pin_id>/"
FILE = "<slug:picture_size>.webp"
SHOWN = CAMPAIGN + "shown/"

urlpatterns = [
    path(PICTURES, gallery.gallery, name="pictures"),
    path(PICTURES + "add/", gallery.add_picture, name="add_picture"),
    path(PICTURE, gallery.picture, name="picture"),
    path(PICTURE + FILE, gallery.picture_file, name="picture_file"),
    path(PICTURE + "edit/", gallery.edit_picture, name="edit_picture"),
    path(PICTURE + "hide/", gallery.set_hidden, {"hidden": True}, name="hide_picture"),
    path(PICTURE + "reveal/", gallery.set_hidden, {"hidden": False}, name="reveal_picture"),
    path(PICTURE + "delete/", gallery.delete_picture, name="delete_picture"),
    path(PICTURE + "new-pin/", pins.edit_pin, name="new_pin"),
    path(PIN, pins.edit_pin, name="edit_pin"),
    path(PIN + "delete/", pins.delete_pin, name="delete_pin"),
    path(PAGE + "picture/", pages.page_picture, name="page_picture"),
    path(PAGE + "picture/choose/", pages.choose_page_picture, name="choose_page_picture"),
    path(PAGE + "show/", showing.show_page, name="show_page"),
    path(PICTURE + "show/", showing.show_picture, name="show_picture"),
    path(SHOWN, showing.shown, name="shown"),
    path(SHOWN + "stop/", showing.stop_showing, name="stop_showing"),
    path(SHOWN + "put-away/", showing.put_away, name="put_away"),
    path(TV + "pictures/<slug:picture_id>/" + FILE, showing.tv_picture, name="tv_picture"),
]
