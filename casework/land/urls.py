from django.urls import include, path

from casework.land import case_views, picking, views

parcels = [
    path("", views.parcel_list, name="parcels"),
    path("add/", views.add_parcel, name="add_parcel"),
    path("<int:pk>/", views.parcel_page, name="parcel"),
    path("<int:pk>/address/", views.change_address, name="parcel_address"),
    path("<int:pk>/remove/", views.remove_parcel, name="remove_parcel"),
    path("<int:pk>/owner/", views.RecordOwner.as_view(), name="record_owner"),
    path("owners/<int:pk>/correct/", views.CorrectOwner.as_view(), name="correct_owner"),
    path("owners/<int:pk>/strike/", views.StrikeOwner.as_view(), name="strike_owner"),
    path("split-or-merge/", views.Renumber.as_view(), name="renumber"),
    path("split-or-merge/<int:pk>/undo/", views.UndoRenumbering.as_view(), name="undo_renumbering"),
]
acts = [case_views.ChangeParcels.route(), case_views.SetShares.route()]

urlpatterns = [
    path("staff/parcels/", include(parcels)),
    path("parcels/outlines/", picking.parcel_outlines, name="parcel_outlines"),
    path("parcels/lookup/", picking.parcel_lookup, name="parcel_lookup"),
    path("cases/<uuid:uuid>/", include(acts)),
]
