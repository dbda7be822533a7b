from characters.play.imperial.urls import urlpatterns

__all__ = ["urlpatterns"]
