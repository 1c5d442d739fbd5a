from django.urls import include, path

from idde.assessments import roll, views

on_a_case = [
    path("resolutions/<int:pk>.pdf", views.DraftResolution.as_view(), name="assessment_resolution"),
    *(page.route() for page in views.ACT_PAGES),
]

urlpatterns = [
    path("staff/assessments/", roll.assessments, name="assessments"),
    path("staff/assessments/roll/", roll.download, name="assessment_roll"),
    path("cases/<uuid:uuid>/", include(on_a_case)),
]
