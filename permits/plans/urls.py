from django.urls import include, path

from permits.plans import step_urls

urlpatterns = [path("cases/<uuid:uuid>/", include(step_urls.urlpatterns))]
