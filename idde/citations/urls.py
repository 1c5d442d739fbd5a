from django.urls import include, path

from idde.citations.views import ACT_PAGES

urlpatterns = [path("cases/<uuid:uuid>/", include([page.route() for page in ACT_PAGES]))]
