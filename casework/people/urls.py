from django.urls import path
from django.views.generic import RedirectView

urlpatterns = [path("account/", RedirectView.as_view(pattern_name="account_email"), name="account")]
