from django.urls import path

from stormwater_portal.demo import views

urlpatterns = [
    path("sign-in/", views.sign_in, name="demo_sign_in"),
    path("outbox/", views.outbox, name="demo_outbox"),
]
