"""The world as one member may see it."""

from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import Http404
from django.shortcuts import get_object_or_404

from campaigns.models import Member
from campaigns.table.models import Beast
from campaigns.world.mentions.syntax import Ref
from campaigns.world.models import Page, Secret, Step
from rules.messages import Message


def page_for(member: Member, page_id: str) -> Page:
    """The page, or a 404 that is the same whether it is hidden or does not exist."""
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


def quest_for(member: Member, page_id: str) -> Page:
    page = editable_page(member, page_id)
    if not page.is_quest:
        raise Http404
    return page


def secret_for(member: Member, secret_id: str) -> Secret:
    secrets = Secret.objects.visible_to(member).select_related("page")
    return get_object_or_404(secrets, id=secret_id)


def editable_step(member: Member, step_id: str) -> Step:
    step = get_object_or_404(Step.objects.visible_to(member), id=step_id)
    step.page = quest_for(member, step.page_id)
    return step


def secrets_on(page: Page, member: Member) -> list[Secret]:
    return [secret for secret in page.secrets.all() if secret.audience.visible_to(member)]


def steps_of(page: Page, member: Member) -> list[Step]:
    steps = page.steps.all() if page.is_quest else ()
    return [step for step in steps if member.is_referee or not step.hidden]


def stat_block(page: Page, member: Member) -> Beast | None:
    """The page's NPC from the bestiary, for referees only."""
    if not (page.beast_id and member.is_referee):
        return None
    return member.campaign.beasts.filter(id=page.beast_id).first()
