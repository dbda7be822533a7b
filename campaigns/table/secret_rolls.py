"""“In secret” stays ticked for whoever a referee last rolled in secret for, and for nobody else."""

from django.http import HttpRequest

KEY = "rolling_in_secret"
MOST_REMEMBERED = 50


def rolls_in_secret(request: HttpRequest, who: str) -> bool:
    return who in request.session.get(KEY, ())


def remember_secrecy(request: HttpRequest, who: str, *, secret: bool) -> None:
    if secret != rolls_in_secret(request, who):
        others = [each for each in request.session.get(KEY, ()) if each != who]
        request.session[KEY] = [*others, who][-MOST_REMEMBERED:] if secret else others
