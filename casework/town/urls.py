from django.urls import path

from casework.people import staff_views, two_factor_views
from casework.town import calendar_views, fee_views, views
from casework.town.models import Topic

urlpatterns = [
    path("", views.index, name="settings"),
    path("calendar/", calendar_views.calendar, name="settings_calendar"),
    path("calendar/days/", calendar_views.office_days, name="set_office_days"),
    path("calendar/days/cancel/", calendar_views.cancel_office_days, name="cancel_office_days"),
    path("calendar/closure/", calendar_views.add_closure, name="add_closure"),
    path("calendar/closure/remove/", calendar_views.remove_closure, name="remove_closure"),
    path("fees/", fee_views.schedules, name="settings_fees"),
    path("fees/new/", fee_views.edit, name="add_fee_schedule"),
    path("fees/<int:pk>/", fee_views.edit, name="change_fee_schedule"),
    path("fees/<int:pk>/delete/", fee_views.delete, name="delete_fee_schedule"),
    path("letterhead/", views.letterhead, name="settings_letterhead"),
    path("payment/", views.payment, name="settings_payment"),
    path("appeals/", views.appeals, name="settings_appeals"),
    path("wetland-notice/", views.wetland_notice, name="settings_wetland_notice"),
    path("design-storms/", views.rainfall, name="settings_rainfall"),
    path("inspections/", views.inspections, name="settings_inspections"),
    path("people/", staff_views.people, name="settings_people"),
    path("people/<int:pk>/", staff_views.change_roles, name="change_roles"),
    path("people/invite/", staff_views.invite, name="invite_staff"),
    path(
        "people/invitations/<int:pk>/cancel/",
        staff_views.cancel_invitation,
        name="cancel_staff_invitation",
    ),
    path("people/designee/", staff_views.name_designee, name="name_designee"),
    path(
        "people/designee/<int:pk>/revoke/",
        staff_views.revoke_designation,
        name="revoke_designation",
    ),
    path("two-factor/", two_factor_views.requirement, name="settings_two_factor"),
    path("two-factor/<int:pk>/reset/", two_factor_views.reset, name="reset_two_factor"),
    *(
        path(f"confirm/{topic}/", views.confirm, {"topic": topic}, name=f"confirm_{topic}")
        for topic in Topic
        if topic != Topic.PEOPLE
    ),
]
