from django.urls import include, path

from idde.facilities.views import acts, listing

PAGES = [*acts.ACT_PAGES, acts.RegisterSite]

urlpatterns = [
    path("cases/<uuid:uuid>/", include([page.route() for page in PAGES])),
    path("staff/facilities/", listing.facilities, name="facilities"),
    path("staff/facilities/new/", listing.add_facility, name="add_facility"),
]
