from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.table.buttons import to_table
from fenaria.games.fenaria import access
from fenaria.games.fenaria.fights import turns
from fenaria.games.fenaria.fights.forms import AttackForm
from fenaria.games.fenaria.table.views import show_table


@require_POST
def attack(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.player(request, campaign_id)
    form = AttackForm(request.POST)
    if form.previewing:
        return show_table(request, member)
    turns.attack(member, **form.require())
    return to_table(request, member)
