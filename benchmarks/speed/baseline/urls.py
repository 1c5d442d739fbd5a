import gc

from django.contrib import admin
from django.http import HttpRequest
from django.urls import path

from casework.cases.models import Case


class Site(admin.AdminSite):
    def has_permission(self, request: HttpRequest) -> bool:
        """The portal's accounts have no `is_staff`."""
        return request.user.is_authenticated


class CaseAdmin(admin.ModelAdmin):
    """It searches no party and no parcel, as the portal does: those joins would only slow it."""

    list_display = ("number", "title", "address", "kind", "state", "filed_on")
    list_filter = ("kind", "state")
    search_fields = ("number", "title", "address")
    ordering = ("-filed_on",)

    def has_view_permission(self, request: HttpRequest, obj: Case | None = None) -> bool:
        return True


site = Site()
site.register(Case, CaseAdmin)
urlpatterns = [path("admin/", site.urls)]

gc.freeze()  # As the portal does, so that the admin does not pay for the portal's many models.
