"""The floor: a stock Django project with one page. Every time is reported as a multiple of it.

It has `startproject`'s middleware, a database session, `login_required`, one query and a one-line
template. It keeps its database connection, which makes it faster than a stock project would be.
"""

import os

import environ
from django.conf import settings
from django.core.wsgi import get_wsgi_application

settings.configure(
    SECRET_KEY="floor",
    ALLOWED_HOSTS=["127.0.0.1"],
    ROOT_URLCONF=__name__,
    DATABASES={"default": environ.Env.db_url_config(os.environ["FLOOR"]) | {"CONN_MAX_AGE": None}},
    INSTALLED_APPS=[f"django.contrib.{app}" for app in ("auth", "contenttypes", "sessions")],
    MIDDLEWARE=[
        "django.middleware.security.SecurityMiddleware",
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.middleware.common.CommonMiddleware",
        "django.middleware.csrf.CsrfViewMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
        "django.contrib.messages.middleware.MessageMiddleware",
        "django.middleware.clickjacking.XFrameOptionsMiddleware",
    ],
    TEMPLATES=[
        {
            "BACKEND": "django.template.backends.django.DjangoTemplates",
            "OPTIONS": {
                "loaders": [
                    (
                        "django.template.loaders.cached.Loader",
                        [("django.template.loaders.locmem.Loader", {"page": "<p>{{ n }}</p>"})],
                    )
                ]
            },
        }
    ],
)
application = get_wsgi_application()

# ruff: noqa: E402
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.management import call_command
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path


def enter(request):
    call_command("migrate", verbosity=0)
    login(request, User.objects.create(username="visitor"))
    return HttpResponse()


@login_required
def page(request):
    return render(request, "page", {"n": User.objects.count()})


urlpatterns = [path("enter", enter), path("", page)]
