from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaigns import access
from campaigns.core.forms import posted
from campaigns.core.responses import flash, show_page
from campaigns.world.forms import RewardForm, StateForm, StepForm, TickForm
from campaigns.world.selectors import editable_step, quest_for
from campaigns.world.services import quests
from campaigns.world.views.pages import render_page
from rules.messages import Message


@require_POST
def add_step(request: HttpRequest, campaign_id: str, page_id: str) -> HttpResponse:
    member = access.player(request, campaign_id)
    page, form = quest_for(member, page_id), StepForm(request.POST)
    if form.is_valid():
        with form.refusals():
            typed = form.cleaned_data
            quests.add_step(member, page.id, typed["text"], hidden=typed["hidden"])
            return show_page(request, page)
    return render_page(request, member, page, step_form=form)


def edit_step(request: HttpRequest, campaign_id: str, step_id: str) -> HttpResponse:
    member = access.player(request, campaign_id)
    step = editable_step(member, step_id)
    form = StepForm(posted(request), step)
    if form.is_valid():
        with form.refusals():
            text, version, hidden = (form.cleaned_data[n] for n in ("text", "version", "hidden"))
            quests.edit_step(member, step.id, text, version, hidden=hidden)
            return show_page(request, step.page)
    context = {"member": member, "page": step.page, "step": step, "form": form}
    return render(request, "world/step.html", context, status=form.status)


@require_POST
def tick_step(request: HttpRequest, campaign_id: str, step_id: str) -> HttpResponse:
    member = access.player(request, campaign_id)
    page_id = quests.tick_step(member, step_id, TickForm(request.POST).require()["done"])
    return show_page(request, "page", campaign_id, page_id)


@require_POST
def reveal_step(request: HttpRequest, campaign_id: str, step_id: str) -> HttpResponse:
    page_id = quests.reveal_step(access.referee(request, campaign_id), step_id)
    return show_page(request, "page", campaign_id, page_id)


@require_POST
def move_step_up(request: HttpRequest, campaign_id: str, step_id: str) -> HttpResponse:
    page_id = quests.move_step_up(access.player(request, campaign_id), step_id)
    return show_page(request, "page", campaign_id, page_id)


@require_POST
def delete_step(request: HttpRequest, campaign_id: str, step_id: str) -> HttpResponse:
    page_id = quests.delete_step(access.player(request, campaign_id), step_id)
    return show_page(request, "page", campaign_id, page_id)


@require_POST
def quest_state(request: HttpRequest, campaign_id: str, page_id: str) -> HttpResponse:
    member = access.player(request, campaign_id)
    page = quest_for(member, page_id)
    quests.set_quest_state(member, page.id, StateForm(request.POST).require()["state"])
    return show_page(request, page)


def edit_reward(request: HttpRequest, campaign_id: str, page_id: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    page = quest_for(member, page_id)
    form = RewardForm(posted(request), member, page)
    if form.is_valid():
        with form.refusals():
            quests.set_reward(member, page.id, form.reward(), form.cleaned_data["version"])
            return show_page(request, page)
    context = {"member": member, "page": page, "form": form}
    return render(request, "world/reward.html", context, status=form.status)


@require_POST
def pay_reward(request: HttpRequest, campaign_id: str, page_id: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    among, version = request.POST.getlist("among"), request.POST.get("reward", "")
    quests.pay_reward(member, page_id, among, version)
    flash(request, Message("The reward is paid."))
    return show_page(request, "page", campaign_id, page_id)
