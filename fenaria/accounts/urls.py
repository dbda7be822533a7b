from django.contrib.auth.decorators import login_not_required
from django.urls import path
from django.views.generic import TemplateView

placeholder = login_not_required(TemplateView.as_view(template_name="base.html"))

urlpatterns = [
    path("", placeholder, name="home"),
    path("accounts/login/", placeholder, name="account_login"),
]
