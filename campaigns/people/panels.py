from typing import Any

from django.http import HttpRequest

from campaigns.models import Member
from campaigns.people.selectors import merge_requests
from characters.models import Character


def on_party(request: HttpRequest, member: Member, characters: list[Character]) -> dict[str, Any]:
    return {"merge_requests": merge_requests(member)}
