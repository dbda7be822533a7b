from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns import access
from campaigns.core.image_uploads import IMMUTABLE
from campaigns.models import Member
from campaigns.world.pictures import selectors
from campaigns.world.pictures.resizing import SIDES


@require_safe
def picture_file(
    request: HttpRequest, campaign_id: str, picture_id: str, picture_size: str
) -> HttpResponse:
    return picture_response(access.member(request, campaign_id), picture_id, picture_size)


def picture_response(member: Member, picture_id: str, size: str = "full") -> HttpResponse:
    if size not in SIDES:
        raise Http404
    image = selectors.image_of(selectors.picture_to_serve(member, picture_id), size)
    return HttpResponse(image, content_type="image/webp", headers=IMMUTABLE)
