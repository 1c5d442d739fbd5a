"""Deadlines of a record that joins the portal with its dates already near or past."""

from datetime import date

from casework.cases.models import Case
from casework.deadlines.models import Deadline
from casework.town.calendar import office_calendar


def pass_over(case: Case, today: date) -> list[Deadline]:
    """Spend, in silence, each lapse and reminder that is already due. Returns those that lapsed.

    They stay owed, and so show on the dashboard, but the next sweep has nothing to send.
    """
    lapsed = []
    for deadline in case.deadlines.open():
        if deadline.due_on < today:
            deadline.close(Deadline.Status.LAPSED, deadline.lapses_on)
            lapsed.append(deadline)
        elif deadline.remind_on and deadline.remind_on <= today:
            deadline.reminded_on = today
            deadline.plan_reminder(office_calendar())
            deadline.save()
    return lapsed
