from django.urls import include, path

from enforcement.forfeitures import views

on_a_case = [
    path("forfeiture/", views.StatementPage.as_view(), name="forfeiture_statement"),
    *(page.route() for page in views.ACT_PAGES),
]

urlpatterns = [path("cases/<uuid:uuid>/", include(on_a_case))]
