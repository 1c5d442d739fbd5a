from django.urls import include, path

from permits.construction import views

urlpatterns = [path("cases/<uuid:uuid>/", include([page.route() for page in views.ACT_PAGES]))]
