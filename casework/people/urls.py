from django.urls import include, path

from casework.people import account_views, two_factor_views

urlpatterns = [
    path("account/", account_views.account, name="account"),
    path("set-up/<slug:token>/", account_views.first_director, name="first_director"),
    path("invitation/<slug:token>/", account_views.join_staff, name="join_staff"),
    path("accounts/2fa/authenticate/", two_factor_views.enter_code, name="mfa_authenticate"),
    path("accounts/2fa/totp/activate/", two_factor_views.SetUp.as_view(), name="mfa_activate_totp"),
    path("accounts/2fa/", include("allauth.mfa.urls")),
]
