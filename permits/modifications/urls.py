from django.urls import include, path

from permits.modifications import views

on_a_case = [
    path("tasks/change/", views.ChangeStep.as_view(), name="modification_change"),
    path("approved-plan/", views.ApprovedPlanPage.as_view(), name="approved_plan"),
    *(page.route() for page in views.PERMIT_PAGES + views.ACT_PAGES),
]

urlpatterns = [path("cases/<uuid:uuid>/", include(on_a_case))]
