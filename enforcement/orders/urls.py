from django.urls import include, path

from enforcement.orders import views

on_a_case = [
    path("placard/", views.Placard.as_view(), name="order_placard"),
    path("placard.pdf", views.Placard.as_view(as_pdf=True), name="order_placard_pdf"),
    *(page.route() for page in (*views.ACT_PAGES, views.RetractOlderOrder)),
]

urlpatterns = [path("cases/<uuid:uuid>/", include(on_a_case))]
