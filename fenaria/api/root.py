"""The API, and how each kind of failure reads in it: always JSON, with a `detail`."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.module_loading import import_string
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError

from campaigns.core.versions import Conflict
from campaigns.core.wording import render_message
from campaigns.games import GAMES
from fenaria.api import campaigns, dice, planning, talk, world
from rules.messages import Message, Refusal

api = NinjaAPI(title="Fenária", version="1", urls_namespace="api", docs_url=None)
api.add_router("/campaigns", campaigns.router)
api.add_router("/campaigns", world.router)
api.add_router("/campaigns", talk.router)
api.add_router("/campaigns", planning.router)
api.add_router("/dice", dice.router)
for game in GAMES.values():
    for prefix, router in import_string(game.api).items():
        api.add_router(prefix, router)


def failure(request: HttpRequest, status: int, detail: str) -> HttpResponse:
    return api.create_response(request, {"detail": detail}, status=status)


@api.exception_handler(Refusal)
def refused(request: HttpRequest, error: Refusal) -> HttpResponse:
    return failure(
        request, 409 if isinstance(error, Conflict) else 422, render_message(error.message)
    )


@api.exception_handler(ValidationError)
def malformed(request: HttpRequest, error: ValidationError) -> HttpResponse:
    def place(fault: dict[str, tuple[object, ...]]) -> str:
        source, *path = fault["loc"]
        return ".".join(map(str, path[1:] if source == "body" else path)) or "body"

    faults = [f"{place(fault)}: {fault['msg']}" for fault in error.errors[:10]]
    return failure(request, 422, "; ".join(faults))


@api.exception_handler(HttpError)
def unreadable(request: HttpRequest, error: HttpError) -> HttpResponse:
    """Ninja answers 400 to a body that is not JSON, which is one more malformed request."""
    return failure(request, 422 if error.status_code == 400 else error.status_code, str(error))


@api.exception_handler(Http404)
def missing(request: HttpRequest, error: Http404) -> HttpResponse:
    message = Message("No such thing is in your campaigns, or this call is for the other system.")
    return failure(request, 404, render_message(message))


@api.exception_handler(PermissionDenied)
def forbidden(request: HttpRequest, error: PermissionDenied) -> HttpResponse:
    return failure(
        request, 403, render_message(error.args[0] if error.args else Message("Not allowed."))
    )
