from django.urls import include, path

from casework.hearings import clerk_views, docket_views
from casework.hearings.views import ACT_PAGES

board = [
    path("", docket_views.docket, name="board_docket"),
    path("roster/", clerk_views.board_settings, name="board_settings"),
    path("roster/add/", clerk_views.board_member, name="add_board_member"),
    path("roster/<int:pk>/", clerk_views.board_member, name="board_member"),
    path("schedule/", clerk_views.schedule_meeting, name="schedule_meeting"),
]
meeting = [
    path("", docket_views.meeting_page, name="meeting"),
    path("agenda/", docket_views.agenda, name="meeting_agenda"),
    path("newspaper/", docket_views.newspaper, name="meeting_newspaper"),
    path("minutes/", docket_views.minutes, name="meeting_minutes"),
    path("clerk/", clerk_views.MeetingDesk.as_view(), name="meeting_desk"),
]
item = [
    path("", clerk_views.Hearing.as_view(), name="hearing"),
    path("packet.pdf", docket_views.packet, name="hearing_packet"),
    path("decision/", docket_views.decision, name="hearing_decision"),
]

urlpatterns = [
    path("appeals/", docket_views.docket, name="docket"),
    path("appeals/boards/<slug:role>/", include(board)),
    path("appeals/meetings/<uuid:uuid>/", include(meeting)),
    path("appeals/items/<uuid:uuid>/", include(item)),
    path("cases/<uuid:uuid>/", include([page.route() for page in ACT_PAGES])),
]
