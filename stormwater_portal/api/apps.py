from django.apps import AppConfig

from casework import registry


class ApiConfig(AppConfig):
    name = "stormwater_portal.api"

    def ready(self) -> None:
        from stormwater_portal.api import tokens

        registry.ON_ACCESS_ENDED.append(tokens.revoke_all)
