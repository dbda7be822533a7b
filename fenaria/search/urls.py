from django.urls import path

from campaigns.core.paths import CAMPAIGN
from fenaria.search import views

urlpatterns = [path(CAMPAIGN + "search/", views.search, name="search")]
