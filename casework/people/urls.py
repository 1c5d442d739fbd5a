from django.urls import path

from casework.people import account_views

urlpatterns = [
    path("account/", account_views.account, name="account"),
    path("set-up/<slug:token>/", account_views.first_director, name="first_director"),
    path("invitation/<slug:token>/", account_views.join_staff, name="join_staff"),
]
