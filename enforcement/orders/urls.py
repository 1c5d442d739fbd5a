from django.urls import include, path

from enforcement.orders import views

on_a_case = [
    path("placard/", views.Placard.as_view(), name="order_placard"),
    path("placard.pdf", views.Placard.as_view(as_pdf=True), name="order_placard_pdf"),
    views.RetractOlderOrder.route(),
    *(page.route() for page in views.ACT_PAGES),
]

urlpatterns = [path("cases/<uuid:uuid>/", include(on_a_case))]
