from collections.abc import Iterator

from casework.cases.chores import Chore, Desk
from casework.deadlines.models import Deadline
from casework.people.models import Role
from idde.remedies.models import Compensation, MunicipalCitation, Referral


def to_do(desk: Desk) -> Iterator[Chore]:
    if Role.REVIEWER not in desk.powers:
        return
    overdue = Compensation.objects.owed().filter(deadline__status=Deadline.Status.LAPSED)
    text = "The time for a compensatory action has passed: check whether it was done"
    yield from desk.each(overdue.values("discharge"), text, anchor="remedies")
    heard = MunicipalCitation.objects.undecided().filter(court_on__lt=desk.today)
    text = "A citation's court date has passed: record how it was disposed of"
    yield from desk.each(heard.values("discharge"), text, anchor="remedies")


def waiting(desk: Desk) -> list[Chore]:
    pending = Referral.objects.pending().values("discharge")
    return desk.each(pending, "Attorney: legal proceedings", anchor="remedies")
