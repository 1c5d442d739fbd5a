from django.urls import include, path

from casework.notices import certified_views

urlpatterns = [
    path("cases/<uuid:uuid>/", include([page.route() for page in certified_views.ACT_PAGES])),
]
