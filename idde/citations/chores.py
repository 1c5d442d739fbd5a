"""Discharges that have yet to get a notice, and those whose notice is satisfied."""

from collections.abc import Iterator

from django.db.models import Q, QuerySet

from casework.cases.chores import Chore, Desk
from casework.cases.models import Party, SavedForm
from casework.people.models import Role
from idde.citations.models import Citation, Demand, WarningGiven
from idde.citations.views import IssueNotice
from idde.discharges.models import Discharge
from idde.remedies.models import Compensation


def _enforceable(desk: Desk) -> QuerySet[Discharge]:
    named = Party.objects.current().leading().values("case")
    found = Discharge.objects.filter(pk__in=desk.cases, state__in=Discharge.OPEN)
    return found.filter(pk__in=named).exclude(confirmed_on=None).order_by("pk")


def _uncited(desk: Desk) -> QuerySet[Discharge]:
    """The Town's own abatement takes the place of a notice, as does an action still owed."""
    noticed = Citation.objects.in_force() | Citation.objects.unmailed()
    abated = Discharge.objects.filter(abatements__isnull=False, abatements__struck_on=None)
    in_lieu = Compensation.objects.owed().values("discharge")
    answered = Q(pk__in=noticed.values("discharge")) | Q(pk__in=abated) | Q(pk__in=in_lieu)
    return _enforceable(desk).exclude(answered)


def _given_time(desk: Desk) -> Q:
    running = WarningGiven.objects.filter(struck_on=None, asked_by__gte=desk.today)
    return Q(pk__in=running.values("discharge"))


def to_do(desk: Desk) -> Iterator[Chore]:
    if Role.REVIEWER not in desk.powers:
        return
    drafted = Q(pk__in=SavedForm.objects.filter(page=IssueNotice.slug).values("case"))
    for discharge in _uncited(desk).exclude(_given_time(desk) | drafted):
        text = "The violation is confirmed: issue a notice, or close the case if it has ended"
        yield Chore(discharge, text)
    if Role.DIRECTOR in desk.powers:
        unmailed = Citation.objects.unmailed().values("discharge")
        for discharge in _enforceable(desk).filter(drafted).exclude(pk__in=unmailed):
            text = "Read and sign the drafted notice of violation"
            yield Chore(discharge, text, IssueNotice.url(discharge))
    in_force = Citation.objects.in_force()
    unmet = in_force.filter(pk__in=Demand.objects.owed().values("citation"))
    cited = _enforceable(desk).filter(pk__in=in_force.values("discharge"))
    for discharge in cited.exclude(pk__in=unmet.values("discharge")):
        yield Chore(discharge, "Nothing is still owed under the notice: close the case")


def waiting(desk: Desk) -> Iterator[Chore]:
    for discharge in _uncited(desk).filter(_given_time(desk)):
        yield Chore(discharge, "Responsible party: answer the warning")
