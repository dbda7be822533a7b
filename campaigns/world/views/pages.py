"""Reading the world, and deciding who reads a page."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaigns import access
from campaigns.core.forms import Form
from campaigns.core.responses import back, flash, page_query, page_view, show_page
from campaigns.core.versions import version_of
from campaigns.library.selectors.entries import library_for
from campaigns.models import Member
from campaigns.world import selectors
from campaigns.world.catalogue import PLURALS, catalogue_for
from campaigns.world.forms import RevealForm
from campaigns.world.mentions.reading import Reader
from campaigns.world.models import Page, Secret
from campaigns.world.rewards import Reward
from campaigns.world.services import pages
from campaigns.world.services.secrets import mark_secret_read
from campaigns.world.surroundings import surroundings_of
from characters.models import Status
from rules.messages import Message

PAGES_A_SCREEN = 60
SECRETS_A_SCREEN = 30


@page_view
def world(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member, query = access.at_table(access.member(request, campaign_id)), page_query(request)
    catalogue = catalogue_for(member)
    filters = {name: query.get(name, "")[:200] for name in ("q", "kind", "tag", "parent", "show")}
    context: dict[str, Any] = {
        "member": member,
        "catalogue": catalogue,
        "plurals": PLURALS,
        "filters": {name: value for name, value in filters.items() if value},
        "drafts": member.page_drafts.defer("values") if member.plays and not member.watched else (),
    }
    if filters["show"] == "secrets":
        mark_secret_read(member)
        known = Secret.objects.known_to(member).order_by("-created", "id")
        secrets = Paginator(known, SECRETS_A_SCREEN).get_page(query.get("page"))
        reader = Reader(member, [secret.text for secret in secrets], in_page=True)
        return render(request, "world/secrets.html", context | {"shown": secrets, "reader": reader})
    found = catalogue.matching(
        kind=filters["kind"], tag=filters["tag"], parent=filters["parent"], words=filters["q"]
    )
    context["shown"] = Paginator(found, PAGES_A_SCREEN).get_page(query.get("page"))
    return render(request, "world/world.html", context)


@page_view
def page(request: HttpRequest, campaign_id: str, page_id: str) -> HttpResponse:
    member = access.member(request, campaign_id)
    return render_page(request, member, selectors.page_for(member, page_id))


def render_page(request: HttpRequest, member: Member, page: Page, **forms: Form) -> HttpResponse:
    """`forms` are those of its small forms that were sent and refused."""
    secrets, steps = selectors.secrets_on(page, member), selectors.steps_of(page, member)
    if any(secret.id == member.unread_secret for secret in secrets):
        mark_secret_read(member)
    texts = [page.text, *(secret.text for secret in secrets), *(step.text for step in steps)]
    beast, writable = selectors.stat_block(page, member), not member.campaign.archived
    context = {
        "member": member,
        "page": page,
        "secrets": secrets,
        "steps": steps,
        "beast": beast,
        "library": library_for(member) if beast else None,
        "reader": Reader(member, texts, in_page=True),
        "around": surroundings_of(member, page.id, page.parent_id),
        "all_links": "links" in page_query(request),
        "edits": writable and page.editable_by(member),
        "owns": writable and page.answers_to(member),
        "referees": writable and member.is_referee,
        **(_reward_context(member, page) if page.is_quest else {}),
        **forms,
    }
    status = max((form.status for form in forms.values()), default=200)
    return render(request, "world/page.html", context, status=status)


def _reward_context(member: Member, page: Page) -> dict[str, Any]:
    reward = Reward.of(page)
    party = member.campaign.characters.filter(status=Status.ACTIVE).order_by("created", "id")
    return {
        "reward": reward.parts(member) if page.shows_reward_to(member) else [],
        "reward_version": version_of(reward.stored),
        "party": party.values_list("id", "name"),
    }


@require_POST
def reveal_page(request: HttpRequest, campaign_id: str, page_id: str) -> HttpResponse:
    member = access.player(request, campaign_id)
    shown = selectors.own_page(member, page_id)
    pages.reveal_page(member, shown.id, RevealForm(request.POST).require()["to"])
    return back(request, shown)


@require_POST
def hide_page(request: HttpRequest, campaign_id: str, page_id: str) -> HttpResponse:
    member = access.player(request, campaign_id)
    pages.hide_page(member, page_id)
    return show_page(request, "page", campaign_id, page_id)


@require_POST
def delete_page(request: HttpRequest, campaign_id: str, page_id: str) -> HttpResponse:
    pages.delete_page(access.player(request, campaign_id), page_id)
    flash(request, Message("The page is deleted. Undo, in the history, brings it back."))
    return show_page(request, "world", campaign_id)
