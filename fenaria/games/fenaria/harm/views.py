from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.core.responses import flash, show_page
from fenaria.games.fenaria import access
from fenaria.games.fenaria.harm import services
from fenaria.games.fenaria.harm.forms import RestForm
from fenaria.games.fenaria.harm.selectors import after_rest
from fenaria.games.fenaria.scene import Scene
from rules.messages import Message, Refusal


def rest_party(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    if request.method == "POST":
        who = RestForm(request.POST).require()["who"]
        if not who:
            raise Refusal(Message("Choose who rests."))
        services.rest(member, who)
        flash(request, Message("Eight hours pass."))
        return show_page(request, "table", campaign_id)
    scene = Scene(member)
    hurt = [each for each in scene.characters.values() if each.sheet.state.damage]
    free = (each for each in hurt if not scene.in_fight(scene.fighters[each.id]))
    resting = [(each, after_rest(each.sheet)) for each in free]
    context = {"member": member, "resting": resting, "fighting": len(resting) < len(hurt)}
    return render(request, "fenaria/rest.html", context)
