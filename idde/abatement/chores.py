"""What follows a notice's date to comply: a check, an entry, and the end of the work."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TypeVar

from django.db.models import Exists, OuterRef

from casework.cases.chores import Chore, Desk, on_each
from casework.cases.models import Party
from casework.people.models import Role
from idde.abatement import gate, views
from idde.abatement.models import Abatement
from idde.access.models import Suspension
from idde.citations.models import Citation
from idde.discharges.chores import in_state
from idde.discharges.models import Discharge
from standards.wording import long_date

Row = TypeVar("Row", Citation, Abatement)


def _by_case(rows: Iterable[Row]) -> dict[int, list[Row]]:
    found = defaultdict(list)
    for row in rows:
        found[row.discharge_id].append(row)
    return found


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


def to_do(desk: Desk) -> Iterator[Chore]:
    """The same few queries serve any number of cases."""
    if Role.REVIEWER not in desk.powers:
        return
    cases, standing = in_state(desk, *Discharge.OPEN), Abatement.objects.standing()
    related = standing.select_related("discharge", "citation").prefetch_related("entries")
    works = _by_case(related.filter(discharge__in=cases))
    pressed = [each for each in cases if each.state == Discharge.State.CITED or each.pk in works]
    notices = _by_case(Citation.objects.filter(discharge__in=pressed).in_full())
    for discharge in (each for each in cases if each.state == Discharge.State.CITED):
        in_force = [citation for citation in notices[discharge.pk] if citation.is_in_force]
        if chore := _next_step(desk, discharge, in_force, works[discharge.pk]):
            yield chore
    under_way = list(standing.under_way().select_related("discharge"))
    for abatement in under_way:
        text = "An abatement is under way: record its last day"
        yield Chore(abatement.discharge, text, views.Finish.url(abatement.discharge))
    unfinished = {abatement.discharge_id for abatement in under_way}
    unfinished.update(Suspension.objects.in_force().values_list("discharge", flat=True))
    abated = (each for each in cases if works[each.pk] and each.pk not in unfinished)
    yield from on_each(abated, "The abatement is finished: close the case")
    if Role.DIRECTOR not in desk.powers:
        return
    # Pressed until the case closes. Its page goes on saying so.
    doubted = (
        work.discharge
        for each in cases
        for work in works[each.pk]
        if work.citation and not work.citation.ending
        if gate.unlawful_entries(work, notices[each.pk])
    )
    yield from on_each(doubted, "An entry was made with no right: ask the attorney", urgent=True)
    named = Party.objects.current().leading().filter(case=OuterRef("discharge"))
    untold = standing.untold().filter(Exists(named)).values("discharge")
    yield from desk.each(untold, views.TellParty.title, anchor="abatement")
