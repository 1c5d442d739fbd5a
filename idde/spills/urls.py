from django.urls import include, path

from casework.cases.act_view import ActView
from idde.spills.views import acts, listing

PAGES: list[type[ActView]] = [*acts.ACT_PAGES, acts.RecordOn]

urlpatterns = [
    path("cases/<uuid:uuid>/", include([page.route() for page in PAGES])),
    path("staff/spills/", listing.spills, name="spills"),
    path("staff/spills/new/", listing.record_spill, name="record_spill"),
]
