"""Discharges that have yet to get a notice, and those whose notice is satisfied."""

from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet

from casework.cases.chores import Chore, Desk, on_each
from casework.people.models import Role
from casework.remembering import remembered
from idde.citations.models import Citation, Demand, WarningGiven
from idde.citations.views import IssueNotice
from idde.discharges.chores import in_state, with_a_party
from idde.discharges.models import Discharge
from idde.remedies.models import Compensation


def _enforceable(desk: Desk) -> list[Discharge]:
    found = in_state(desk, *Discharge.OPEN)
    return [each for each in found if each.confirmed_on and each.pk in with_a_party(desk)]


def _having(rows: QuerySet[Any], discharges: list[Discharge]) -> set[int]:
    """The keys of the discharges that have any of those rows."""
    theirs = rows.filter(discharge__in=discharges).order_by()
    return set(theirs.values_list("discharge", flat=True))


@remembered
def _in_force(desk: Desk) -> set[int]:
    return _having(Citation.objects.in_force(), _enforceable(desk))


@remembered
def _unmailed(desk: Desk) -> set[int]:
    return _having(Citation.objects.unmailed(), _enforceable(desk))


@remembered
def _uncited(desk: Desk) -> dict[Discharge, bool]:
    """Each with whether a warning still gives it time.

    The Town's own abatement takes the place of a notice, as does an action still owed.
    """
    noticed = _in_force(desk) | _unmailed(desk)
    if not (found := [each for each in _enforceable(desk) if each.pk not in noticed]):
        return {}
    abated = Discharge.objects.filter(abatements__isnull=False, abatements__struck_on=None)
    answered = set(abated.filter(pk__in=[each.pk for each in found]).values_list("pk", flat=True))
    answered |= _having(Compensation.objects.owed(), found)
    warned = _having(WarningGiven.objects.filter(struck_on=None, asked_by__gte=desk.today), found)
    return {each: each.pk in warned for each in found if each.pk not in answered}


def to_do(desk: Desk) -> Iterator[Chore]:
    if Role.REVIEWER not in desk.powers:
        return
    drafted, enforceable = desk.drafting(IssueNotice.slug), _enforceable(desk)
    for discharge, has_time in _uncited(desk).items():
        if not has_time and discharge.pk not in drafted:
            text = "The violation is confirmed: issue a notice, or close the case if it has ended"
            yield Chore(discharge, text)
    if Role.DIRECTOR in desk.powers:
        unsigned = drafted - _unmailed(desk)
        for discharge in (each for each in enforceable if each.pk in unsigned):
            text = "Read and sign the drafted notice of violation"
            yield Chore(discharge, text, IssueNotice.url(discharge))
    unmet = Citation.objects.in_force().filter(pk__in=Demand.objects.owed().values("citation"))
    met = _in_force(desk) - _having(unmet, enforceable)
    done = (each for each in enforceable if each.pk in met)
    yield from on_each(done, "Nothing is still owed under the notice: close the case")


def waiting(desk: Desk) -> list[Chore]:
    warned = (discharge for discharge, has_time in _uncited(desk).items() if has_time)
    return on_each(warned, "Responsible party: answer the warning")
