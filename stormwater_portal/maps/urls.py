from django.urls import path

from stormwater_portal.maps import views

urlpatterns = [
    path("staff/map/", views.staff_map, name="staff_map"),
    path("map/", views.public_map, name="public_map"),
]
