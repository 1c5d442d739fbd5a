from django.urls import include, path

from casework.cases.act_view import ActView
from idde.facilities.views import acts, listing

PAGES: list[type[ActView]] = [*acts.ACT_PAGES, acts.RegisterSite]

urlpatterns = [
    path("cases/<uuid:uuid>/", include([page.route() for page in PAGES])),
    path("staff/facilities/", listing.facilities, name="facilities"),
    path("staff/facilities/new/", listing.add_facility, name="add_facility"),
]
