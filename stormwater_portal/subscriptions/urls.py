from django.urls import path

from stormwater_portal.subscriptions import views

urlpatterns = [
    path("staff/subscriptions/", views.subscriptions, name="subscriptions"),
    path("staff/subscriptions/digest/", views.choose_digest, name="choose_digest"),
    path("staff/subscriptions/calendar/", views.choose_feed, name="choose_feed"),
    path("calendar/<slug:token>.ics", views.calendar_feed, name="calendar_feed"),
]
