"""What follows a notice's date to comply: a check, an entry, and the end of the work."""

from collections import defaultdict
from collections.abc import Iterator

from casework.cases.chores import Chore, Desk
from casework.cases.models import Party
from casework.people.models import Role
from idde.abatement import gate, views
from idde.abatement.models import Abatement
from idde.access.models import Suspension
from idde.citations.models import Citation
from idde.discharges.models import Discharge
from standards.wording import long_date


def _overdue(desk: Desk) -> Iterator[Chore]:
    """The same few queries serve any number of cases."""
    cited = Discharge.objects.filter(pk__in=desk.cases, state=Discharge.State.CITED)
    notices, works = defaultdict(list), defaultdict(list)
    in_force = Citation.objects.in_force().filter(discharge__in=cited)
    for citation in in_force.in_full().select_related("discharge"):
        notices[citation.discharge].append(citation)
    for abatement in Abatement.objects.standing().filter(discharge__in=cited):
        works[abatement.discharge_id].append(abatement)
    for discharge, citations in notices.items():
        if chore := _next_step(desk, discharge, citations, works[discharge.pk]):
            yield chore


def _next_step(
    desk: Desk, discharge: Discharge, citations: list[Citation], works: list[Abatement]
) -> Chore | None:
    if any(c.pending_stay for c in citations) or any(not work.finished_on for work in works):
        return None
    unmet = [c for c in citations if c.owed and not any(work.answers(c) for work in works)]
    missed = [c.cure.due_on for c in unmet if c.cure and c.cure.due_on < desk.today]
    if not missed:
        return None
    right = gate.judge(citations, desk.today)
    if right.is_open:
        text = "Entry is now allowed: abate, or record the demands as met"
        return Chore(discharge, text, f"{discharge.get_absolute_url()}#abatement", urgent=True)
    text = f"The date to comply was {long_date(min(missed))}: check what has been done"
    is_waiting = any(c.wait and desk.today <= c.wait.due_on for c in unmet)
    return Chore(discharge, text, urgent=not is_waiting)


def _unlawful_entries(desk: Desk) -> list[Chore]:
    """Pressed until the case closes. Its page goes on saying so."""
    works = Abatement.objects.standing().filter(
        discharge__in=desk.cases, discharge__state__in=Discharge.OPEN, citation__ending=""
    )
    notices = defaultdict(list)
    for citation in Citation.objects.filter(discharge__in=works.values("discharge")).in_full():
        notices[citation.discharge_id].append(citation)
    doubted = [
        work.discharge_id
        for work in works.select_related("discharge__profile").prefetch_related("entries")
        if gate.unlawful_entries(work, notices[work.discharge_id])
    ]
    return desk.each(doubted, "An entry was made with no right: ask the attorney", urgent=True)


def to_do(desk: Desk) -> Iterator[Chore]:
    if Role.REVIEWER not in desk.powers:
        return
    yield from _overdue(desk)
    works = Abatement.objects.standing().filter(discharge__in=desk.cases)
    for abatement in works.under_way().select_related("discharge"):
        text = "An abatement is under way: record its last day"
        yield Chore(abatement.discharge, text, views.Finish.url(abatement.discharge))
    abated = works.filter(discharge__state__in=Discharge.OPEN).exclude(
        discharge__in=works.under_way().values("discharge")
    )
    abated = abated.exclude(discharge__in=Suspension.objects.in_force().values("discharge"))
    yield from desk.each(abated.values("discharge"), "The abatement is finished: close the case")
    if Role.DIRECTOR in desk.powers:
        yield from _unlawful_entries(desk)
        named = Party.objects.current().leading().values("case")
        untold = works.untold().filter(discharge__in=named).values("discharge")
        yield from desk.each(untold, views.TellParty.title, anchor="abatement")
