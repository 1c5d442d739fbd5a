from collections.abc import Iterator
from datetime import timedelta

from django.db.models import Max, Q, QuerySet
from django.utils import timezone

from casework.cases.chores import Chore, Desk
from casework.cases.models import SavedForm
from casework.deadlines.models import Deadline
from casework.decisions.models import Stay
from casework.people.models import Role
from enforcement.violations import ending, hooks
from enforcement.violations.models import Citation, Step, Violation
from enforcement.violations.views import acts
from standards.wording import long_date

# How long an investigation may go with nothing entered before the dashboard presses it.
IDLE = timedelta(days=7)


def _in_sight(desk: Desk, *states: str) -> QuerySet[Violation]:
    found = Violation.objects.filter(pk__in=desk.cases, state__in=states)
    return found.exclude(known_on=None, account=desk.user).order_by("pk")


def _investigations(desk: Desk) -> Iterator[tuple[Chore, bool]]:
    """Each with whether the next move is the Town's. After a warning it is not, for a while."""
    suspected = _in_sight(desk, Violation.State.SUSPECTED)
    unsigned = suspected.exclude(citations__in=Citation.objects.unmailed())
    touched = Max("history__recorded_at", filter=Q(history__actor__isnull=False))
    warned = set(unsigned.filter(warnings__isnull=False).values_list("pk", flat=True))
    for violation in unsigned.annotate(touched=touched):
        last = timezone.localdate(violation.touched)
        if desk.today - last >= IDLE:
            text = f"Investigate: nothing has been entered since {long_date(last)}"
            yield Chore(violation, text, urgent=True), True
        elif violation.pk in warned:
            yield Chore(violation, "Responsible party: answer the warning"), False
        else:
            yield Chore(violation, "Investigate, and then warn, give notice or dismiss"), True


def _earliest_undone(desk: Desk) -> Iterator[tuple[Deadline, bool]]:
    """The first date still owed on each violation, and whether its notice is under appeal."""
    stays = Stay.objects.in_force().filter(decision__code=hooks.NOTICE)
    stayed = set(stays.values_list("decision__case", flat=True))
    undone = Deadline.objects.filter(step__in=Step.objects.undone(), case__in=desk.cases)
    earliest_last = undone.select_related("case").order_by("-due_on")
    for deadline in reversed({deadline.case: deadline for deadline in earliest_last}.values()):
        yield deadline, deadline.case_id in stayed


def to_do(desk: Desk) -> Iterator[Chore]:
    if Role.REVIEWER not in desk.powers:
        return
    yield from (chore for chore, ours in _investigations(desk) if ours)
    reported = Step.objects.to_check().values("citation__violation")
    yield from desk.each(reported, "Check the remedial steps that were reported as done")
    for deadline, stayed in _earliest_undone(desk):
        if deadline.due_on < desk.today and not stayed:
            text = f"A remedial step was due on {long_date(deadline.due_on)}"
            yield Chore(deadline.case, text, urgent=True)
    cited = _in_sight(desk, Violation.State.CITED)
    for violation in cited.exclude(pk__in=Step.objects.owed().values("citation__violation")):
        text = "No step is still owed: enter the violation's last day"
        yield Chore(violation, text, acts.SetDays.url(violation))
    if Role.DIRECTOR in desk.powers:
        yield from _directors(desk)


def _directors(desk: Desk) -> Iterator[Chore]:
    drafts = SavedForm.objects.filter(page=acts.IssueNotice.slug).values("case")
    for violation in _in_sight(desk, *Violation.CONTINUING).filter(pk__in=drafts):
        text = "Read and sign the drafted notice of violation"
        yield Chore(violation, text, acts.IssueNotice.url(violation))
    for violation in _in_sight(desk, Violation.State.CORRECTED):
        if not ending.obstacles(violation):
            yield Chore(violation, "Close the corrected violation", acts.Close.url(violation))


def waiting(desk: Desk) -> Iterator[Chore]:
    yield from (chore for chore, ours in _investigations(desk) if not ours)
    for deadline, stayed in _earliest_undone(desk):
        if stayed:
            yield Chore(deadline.case, "Remedial steps are under appeal")
        elif deadline.due_on >= desk.today:
            yield Chore(deadline.case, "Responsible party: remedial steps", deadline=deadline)
