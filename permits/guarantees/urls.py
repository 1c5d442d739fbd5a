from django.urls import include, path

from permits.guarantees import register, views

urlpatterns = [
    path("staff/guarantees/", register.register, name="guarantee_register"),
    path("cases/<uuid:uuid>/", include([page.route() for page in views.ACT_PAGES])),
]
