from django.http import Http404, HttpResponse

from campaigns.core.image_uploads import IMMUTABLE
from campaigns.models import Member
from campaigns.world.pictures import selectors
from campaigns.world.pictures.resizing import SIDES


def picture_response(member: Member, picture_id: str, size: str = "full") -> HttpResponse:
    """The image itself, or 404 for someone outside its audience."""
    if size not in SIDES:
        raise Http404
    image = selectors.image_of(selectors.picture_to_serve(member, picture_id), size)
    return HttpResponse(image, content_type="image/webp", headers=IMMUTABLE)
