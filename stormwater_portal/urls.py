from django.urls import include, path

from casework.cases import party_views
from stormwater_portal import health, my_cases, pages

urlpatterns = [
    path("", pages.home, name="home"),
    path("healthz", health.healthz, name="healthz"),
    path("applications/", my_cases.my_cases, name="my_applications"),
    path("welcome/", pages.after_sign_in, name="after_sign_in"),
    path("", include("casework.people.urls")),
    path("staff/settings/", include("casework.town.urls")),
    path("accounts/", include("allauth.account.urls")),
    path("join/<slug:token>/", party_views.join, name="join_case"),
    path("cases/<uuid:uuid>/", include("casework.cases.urls")),
    path("", include("permits.applications.urls")),
    path("", include("permits.construction.urls")),
    path("", include("permits.plans.urls")),
    path("", include("permits.modifications.urls")),
    path("", include("permits.guarantees.urls")),
    path("", include("permits.agreements.urls")),
    path("", include("permits.maintenance.urls")),
    path("", include("casework.land.urls")),
    path("", include("enforcement.violations.urls")),
    path("", include("enforcement.orders.urls")),
    path("", include("enforcement.forfeitures.urls")),
    path("", include("enforcement.recovery.urls")),
    path("", include("enforcement.appeals.urls")),
    path("", include("casework.hearings.urls")),
    path("staff/", include("stormwater_portal.dashboard.urls")),
    path("demo/", include("stormwater_portal.demo.urls")),
]
