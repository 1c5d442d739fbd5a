from collections.abc import Iterator

from casework.cases.chores import Chore, Desk
from casework.people.models import Role
from enforcement.forfeitures import accrual
from enforcement.forfeitures.models import Judgment
from enforcement.forfeitures.statement import Statement
from enforcement.forfeitures.views import SetRate
from enforcement.violations.models import Violation
from standards.forfeiture import existed
from standards.wording import dollars, long_date


def to_do(desk: Desk) -> Iterator[Chore]:
    if Role.DIRECTOR not in desk.powers:
        return
    cited = Violation.objects.filter(state=Violation.State.CITED)
    for violation in cited.filter(forfeiture_rate=None).order_by("pk"):
        yield Chore(violation, "Pick the daily forfeiture rate", SetRate.url(violation))
    past_due = Judgment.objects.standing().filter(pay_by__lt=desk.today)
    for judgment in past_due.select_related("violation"):
        statement = Statement(judgment.violation, desk.today)
        not_yet_due = (j for j in statement.judgments if not j.pay_by or j.pay_by >= desk.today)
        if judgment.pay_by and statement.owed > sum(j.total for j in not_yet_due):
            text = f"The {judgment.kind} was to be paid by {long_date(judgment.pay_by)}"
            yield Chore(judgment.violation, text, urgent=True)


def waiting(desk: Desk) -> Iterator[Chore]:
    running = accrual.accruing().select_related("forfeiture_rate")
    for violation in running.order_by("pk"):
        day = len(existed(violation.began_on, None, desk.today))
        daily = dollars(violation.forfeiture_rate.daily)
        yield Chore(violation, f"Possible forfeiture accruing at {daily} a day: day {day:,}")
