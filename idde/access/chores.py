from collections.abc import Iterator
from datetime import timedelta

from django.db.models import Exists, OuterRef

from casework.cases.chores import Chore, Desk
from casework.notices.models import Notice
from casework.people.models import Role
from idde.access import standing
from idde.access.models import Offense, Request, Suspension, Termination
from idde.discharges.models import Discharge

RECENT = timedelta(days=30)


def _chore(discharge: Discharge, text: str, *, urgent: bool = False) -> Chore:
    return Chore(discharge, text, f"{discharge.get_absolute_url()}#access", urgent=urgent)


def to_do(desk: Desk) -> Iterator[Chore]:
    if desk.powers & {Role.CLERK, Role.REVIEWER}:
        undelivered = Suspension.objects.in_force().filter(letter__in=Notice.objects.to_mail())
        text = "Hand over the emergency order today, and record it"
        yield from desk.each(undelivered.values("discharge"), text, anchor="letters", urgent=True)
    if Role.REVIEWER in desk.powers:
        orders = Suspension.objects.in_force()
        for order in orders.select_related("discharge"):
            if order.disobeyed_on:
                text = "The suspension order was not obeyed: see that the danger is ended"
            else:
                text = "Access is suspended: check that the order is obeyed, and still needed"
            yield _chore(order.discharge, text, urgent=bool(order.disobeyed_on))
    if Role.DIRECTOR in desk.powers:
        yield from _for_the_director(desk)


def _for_the_director(desk: Desk) -> Iterator[Chore]:
    proposed = Termination.objects.proposed().select_related(
        "discharge", "party", "wait", "decision__appeal_deadline"
    )
    ripe = proposed.filter(decision__appeal_deadline__due_on__lt=desk.today)
    for proposal in ripe:
        if proposal.party.until:
            text = "The responsible party has changed: withdraw the proposed termination"
            yield _chore(proposal.discharge, text)
        elif standing.earliest(proposal).allows(desk.today):
            text = "Access may now be terminated: do so, or withdraw the proposal"
            yield _chore(proposal.discharge, text)
    later = Termination.objects.filter(discharge=OuterRef("discharge"), pk__gt=OuterRef("pk"))
    sent_back = Termination.objects.filter(
        ~Exists(later),
        ending=Termination.Ending.REMANDED,
        ended_on__gte=desk.today - RECENT,
        discharge__state__in=Discharge.OPEN,
    )
    text = "The board sent the termination back: decide whether to propose it again"
    yield from desk.each(sent_back.values("discharge"), text, anchor="access")
    for rows, text in (
        (Request.objects.pending(), "Answer the request to reinstate access"),
        (
            Offense.objects.unanswered(),
            "Access was reinstated without approval: decide what follows",
        ),
    ):
        yield from desk.each(rows.values("termination__discharge"), text, anchor="access")
