from collections.abc import Iterator
from datetime import date, timedelta

from django.db.models import Max, Q
from django.utils import timezone

from casework.cases.chores import Chore, Desk, on_each
from casework.deadlines.models import Deadline
from casework.decisions.models import Stay
from casework.people.models import Role
from casework.remembering import remembered
from enforcement.violations import ending, hooks
from enforcement.violations.models import Citation, Step, Violation
from enforcement.violations.views import acts
from standards.wording import long_date

# How long an investigation may go with nothing entered before the dashboard presses it.
IDLE = timedelta(days=7)


def _in_sight(desk: Desk, *states: str) -> list[Violation]:
    return [each for each in desk.in_state(Violation, *Violation.OPEN) if each.state in states]


@remembered
def _owed() -> list[Step]:
    return list(Step.objects.owed().select_related("deadline__case").order_by("deadline__due_on"))


@remembered
def _investigations(desk: Desk) -> list[tuple[Chore, bool]]:
    """Each with whether the next move is the Town's. After a warning it is not, for a while."""
    if not (suspected := _in_sight(desk, Violation.State.SUSPECTED)):
        return []
    found = Violation.objects.filter(pk__in=[violation.pk for violation in suspected])
    unsigned = found.exclude(citations__in=Citation.objects.unmailed()).order_by("pk")
    touched = Max("history__recorded_at", filter=Q(history__actor__isnull=False))
    warned = set(found.filter(warnings__isnull=False).values_list("pk", flat=True))
    return [
        _investigation(desk, violation, timezone.localdate(violation.touched), warned)
        for violation in unsigned.annotate(touched=touched)
    ]


def _investigation(
    desk: Desk, violation: Violation, last: date, warned: set[int]
) -> tuple[Chore, bool]:
    if desk.today - last >= IDLE:
        text = f"Investigate: nothing has been entered since {long_date(last)}"
        return Chore(violation, text, urgent=True), True
    if violation.pk in warned:
        return Chore(violation, "Responsible party: answer the warning"), False
    return Chore(violation, "Investigate, and then warn, give notice or dismiss"), True


@remembered
def _earliest_undone() -> list[tuple[Deadline, bool]]:
    """The first date still owed on each violation, and whether its notice is under appeal."""
    first: dict[int, Deadline] = {}
    for step in _owed():
        if step.deadline and not step.reported_on:
            first.setdefault(step.deadline.case_id, step.deadline)
    stays = Stay.objects.in_force().filter(decision__code=hooks.NOTICE)
    stayed = set(stays.values_list("decision__case", flat=True))
    return [(deadline, pk in stayed) for pk, deadline in first.items()]


def to_do(desk: Desk) -> Iterator[Chore]:
    if Role.REVIEWER not in desk.powers:
        return
    yield from (chore for chore, ours in _investigations(desk) if ours)
    reported = (step.deadline.case for step in _owed() if step.deadline and step.reported_on)
    yield from on_each(reported, "Check the remedial steps that were reported as done")
    for deadline, stayed in _earliest_undone():
        if deadline.due_on < desk.today and not stayed:
            text = f"A remedial step was due on {long_date(deadline.due_on)}"
            yield Chore(deadline.case, text, urgent=True)
    owing = {step.deadline.case_id for step in _owed() if step.deadline}
    for violation in (v for v in _in_sight(desk, Violation.State.CITED) if v.pk not in owing):
        text = "No step is still owed: enter the violation's last day"
        yield Chore(violation, text, acts.SetDays.url(violation))
    if Role.DIRECTOR in desk.powers:
        yield from _directors(desk)


def _directors(desk: Desk) -> Iterator[Chore]:
    drafts = desk.drafting(acts.IssueNotice.slug)
    for violation in (v for v in _in_sight(desk, *Violation.CONTINUING) if v.pk in drafts):
        text = "Read and sign the drafted notice of violation"
        yield Chore(violation, text, acts.IssueNotice.url(violation))
    for violation in _in_sight(desk, Violation.State.CORRECTED):
        if not ending.obstacles(violation):
            yield Chore(violation, "Close the corrected violation", acts.Close.url(violation))


def waiting(desk: Desk) -> Iterator[Chore]:
    yield from (chore for chore, ours in _investigations(desk) if not ours)
    for deadline, stayed in _earliest_undone():
        if stayed:
            yield Chore(deadline.case, "Remedial steps are under appeal")
        elif deadline.due_on >= desk.today:
            yield Chore(deadline.case, "Responsible party: remedial steps", deadline=deadline)
