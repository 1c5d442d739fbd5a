from django.urls import include, path

from idde.petitions.views.acts import ON_A_DISCHARGE, ON_A_PETITION

urlpatterns = [
    path("cases/<uuid:uuid>/", include([page.route() for page in ON_A_DISCHARGE + ON_A_PETITION])),
]
