from django.urls import path

from fenaria.offline import views

urlpatterns = [
    # At the root, since a service worker answers only for addresses below its own.
    path("service-worker.js", views.service_worker, name="service_worker"),
    path("offline/", views.frame, name="offline_frame"),
]
