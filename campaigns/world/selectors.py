"""The world as one member may see it."""

from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import Http404

from campaigns.models import Member
from campaigns.world.mentions.syntax import Ref
from campaigns.world.models import Page, Secret
from rules.messages import Message


def page_for(member: Member, page_id: str) -> Page:
    """A hidden page answers as one that never was."""
    page = member.campaign.pages.filter(id=page_id).first()
    if page is None or not page.audience.visible_to(member):
        raise Http404
    return page


def editable_page(member: Member, page_id: str) -> Page:
    page = page_for(member, page_id)
    if not page.editable_by(member):
        raise PermissionDenied(Message("This page is not open for the party to write in."))
    return page


def own_page(member: Member, page_id: str) -> Page:
    page = page_for(member, page_id)
    if not page.answers_to(member):
        raise PermissionDenied(Message("Only its writer or a referee can do that."))
    return page


def shows_picture(member: Member, picture_id: str) -> bool:
    """Whether a page or a secret that the member reads has this picture."""
    within = Q(text__contains=Ref("picture", picture_id).needle)
    pages = Page.objects.visible_to(member)
    return (
        pages.filter(picture=picture_id).exists()
        or pages.filter(within).exists()
        or Secret.objects.known_to(member).filter(within).exists()
    )
