"""Writing a page, with its drafts and revisions."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaigns import access
from campaigns.core.forms import posted
from campaigns.core.responses import flash, show_page
from campaigns.models import Member
from campaigns.world.forms import PageForm
from campaigns.world.mentions.previewing import preview_of
from campaigns.world.models import Draft, Kind, Page, Revision
from campaigns.world.selectors import editable_page, page_for
from campaigns.world.services import drafts, editing, pages
from rules.messages import Message


def new_page(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member, query = access.at_table(access.player(request, campaign_id)), request.GET
    kept = _drafts(member) if "draft" in query else ()
    draft = next((each for each in kept if each.id == query["draft"]), None)
    start = {"title": query.get("title", ""), "parent_id": query.get("parent", "")}
    start["kind"] = query["kind"] if query.get("kind") in Kind.values else Kind.NOTE
    form = PageForm(posted(request), member, None, draft, start)
    if form.confirmed():
        with form.refusals():
            if form.drafting:
                return _put_aside(request, member, form, "")
            hidden, draft_id = not form.cleaned_data["shown"], form.cleaned_data["draft_id"]
            page_id = pages.add_page(member, form.contents(), hidden=hidden, draft_id=draft_id)
            return show_page(request, "page", campaign_id, page_id)
    return _render_editor(request, member, form, None, draft)


def edit_page(request: HttpRequest, campaign_id: str, page_id: str) -> HttpResponse:
    member = access.player(request, campaign_id)
    page = editable_page(member, page_id)
    draft = _drafts(member).filter(page_id=page.id).first()
    form = PageForm(posted(request), member, page, draft, {})
    if form.confirmed():
        with form.refusals():
            if form.drafting:
                return _put_aside(request, member, form, page.id)
            editing.edit_page(member, page.id, form.contents(), form.cleaned_data["version"])
            return show_page(request, page)
    return _render_editor(request, member, form, page, draft)


def _drafts(member: Member) -> QuerySet[Draft]:
    """A referee who is viewing as a player does not read that player's."""
    return Draft.objects.none() if member.watched else Draft.objects.filter(member=member)


def _put_aside(request: HttpRequest, member: Member, form: PageForm, page_id: str) -> HttpResponse:
    values = dict(form.cleaned_data)
    drafts.save_draft(member, values.pop("draft_id"), page_id, values)
    flash(request, Message("Your draft is kept. Only you can see it."))
    return show_page(request, "world", member.campaign_id)


def _render_editor(
    request: HttpRequest, member: Member, form: PageForm, page: Page | None, draft: Draft | None
) -> HttpResponse:
    preview = None
    if form.previewing and "text" not in form.errors:
        with form.refusals():
            preview = preview_of(form.cleaned_data["text"], member)
    context = {"member": member, "form": form, "page": page, "draft": draft, "preview": preview}
    return render(request, "world/editor.html", context, status=form.status)


@require_safe
def open_draft(request: HttpRequest, campaign_id: str, draft_id: str) -> HttpResponse:
    """If its page is gone, or closed to its writer, it opens as a new page."""
    member = access.player(request, campaign_id)
    draft = _drafts(member).filter(id=draft_id).first()
    if draft is None:
        return redirect("world", campaign_id)
    page = Page.objects.visible_to(member).filter(id=draft.page_id).first()
    if page and page.editable_by(member):
        return redirect("edit_page", campaign_id, page.id)
    return redirect(reverse("new_page", args=[campaign_id], query={"draft": draft.id}))


@require_POST
def discard_draft(request: HttpRequest, campaign_id: str, draft_id: str) -> HttpResponse:
    drafts.discard_draft(access.player(request, campaign_id), draft_id)
    return redirect("world", campaign_id)


@require_safe
def page_revisions(request: HttpRequest, campaign_id: str, page_id: str) -> HttpResponse:
    member = access.member(request, campaign_id)
    page = page_for(member, page_id)
    revisions = Revision.objects.visible_to(member).filter(page=page)
    listed = list(revisions.defer("text"))
    chosen = next((each for each in listed if each.id == request.GET.get("at")), None)
    context: dict[str, Any] = {"member": member, "page": page, "revisions": listed}
    context["chosen"] = chosen or next(iter(listed), None)
    return render(request, "world/revisions.html", context)


@require_POST
def restore_page(
    request: HttpRequest, campaign_id: str, page_id: str, page_revision_id: str
) -> HttpResponse:
    editing.restore_revision(access.player(request, campaign_id), page_id, page_revision_id)
    return show_page(request, "page", campaign_id, page_id)
