from django.urls import include, path

from permits.maintenance.views import acts, guest, inventory, register

urlpatterns = [
    path("cases/<uuid:uuid>/", include([page.route() for page in acts.ACT_PAGES])),
    path("staff/practices/", inventory.practice_list, name="inventory"),
    path("staff/practices/add/", inventory.add_practice, name="add_older_practice"),
    path("answer/<str:token>/", guest.answer_by_link, name="answer_by_link"),
    path("register/", register.practices, name="register"),
    path("register/permits/", register.permits, name="register_permits"),
    path("register/practices/<slug:number>/", register.practice, name="register_practice"),
]
