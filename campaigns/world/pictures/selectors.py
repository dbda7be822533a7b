"""Pictures as one member may see them."""

from django.http import Http404

from campaigns.models import Member
from campaigns.world.pictures.models import Picture, PictureFile


def image_of(picture: Picture, size: str = "full") -> bytes:
    file = PictureFile.objects.filter(id=picture.file_id)
    image = file.values_list(size, flat=True).get() or file.values_list("full", flat=True).get()
    return bytes(image)


def picture_to_serve(member: Member, picture_id: str) -> Picture:
    picture = member.campaign.pictures.filter(id=picture_id).first()
    if picture is None or not picture.audience.visible_to(member):
        raise Http404
    return picture
