"""The dashboard's lists as one table."""

from collections.abc import Iterator
from datetime import date

from casework.cases.chores import Listing
from casework.cases.models import Case
from casework.formats import Row, Table
from stormwater_portal.dashboard.agenda import Agenda


def agenda_table(agenda: Agenda) -> Table:
    return Table(("list", "case", "title", "what", "date"), lambda: _rows(agenda))


def _rows(agenda: Agenda) -> Iterator[Row]:
    for due in (review.deadline for review in agenda.reviews()):
        yield _row("Approved by law unless answered", due.case, due.title, due.due_on)
    for case in agenda.claimable():
        since = case.approval_claimable_since
        yield _row("Time ran out", case, "Deemed approval may be claimed", since)
    for due in agenda.recently_deemed():
        yield _row("Time ran out", due.case, "Deemed approved", due.lapses_on)
    for periods in agenda.discharge_periods():
        for due in periods.deadlines:
            yield _row("Illicit discharge deadlines", periods.case, due.title, due.due_on)
    for email in agenda.emails().failed():
        yield _row("Failed notices", email.case, f"{email.subject}, to {email.to}", None)
    for heading, chores in (("To do", agenda.chores()), ("Waiting on others", agenda.waiting())):
        for chore in chores:
            day = chore.deadline.due_on if chore.deadline else None
            yield _row(heading, chore.case, chore.text, day)


def _row(heading: str, about: Case | Listing | None, what: str, day: date | None) -> Row:
    number = about.number if isinstance(about, Case) else None
    return heading, number, about.title if about else None, what, day
