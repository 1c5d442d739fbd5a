"""What the clerk owes a petition, beyond what every matter on a docket asks."""

from collections.abc import Iterator

from django.db.models import prefetch_related_objects

from casework.cases.chores import Chore, Desk
from casework.deadlines.models import Deadline
from casework.people.models import Role
from idde.petitions.models import HEARING, Petition
from idde.petitions.views.acts import CloseAsMoot, FileDesigneesDecision
from standards.wording import long_date


def _pending(desk: Desk) -> list[Petition]:
    return desk.in_state(Petition, *Petition.PENDING)


def to_do(desk: Desk) -> Iterator[Chore]:
    if Role.CLERK not in desk.powers:
        return
    pending = _pending(desk)
    unheard = Deadline.objects.outstanding().filter(kind=HEARING, case__in=pending)
    last_days = dict(unheard.values_list("case", "due_on"))
    prefetch_related_objects(pending, "decision")
    for petition in pending:
        noun, set_for, due_on = petition.noun, petition.hearing_on, last_days.get(petition.pk)
        if not petition.decision.stands:
            yield Chore(petition, f"Close the {noun} as moot", CloseAsMoot.url(petition))
        elif petition.designee and set_for and set_for <= desk.today:
            text = "File the designee's signed decision"
            yield Chore(petition, text, FileDesigneesDecision.url(petition))
        elif due_on and not petition.heard_on and due_on < (set_for or desk.today):
            text = f"Have the {noun} heard by {long_date(due_on)}: its date is too late"
            if due_on < desk.today:
                text = f"Have the {noun} heard soon: the last day was {long_date(due_on)}"
            yield Chore(petition, text, urgent=True)


def waiting(desk: Desk) -> Iterator[Chore]:
    for petition in _pending(desk):
        if petition.designee and (day := petition.hearing_on) and day > desk.today:
            yield Chore(petition, f"{petition.designee}: hearing on {long_date(day)}")
