from django.urls import include, path

from idde.abatement.views import ACT_PAGES

urlpatterns = [path("cases/<uuid:uuid>/", include([page.route() for page in ACT_PAGES]))]
