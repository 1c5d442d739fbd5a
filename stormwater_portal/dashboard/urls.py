from django.urls import path

from stormwater_portal.dashboard import views

urlpatterns = [
    path("", views.dashboard, name="dashboard"),
    path("cases/", views.case_list, name="case_list"),
    path("confirm-record/", views.confirm_record, name="confirm_record"),
    path("emails/<int:pk>/retry/", views.retry_email, name="retry_email"),
    path("emails/<int:pk>/dismiss/", views.dismiss_email, name="dismiss_email"),
]
