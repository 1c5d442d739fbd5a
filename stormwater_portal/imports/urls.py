from django.urls import include, path

from stormwater_portal.imports import views

pages = [
    path("", views.imports, name="imports"),
    path("new/<slug:name>/", views.upload, name="import_upload"),
    path("new/<slug:name>/template.<slug:ending>", views.template, name="import_template"),
    path("<uuid:uuid>/", views.import_page, name="import"),
    path("<uuid:uuid>/progress/", views.how_far, name="import_progress"),
    path("<uuid:uuid>/problems.csv", views.remarks, name="import_problems"),
    path("<uuid:uuid>/file/", views.kept_file, name="import_file"),
    path("owners/", views.found_owners, name="found_owners"),
    path("owners/<int:pk>/record/", views.RecordFoundOwner.as_view(), name="record_found_owner"),
    path("owners/<int:pk>/dismiss/", views.dismiss_owner, name="dismiss_found_owner"),
]

urlpatterns = [path("staff/imports/", include(pages))]
