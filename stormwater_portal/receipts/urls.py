from django.urls import path

from stormwater_portal.receipts import views

urlpatterns = [path("staff/receipts/", views.receipts, name="receipts")]
