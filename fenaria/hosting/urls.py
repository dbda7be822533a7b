from django.urls import path

from fenaria.hosting import views

urlpatterns = [path("robots.txt", views.robots, name="robots")]
