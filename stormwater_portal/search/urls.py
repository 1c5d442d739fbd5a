from django.urls import path

from stormwater_portal.search import views

urlpatterns = [path("search/", views.search, name="search")]
