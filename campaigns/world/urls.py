from django.urls import path

from campaigns.core.paths import CAMPAIGN
from campaigns.world.views import pages, writing

WORLD = CAMPAIGN + "world/"
PAGE = WORLD + "pages/<slug:page_id>/"

urlpatterns = [
    path(WORLD, pages.world, name="world"),
    path(PAGE, pages.page, name="page"),
    path(WORLD + "mentions/", writing.mention_choices, name="mention_choices"),
    path(WORLD + "preview/", writing.preview_text, name="preview_text"),
]
