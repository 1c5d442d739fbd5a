from django.urls import include, path

from enforcement.recovery import roll_views, views

urlpatterns = [
    path("staff/tax-roll/", roll_views.tax_roll, name="tax_roll"),
    path("staff/tax-roll/<int:year>/<int:number>/", roll_views.download, name="tax_roll_batch"),
    path("cases/<uuid:uuid>/", include([views.RecordWork.route()])),
    path("cases/<uuid:uuid>/", include([page.route() for page in views.ACT_PAGES])),
]
