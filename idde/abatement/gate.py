"""From which day the Town may enter to abate what a notice required (§ 266-30B)."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date

from casework.acts import Act
from casework.people.models import STAFF
from casework.refusals import Refused
from casework.remembering import remembered
from idde.abatement.models import Abatement
from idde.citations.models import Citation
from idde.discharges.models import Discharge
from standards.calendar import DAY
from standards.wording import long_date


@dataclass(frozen=True)
class Wait:
    """Something that must be over first. A pending appeal has no last day yet.

    `since` is the day on which it arose, where that matters.
    """

    what: str
    last_day: date | None
    since: date = date.min
    is_appeal: bool = False

    def holds_on(self, day: date) -> bool:
        return self.last_day is None or day <= self.last_day

    def __str__(self) -> str:
        if self.last_day is None:
            return f"{self.what} is pending."
        return f"{self.what} runs through {long_date(self.last_day)}."

    @property
    def in_hindsight(self) -> str:
        if self.is_appeal or self.last_day is None:
            return f"{self.what} was pending."
        return f"{self.what} ran through {long_date(self.last_day)}."


@dataclass(frozen=True)
class Right:
    """The right to enter as it stood on `day`. With no `citation`, `lacking` says why."""

    day: date
    citation: Citation | None = None
    waits: tuple[Wait, ...] = ()
    lacking: str = ""

    @property
    def first_day(self) -> date | None:
        """None where no notice gives the right, or while an appeal is pending."""
        last_days = [wait.last_day for wait in self.waits if wait.last_day]
        return max(last_days) + DAY if last_days and len(last_days) == len(self.waits) else None

    @property
    def obstacles(self) -> list[str]:
        if self.citation is None:
            return [self.lacking]
        return [str(wait) for wait in self.waits if wait.holds_on(self.day)]

    @property
    def is_open(self) -> bool:
        return not self.obstacles


@remembered
def notices_on(discharge: Discharge) -> list[Citation]:
    return list(discharge.citations.in_full())


def right_to_enter(discharge: Discharge, day: date) -> Right:
    return judge(notices_on(discharge), day)


def require(discharge: Discharge, day: date, field: str) -> Citation:
    """The notice under which the Town could enter on that day, or else a refusal."""
    right = right_to_enter(discharge, day)
    if not (right.citation and right.is_open):
        law = discharge.law
        raise Refused(
            f"The {law.town.body} had no right to enter on {long_date(day)} "
            f"({law.discharge.sections.abatement}). {' '.join(right.obstacles)}",
            field,
        )
    return right.citation


def doubts(abatement: Abatement) -> list[str]:
    """Whole sentences on why work done under a notice may not bind anyone, as the file now stands.

    Summary work rests on its own reasons, so nothing that befalls a notice touches it.
    """
    if abatement.citation_id is None or abatement.struck_on:
        return []
    discharge = abatement.discharge
    citations = notices_on(discharge)
    citation = next(c for c in citations if c.pk == abatement.citation_id)
    notice = f"The {citation.in_a_sentence}, under which the {discharge.law.town.body} entered,"
    if citation.ended_on:
        ending = citation.get_ending_display().lower()
        return [f"{notice} was {ending} on {long_date(citation.ended_on)}."]
    found = unlawful_entries(abatement, citations)
    if stay := citation.pending_stay:
        found.append(f"{notice} is under appeal ({stay.appeal.number}).")
    if citation.party.until:
        found.append(f"{notice} went to someone who is no longer the responsible party.")
    return found


def unlawful_entries(abatement: Abatement, citations: list[Citation]) -> list[str]:
    """Time that was given only after an entry does not count against it."""
    law, found = abatement.discharge.law, []
    for day in sorted({entry.on for entry in abatement.entries.all() if not entry.struck_on}):
        right = judge(citations, day)
        held = [w.in_hindsight for w in right.waits if w.since <= day and w.holds_on(day)]
        if why := right.lacking or " ".join(held):
            found.append(
                f"The {law.town.body} entered on {long_date(day)}, when it had no right to "
                f"({law.discharge.sections.abatement}). {why}"
            )
    return found


def flag_entries(discharge: Discharge, act: Act) -> None:
    """Call when something has been learned late that may have taken away the right to enter."""
    citations = notices_on(discharge)
    for abatement in discharge.abatements.standing().filter(citation__ending=""):
        if text := " ".join(unlawful_entries(abatement, citations)):
            if discharge.roles_of(act.officer) & STAFF:
                act.warn(f"{text} Ask the {discharge.law.enforcement.attorney_title} what to do.")
            act.record("abatement.doubted", text, staff_only=True)
            act.email_staff("An entry was made with no right", text, urgent=True)


def judge(citations: Iterable[Citation], day: date) -> Right:
    """Every notice that leaves something to abate must have run its course, and every appeal.

    A notice that was withdrawn or undone gives no right for any day, even an earlier one.
    """
    live = [citation for citation in citations if not citation.ending]
    served = [c for c in live if c.served_on and c.served_on <= day]
    binding = [c for c in served if c.party.until is None or c.party.until > day]
    abating = [c for c in binding if c.abates]
    unmet = [c for c in abating if any(d.abates and d.is_owed_on(day) for d in c.demands.all())]
    for found, lacking in (
        (live, "No notice of violation stands."),
        (served, "The notice has not been served."),
        (binding, "The present responsible party has had no notice."),
        (abating, "No notice demands abatement or restoration."),
        (unmet, "No demand to abate or restore is still owed."),
    ):
        if not found:
            return Right(day, lacking=lacking)
    waits = [wait for citation in unmet for wait in _times(citation, named=len(unmet) > 1)]
    waits += [wait for citation in binding for wait in _appeals(citation, day)]
    return Right(day, unmet[-1], tuple(waits))


def _times(citation: Citation, *, named: bool) -> Iterator[Wait]:
    assert citation.cure
    assert citation.decision
    which = f" ({citation.in_a_sentence})" if named else ""
    yield Wait(f"The time to comply{which}", citation.cure.due_on, citation.cure.starts_on)
    yield Wait(f"The time to appeal{which}", citation.decision.appeal_deadline.due_on)


def _appeals(citation: Citation, day: date) -> Iterator[Wait]:
    """One that was filed late holds entry like any other, but not an entry made before it."""
    for stay in citation.stays:
        if stay.since <= day:
            yield Wait(f"Appeal {stay.appeal.number}", stay.ended_on, stay.since, is_appeal=True)
    filed = [stay.since for stay in citation.stays]
    if (wait := citation.wait) and min([wait.starts_on, *filed]) <= day:
        what = f"The wait of {wait.period} after the decision on appeal"
        yield Wait(what, wait.due_on, wait.starts_on)
