from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.table.forms import UseForm
from campaigns.table.services.moves import use_action
from campaigns.table.views.buttons import back_to_table
from campaigns.table.views.table import preview_table
from fenaria.games.fenaria import access
from fenaria.games.fenaria.fights.forms import AttackForm
from fenaria.games.fenaria.fights.services import turns


@require_POST
def attack(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """The turn's card: an attack, or whichever action was chosen in its place."""
    member = access.player(request, campaign_id)
    if "preview" in request.POST:
        return preview_table(request, member)
    if request.POST.get("action"):
        form = UseForm(request.POST, member.campaign)
        chosen, given = form.chosen(), form.cleaned_data
        use_action(member, request.POST.get("who", ""), given["action"], chosen, turn=given["turn"])
    else:
        given = dict(AttackForm(request.POST).require())
        turns.attack(member, switches=given.pop("switch"), **given)
    return back_to_table(request, member)
