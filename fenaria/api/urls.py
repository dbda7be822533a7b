from django.contrib.auth.decorators import login_not_required
from django.urls import URLPattern, path

from fenaria.api import tokens
from fenaria.api.reference import reference
from fenaria.api.root import api

calls, application, namespace = api.urls
for call in calls:
    # A session means nothing here: each call is open to all, or checks its own token.
    assert isinstance(call, URLPattern)
    login_not_required(call.callback)

urlpatterns = [
    path("account/tokens/", tokens.tokens, name="api_tokens"),
    path("account/tokens/<slug:api_token_id>/revoke/", tokens.revoke, name="revoke_api_token"),
    path("api/v1/", reference, name="api_reference"),
    path("api/v1/docs", reference, name="api_reference"),
    path("api/v1/", (calls, application, namespace)),
]
