from django.urls import path

from stormwater_portal.exports import views

urlpatterns = [path("staff/exports/", views.exports, name="exports")]
