from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from campaigns import access
from campaigns.core.forms import posted
from campaigns.core.image_uploads import MOST_MEGABYTES, uploaded_picture
from campaigns.core.responses import back, flash, page_query, page_view, show_page
from campaigns.models import Member
from campaigns.world.pictures import selectors
from campaigns.world.pictures.forms import PictureForm, UploadForm
from campaigns.world.pictures.models import Picture
from campaigns.world.pictures.responses import picture_response
from campaigns.world.pictures.services import pictures, storing
from rules.messages import Message

PER_PAGE = 48


@page_view
def gallery(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.at_table(access.member(request, campaign_id))
    return show_gallery(request, member, UploadForm(None, member))


def show_gallery(request: HttpRequest, member: Member, form: UploadForm) -> HttpResponse:
    visible = Picture.objects.visible_to(member).order_by("-is_map", "-created", "id")
    context = {
        "member": member,
        "pictures": Paginator(visible, PER_PAGE).get_page(page_query(request).get("page")),
        "form": form,
        "most_megabytes": MOST_MEGABYTES,
    }
    return render(request, "pictures/gallery.html", context, status=form.status)


@require_POST
def add_picture(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.at_table(access.player(request, campaign_id))
    form = UploadForm(request.POST, member)
    if form.is_valid():
        with form.refusals():
            encoded = storing.accept(member.campaign, uploaded_picture(request))
            picture_id = pictures.add_picture(member, encoded, **form.details())
            return redirect("picture", campaign_id, picture_id)
    return show_gallery(request, member, form)


@page_view
def picture(request: HttpRequest, campaign_id: str, picture_id: str) -> HttpResponse:
    member = access.member(request, campaign_id)
    found = selectors.picture_for(member, picture_id)
    return show_picture(request, member, found, PictureForm(None, found))


def show_picture(
    request: HttpRequest, member: Member, found: Picture, form: PictureForm
) -> HttpResponse:
    context = {
        "member": member,
        "picture": found,
        "pins": selectors.pins_of(member, found),
        "pages": selectors.pages_with(member, found),
        "form": form,
    }
    return render(request, "pictures/picture.html", context, status=form.status)


@require_POST
def edit_picture(request: HttpRequest, campaign_id: str, picture_id: str) -> HttpResponse:
    member = access.player(request, campaign_id)
    found = selectors.editable_picture(member, picture_id)
    form = PictureForm(posted(request), found)
    if form.is_valid():
        with form.refusals():
            pictures.edit_picture(member, found.id, **form.cleaned_data)
            return show_page(request, found)
    return show_picture(request, member, found, form)


@require_POST
def set_hidden(
    request: HttpRequest, campaign_id: str, picture_id: str, hidden: bool
) -> HttpResponse:
    member = access.player(request, campaign_id)
    pictures.set_picture_hidden(member, picture_id, hidden=hidden)
    return back(request, selectors.picture_for(member, picture_id))


@require_POST
def delete_picture(request: HttpRequest, campaign_id: str, picture_id: str) -> HttpResponse:
    member = access.player(request, campaign_id)
    pictures.delete_picture(member, picture_id)
    if member.campaign.over_quota:
        flash(request, Message("The picture was deleted for good, to make room."))
    else:
        flash(request, Message("The picture was deleted. History can undo that."))
    return redirect("pictures", campaign_id)


@require_safe
def picture_file(
    request: HttpRequest, campaign_id: str, picture_id: str, picture_size: str
) -> HttpResponse:
    return picture_response(access.member(request, campaign_id), picture_id, picture_size)
