from django.urls import include, path

from idde.access.views import acts, premises

urlpatterns = [
    path("barred-premises/", premises.barred_premises, name="barred_premises"),
    path("cases/<uuid:uuid>/", include([page.route() for page in acts.ACT_PAGES])),
]
