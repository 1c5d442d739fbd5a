from django.urls import path

from stormwater_portal.reporting import views
from stormwater_portal.reporting.annual import views as annual
from stormwater_portal.reporting.board import views as board

urlpatterns = [
    path("staff/reports/", views.reports, name="reports"),
    path("staff/reports/annual/<int:year>/", annual.annual_report, name="annual_report"),
    path("staff/reports/annual/<int:year>/filed/", annual.mark_filed, name="annual_report_filed"),
    path(
        "staff/reports/annual/<int:year>/lines/<slug:key>/",
        annual.annual_report_line,
        name="annual_report_line",
    ),
    path("staff/reports/filings/<int:pk>/strike/", annual.strike_filing, name="strike_filing"),
    path("board-report/", board.board_report, name="board_report"),
]
