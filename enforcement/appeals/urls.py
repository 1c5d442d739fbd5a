from django.urls import include, path

from enforcement.appeals.views import acts, filing

on_a_case = [
    path("variance/", filing.AskVariance.as_view(), name="ask_variance_on"),
    *(page.route() for page in acts.ACT_PAGES),
]

urlpatterns = [
    path("appeals/file/", filing.start, name="file_appeal"),
    path("appeals/file/<int:pk>/", filing.AppealDecision.as_view(), name="appeal_decision"),
    path("appeals/file/describe/", filing.AppealDescribed.as_view(), name="appeal_described"),
    path("appeals/file/variance/", filing.AskVariance.as_view(), name="ask_variance"),
    path("cases/<uuid:uuid>/", include(on_a_case)),
]
