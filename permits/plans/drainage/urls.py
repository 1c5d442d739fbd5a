from django.urls import include, path

from permits.plans.drainage import views

pages = [
    path("", views.PointList.as_view(), name="plan_peaks"),
    path("point/", views.PointPage.as_view(), name="drainage_point"),
    path("point/edit/", views.EditPoint.as_view(), name="drainage_edit_point"),
    path("point/remove/", views.RemovePoint.as_view(), name="drainage_remove_point"),
    path("catchment/", views.EditCatchment.as_view(), name="drainage_catchment"),
    path("catchment/remove/", views.RemoveCatchment.as_view(), name="drainage_remove_catchment"),
    path("pond/", views.EditPond.as_view(), name="drainage_pond"),
    path("pond/remove/", views.RemovePond.as_view(), name="drainage_remove_pond"),
]

urlpatterns = [path("tasks/engineering/peaks/", include(pages))]
