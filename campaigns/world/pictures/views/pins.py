from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaigns import access
from campaigns.core.forms import posted
from campaigns.core.responses import show_page
from campaigns.world.pictures import selectors
from campaigns.world.pictures.forms import PinForm
from campaigns.world.pictures.services import pins


def edit_pin(
    request: HttpRequest, campaign_id: str, picture_id: str, pin_id: str = ""
) -> HttpResponse:
    member = access.player(request, campaign_id)
    picture = selectors.picture_for(member, picture_id)
    pin = selectors.editable_pin(member, picture, pin_id) if pin_id else None
    form = PinForm(posted(request), member, pin)
    if form.is_valid():
        with form.refusals():
            pins.save_pin(member, picture.id, form.place(), pin_id, form.cleaned_data["version"])
            return show_page(request, picture)
    context = {
        "member": member,
        "picture": picture,
        "pin": pin,
        "pins": [each for each in selectors.pins_of(member, picture) if each.id != pin_id],
        "form": form,
    }
    return render(request, "pictures/pin.html", context, status=form.status)


@require_POST
def delete_pin(
    request: HttpRequest, campaign_id: str, picture_id: str, pin_id: str
) -> HttpResponse:
    pins.delete_pin(access.player(request, campaign_id), picture_id, pin_id)
    return show_page(request, "picture", campaign_id, picture_id)
