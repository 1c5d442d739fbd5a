from django.urls import include, path

from idde.discharges.views import acts, register

urlpatterns = [
    path("cases/<uuid:uuid>/", include([page.route() for page in acts.ACT_PAGES])),
    path("staff/discharges/", register.discharges, name="discharges"),
    path("staff/discharges/new/", register.open_discharge, name="open_discharge"),
]
