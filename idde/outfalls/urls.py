from django.urls import include, path

from idde.outfalls.views import field, inventory, result

outfalls = [
    path("", inventory.outfall_list, name="outfalls"),
    path("due/", inventory.due_list, name="outfalls_due"),
    path("export/", inventory.download, name="export_outfalls"),
    path("add/", inventory.describe, name="add_outfall"),
    path("session/", field.session, name="screening_session"),
    path("worker.js", field.worker, name="screening_worker"),
    path("<int:pk>/", inventory.outfall_page, name="outfall"),
    path("<int:pk>/edit/", inventory.describe, name="edit_outfall"),
    path("<int:pk>/retire/", inventory.retire, name="retire_outfall"),
    path("<int:pk>/restore/", inventory.restore, name="restore_outfall"),
    path("<int:pk>/screen/", field.screen, name="screen_outfall"),
]
screenings = [
    path("", result.screening_page, name="outfall_screening"),
    path("photos/<uuid:photo>/", result.photo, name="screening_photo"),
    path("investigate/", result.investigate, name="investigate_screening"),
    path("tie/", result.tie, name="tie_screening"),
    path("untie/", result.untie, name="untie_screening"),
    path("set-aside/", result.set_aside, name="set_aside_screening"),
    path("strike/", result.strike, name="strike_screening"),
]
urlpatterns = [
    path("staff/outfalls/", include(outfalls)),
    path("staff/screenings/<int:pk>/", include(screenings)),
]
