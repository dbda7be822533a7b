from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        autodiscover_modules("adapter")  # each game's, which registers it
