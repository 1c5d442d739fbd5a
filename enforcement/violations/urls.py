from django.urls import include, path

from casework.notices import certified_views
from enforcement.violations.views import acts, opening

PAGES = acts.ACT_PAGES + certified_views.ACT_PAGES

urlpatterns = [
    path("cases/<uuid:uuid>/", include([page.route() for page in PAGES])),
    path("cases/<uuid:uuid>/", include([opening.OpenAgainst.route()])),
    path("staff/violations/new/", opening.open_violation, name="open_violation"),
]
