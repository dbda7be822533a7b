from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaigns import access
from campaigns.core.forms import posted
from campaigns.core.image_uploads import MOST_MEGABYTES, uploaded_picture
from campaigns.world.pictures.forms import ChosenPictureForm, PagePictureForm
from campaigns.world.pictures.models import Picture
from campaigns.world.pictures.services import pictures, storing
from campaigns.world.selectors import editable_page

PER_PAGE = 24


def page_picture(request: HttpRequest, campaign_id: str, page_id: str) -> HttpResponse:
    member = access.player(request, campaign_id)
    page = editable_page(member, page_id)
    form = PagePictureForm(posted(request))
    if form.is_valid():
        with form.refusals():
            encoded = storing.accept(member.campaign, uploaded_picture(request))
            pictures.upload_page_picture(member, page.id, encoded, form.cleaned_data["description"])
            return redirect(page)
    visible = Picture.objects.visible_to(member).order_by("-created", "id")
    context = {
        "member": member,
        "page": page,
        "pictures": Paginator(visible, PER_PAGE).get_page(request.GET.get("page")),
        "form": form,
        "most_megabytes": MOST_MEGABYTES,
    }
    return render(request, "pictures/page_picture.html", context, status=form.status)


@require_POST
def choose_page_picture(request: HttpRequest, campaign_id: str, page_id: str) -> HttpResponse:
    member = access.player(request, campaign_id)
    pictures.set_page_picture(member, page_id, ChosenPictureForm(request.POST).require()["chosen"])
    return redirect("page", campaign_id, page_id)
