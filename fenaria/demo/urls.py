from django.urls import path

from fenaria.demo import views

urlpatterns = [path("demo/", views.try_demo, name="try_demo")]
