from django.urls import URLPattern, include, path, re_path

from stormwater_portal.api import v1, views
from stormwater_portal.api.errors import self_guarded

operations = [
    path(str(route.pattern), self_guarded(route.callback), name=route.name)
    for route in v1.api.urls[0]
    if isinstance(route, URLPattern) and route.name and route.name != "api-root"
]
version_1 = [
    path("", self_guarded(v1.index), name="api_index"),
    path("openapi.json", self_guarded(v1.openapi), name="api_openapi"),
    path("docs/", v1.docs, name="api_docs"),
    *operations,
    re_path("", self_guarded(v1.elsewhere), name="api_elsewhere"),
]

urlpatterns = [
    path("api/v1/", include(version_1)),
    path("account/tokens/", views.token_page, name="api_tokens"),
]
