from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from characters.play import access
from characters.play.buttons import to_table
from characters.play.fights import turns
from characters.play.fights.forms import AttackForm
from characters.play.table.views import show_table


@require_POST
def attack(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.player(request, campaign_id)
    form = AttackForm(request.POST)
    if form.previewing:
        return show_table(request, member)
    turns.attack(member, **form.require())
    return to_table(request, member)
