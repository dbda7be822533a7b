from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.table.views.buttons import back_to_table
from campaigns.table.views.table import show_table
from fenaria.games.fenaria import access
from fenaria.games.fenaria.fights.forms import AttackForm
from fenaria.games.fenaria.fights.services import turns


@require_POST
def attack(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.player(request, campaign_id)
    form = AttackForm(request.POST)
    if form.previewing:
        return show_table(request, member)
    turns.attack(member, **form.require())
    return back_to_table(request, member)
