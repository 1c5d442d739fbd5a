from django.urls import include, path

from idde.reports.views import public, staff

urlpatterns = [
    path("report/", public.report_discharge, name="report_discharge"),
    path("report/<slug:token>/", public.follow_report, name="follow_report"),
    path("staff/reports/new/", staff.phoned_report, name="phoned_report"),
    path("cases/<uuid:uuid>/", include([page.route() for page in staff.ACT_PAGES])),
]
