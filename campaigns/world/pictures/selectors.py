"""Pictures and pins as one member may see them."""

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from campaigns.core.wording import by_name
from campaigns.models import Member
from campaigns.world.models import Page
from campaigns.world.pictures.models import Picture, PictureFile, Pin
from campaigns.world.selectors import shows_picture
from rules.messages import Message

NOT_YOURS = Message("Only whoever added it, or a referee, can change it.")


def image_of(picture: Picture, size: str = "full") -> bytes:
    file = PictureFile.objects.filter(id=picture.file_id)
    image = file.values_list(size, flat=True).get() or file.values_list("full", flat=True).get()
    return bytes(image)


def picture_for(member: Member, picture_id: str) -> Picture:
    """The picture, or a 404 that is the same whether it is hidden or does not exist."""
    return get_object_or_404(Picture.objects.visible_to(member), id=picture_id)


def editable_picture(member: Member, picture_id: str) -> Picture:
    picture = picture_for(member, picture_id)
    if not picture.answers_to(member):
        raise PermissionDenied(NOT_YOURS)
    return picture


def picture_to_serve(member: Member, picture_id: str) -> Picture:
    """A picture that the member may see, or a hidden one that is on the table or on a page they
    read.
    """
    campaign = member.campaign
    picture = get_object_or_404(campaign.pictures, id=picture_id)
    on_table = campaign.is_showing and campaign.shown == picture.id
    if not (picture.audience.visible_to(member) or on_table or shows_picture(member, picture.id)):
        raise Http404
    return picture


def pages_with(member: Member, picture: Picture) -> list[Page]:
    pages = Page.objects.visible_to(member).filter(picture=picture)
    return by_name(pages.defer("text").order_by("id"))


def pins_of(member: Member, picture: Picture) -> list[Pin]:
    if not picture.is_map:
        return []
    return by_name(_pins(member, picture).order_by("created", "id"), "name")


def editable_pin(member: Member, picture: Picture, pin_id: str) -> Pin:
    pin = get_object_or_404(_pins(member, picture), id=pin_id)
    if not pin.answers_to(member):
        raise PermissionDenied(NOT_YOURS)
    return pin


def _pins(member: Member, picture: Picture) -> QuerySet[Pin]:
    return picture.pins.all().visible_to(member).select_related("page").defer("page__text")
