from casework import registry
from casework.acts import Act, acting_on
from casework.cases.models import Case
from casework.deadlines.models import Deadline
from casework.people.models import STAFF
from casework.town.calendar import office_calendar
from standards.wording import long_date


def send(case: Case) -> int:
    """Remind whoever owes a deadline. After a gap, one reminder stands for those missed."""
    calendar = office_calendar()
    with acting_on(case) as act:
        due = act.case.deadlines.open().filter(remind_on__lte=act.today, due_on__gte=act.today)
        for deadline in due:
            registry.ON_REMINDER.get(deadline.kind, remind_staff)(act.case, act, deadline)
            deadline.reminded_on = act.today
            deadline.plan_reminder(calendar)
            deadline.save()
        return len(due)


def remind_staff(case: Case, act: Act, deadline: Deadline) -> None:
    left = deadline.time_left(office_calendar(), act.today)
    text = f"{deadline.title}: {long_date(deadline.due_on)} ({left})."
    people = case.staff(*STAFF)
    if deadline.assignee:
        people = people.filter(pk=deadline.assignee.pk)
    at_stake = registry.AT_STAKE.get(deadline.kind)
    body = f"{text}\n\n{at_stake(case)}" if at_stake else text
    act.email(people, f"{deadline.title} ({left})", body)
    act.record("deadline.reminder", f"Reminded staff. {text}", staff_only=True)
