from django.urls import path

from campaigns.core.paths import CAMPAIGN
from campaigns.table import views

urlpatterns = [path(CAMPAIGN + "table/", views.table, name="table")]
