from collections.abc import Iterable, Iterator
from operator import attrgetter

from casework.cases.chores import Chore, Desk
from casework.cases.models import Case
from casework.deadlines.models import Deadline
from casework.inspections.models import VISIT, Correction
from casework.inspections.views import OrderTownWork, RecordInspection, RecordTownWork
from casework.people.models import Role
from casework.remembering import remembered
from casework.town.law import current_law
from standards.wording import long_date


@remembered
def unresolved() -> list[Correction]:
    """The earliest due first."""
    found = Correction.objects.outstanding().select_related("deadline__case")
    return sorted(found, key=attrgetter("due_on"))


def _unmade(owed_by: str) -> list[Correction]:
    return [c for c in unresolved() if not c.reported_on and c.deadline.owed_by == owed_by]


def _first_of_each(corrections: Iterable[Correction]) -> Iterable[tuple[Case, Deadline]]:
    first: dict[Case, Deadline] = {}
    for correction in corrections:
        first.setdefault(correction.deadline.case, correction.deadline)
    return first.items()


def to_do(desk: Desk) -> Iterator[Chore]:
    if Role.REVIEWER not in desk.powers:
        return
    for visit in desk.duties(VISIT):
        if visit.assignee == desk.user:
            yield Chore(visit.case, visit.title, RecordInspection.url(visit.case), visit)
    for case, _ in _first_of_each(c for c in unresolved() if c.reported_on):
        yield Chore(case, "Check the changes that were reported as made")
    for case, deadline in _first_of_each(_unmade(Deadline.OwedBy.TOWN)):
        yield Chore(case, "Make the required changes", deadline=deadline)
    decides, body = Role.DIRECTOR in desk.powers, current_law().town.body
    overdue = [c for c in _unmade(Deadline.OwedBy.PARTY) if c.is_overdue]
    for case, deadline in _first_of_each(c for c in overdue if not c.ordered_on):
        text = f"Changes were due on {long_date(deadline.due_on)}: the {body} may do the work"
        yield Chore(case, text, OrderTownWork.url(case) if decides else "", urgent=True)
    for case, _ in _first_of_each(c for c in overdue if c.ordered_on):
        url = RecordTownWork.url(case) if decides else ""
        yield Chore(case, "Do the work that was ordered, and record its costs", url)


def waiting(desk: Desk) -> Iterator[Chore]:
    for visit in desk.duties(VISIT):
        if visit.assignee != desk.user:
            yield Chore(visit.case, f"{visit.assignee}: {visit.title.lower()}", deadline=visit)
    unmade = _unmade(Deadline.OwedBy.PARTY)
    running = (c for c in unmade if c.deadline.status == Deadline.Status.OPEN)
    for case, deadline in _first_of_each(running):
        yield Chore(case, "Responsible party: required changes", deadline=deadline)
