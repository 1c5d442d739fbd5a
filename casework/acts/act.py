"""What a procedure writes with: history, deadlines, decisions and letters."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from typing import Any, TypeVar

from casework import registry
from casework.cases.models import Case, Party
from casework.deadlines.models import Deadline
from casework.decisions.models import Decision, Recourse
from casework.documents.models import Document, Upload
from casework.history.models import HistoryEntry
from casework.notices import outbox, service
from casework.notices.models import Notice
from casework.people.models import Role, User
from casework.refusals import Refused
from casework.timers.models import Timers
from casework.town.calendar import office_calendar
from casework.town.models import Town
from standards.calendar import Period
from standards.profile import Provision
from standards.wording import long_date

CaseT = TypeVar("CaseT", bound=Case)

FURTHEST_AHEAD = timedelta(days=731)


@dataclass
class Outcome:
    """What an act brought about, for the page that previews or reports it."""

    notices: list[Notice] = field(default_factory=list)
    deadlines: list[Deadline] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    effects: list[str] = field(default_factory=list)
    lapsed: list[Deadline] = field(default_factory=list)
    back_dated: bool = False

    @property
    def digest(self) -> str:
        """Changes whenever the letters or the dates do."""
        shown = [n.html for n in self.notices] + [str(d.due_on) for d in self.deadlines]
        return hashlib.sha256(repr(shown).encode()).hexdigest()


@dataclass(frozen=True)
class Act:
    """One actor's turn on a locked case. With no actor, it is the law that acts."""

    case: Case
    actor: User | None
    today: date
    outcome: Outcome = field(default_factory=Outcome)
    # The name of someone who acts from a signed link, with no account.
    guest: str = ""

    @property
    def officer(self) -> User:
        assert self.actor, "Only a person can do this."
        return self.actor

    def on(self, case: Case) -> Act:
        """The same act as it bears on a linked case, which the caller has locked or just made."""
        return replace(self, case=case)

    @contextmanager
    def also(self, case: CaseT) -> Iterator[tuple[CaseT, Act]]:
        """Lock and re-read a linked case, act on it, and save it."""
        locked = case.locked()
        yield locked, self.on(locked)
        locked.save()

    def future_date(self, day: date, name: str) -> date:
        """Check a date that is being set. The limit catches a mistyped year."""
        if day < self.today:
            raise Refused(f"{long_date(day)} has already passed.", name)
        if day > self.today + FURTHEST_AHEAD:
            raise Refused(f"{long_date(day)} is more than two years away. Check the year.", name)
        return day

    def true_date(self, day: date, name: str, *, not_before: date | None = None) -> date:
        """Check the date on which something happened outside the portal."""
        earliest = not_before or self.case.law_adopted_on
        if day > self.today:
            raise Refused(f"{long_date(day)} is in the future. Check the year.", name)
        if day < earliest:
            why = "an earlier step on this case" if not_before else "the ordinance was adopted"
            if not_before and not_before == self.case.filed_on:
                why = f"this {self.case.kind} was opened"
            message = f"{long_date(day)} is before {why}, on {long_date(earliest)}."
            raise Refused(f"{message} Check the date and its year.", name)
        self.outcome.back_dated |= day < self.today
        return day

    def arrival(self, received_on: date | None, *, not_before: date | None = None) -> date:
        """The day something reached the Town: today from a party, the paper's date from a clerk."""
        from_party = Role.APPLICANT in self.case.roles_of(self.officer)
        if from_party != (received_on is None):
            message = "Only staff enter a date." if from_party else "Enter the date it arrived."
            raise Refused(message, "received_on")
        return self.true_date(received_on or self.today, "received_on", not_before=not_before)

    def record(
        self,
        code: str,
        summary: str,
        *,
        on: date | None = None,
        staff_only: bool = False,
        **facts: Any,
    ) -> None:
        HistoryEntry.append(
            self.case,
            actor=self.actor,
            guest=self.guest,
            code=code,
            summary=summary,
            legal_date=on or self.today,
            staff_only=staff_only,
            facts=facts,
        )

    def warn(self, message: str) -> None:
        self.outcome.warnings.append(message)

    def foretell(self, effect: str) -> None:
        """Have the preview state something that no letter or deadline in it shows."""
        self.outcome.effects.append(effect)

    def file(self, uploads: Iterable[Upload], purpose: str, **fields: Any) -> list[Document]:
        fields = {"purpose": purpose, "dated": self.today} | fields
        return [self.case.documents.create(upload=upload, **fields) for upload in uploads]

    def start_deadline(self, kind: str, until: Period | date, **fields: Any) -> Deadline:
        deadline = _deadline(self.case, kind, until, **fields)
        deadline.save()
        self.outcome.deadlines.append(deadline)
        return deadline

    def restart_deadline(self, deadline: Deadline, starts_on: date) -> None:
        """Count from another day. If it had run out, settling decides afresh whether it has."""
        deadline.starts_on = starts_on
        deadline.count(office_calendar())
        deadline.save()
        if deadline.status == Deadline.Status.LAPSED:
            deadline.reopen()
        self.outcome.deadlines.append(deadline)

    def decide(
        self,
        code: str,
        title: str,
        section: str,
        *,
        on: date | None = None,
        officer: User | None = None,
        reasons: Sequence[Provision] = (),
        documents: Sequence[Document] = (),
        recourse: Recourse | None = None,
    ) -> Decision:
        """Record a decision and open the time to contest it, by default under § 266-15."""
        recourse = recourse or _zoning_appeal(self.case)
        appeal = time_to_appeal(self.case, on or self.today, recourse)
        appeal.title += f" “{title}”"
        appeal.save()
        self.outcome.deadlines.append(appeal)
        decision = self.case.decisions.create(
            code=code,
            title=title,
            section=section,
            decided_on=appeal.starts_on,
            officer=officer or self.actor,
            reasons=[reason.model_dump() for reason in reasons],
            heard_by=recourse.board,
            appeal_body=recourse.body,
            appeal_deadline=appeal,
        )
        decision.documents.set(documents)
        self.record(
            code,
            f"{title} ({section}).",
            on=on,
            officer=str(decision.officer or ""),
            reasons=decision.reasons,
            documents=[document.fingerprint() for document in documents],
        )
        return decision

    def notify(
        self,
        kind: str,
        title: str,
        summary: str,
        *,
        dated: date | None = None,
        decision: Decision | None = None,
        hold: str = "",
        copies: Sequence[Party] = (),
        **context: Any,
    ) -> Notice:
        """Make the letter `letters/<kind>.html` and, unless it is held, send it."""
        if not hold and self.actor is None and Timers.checked().doubt:
            hold = Notice.Hold.TIMERS
        appeal = decision and decision.appeal_deadline
        defaults = {"officer": self.actor, "decision": decision, "appeal": appeal}
        notice = service.write(
            self.case,
            kind,
            defaults | context,
            copies,
            title=title,
            summary=summary,
            dated=dated or self.today,
            decision=decision,
            hold=hold,
        )
        if not hold:
            service.release(notice, self.today)
        self.outcome.notices.append(notice)
        return notice

    def email(
        self, people: Iterable[User], subject: str, text: str, *, urgent: bool = False
    ) -> None:
        """A courtesy with no legal effect. Nobody is told of their own act.

        Unless it is urgent, it waits for the morning digest of a staff member who takes one.
        """
        body = service.email_body(self.case, text)
        for person in people:
            if person == self.actor:
                continue
            news = (person, self.case, subject, text)
            if urgent or not any(keep(*news) for keep in registry.KEEP_FOR_LATER):
                outbox.queue(person.email, f"{self.case.number}: {subject}", body, case=self.case)

    def email_staff(self, subject: str, text: str, *also: Role, urgent: bool = False) -> None:
        self.email(self.case.staff(Role.DIRECTOR, *also), subject, text, urgent=urgent)

    def email_parties(self, subject: str, text: str) -> None:
        self.email(User.objects.filter(email__in=service.accounts_on(self.case)), subject, text)


def _deadline(case: Case, kind: str, until: Period | date, **fields: Any) -> Deadline:
    deadline = Deadline(case=case, kind=kind, **fields)
    if isinstance(until, Period):
        deadline.period_count, deadline.period_unit = until.count, until.unit
    else:
        deadline.due_on = until
    deadline.count(office_calendar())
    return deadline


def _zoning_appeal(case: Case) -> Recourse:
    law, period = case.law, Town.get().appeal_period
    return Recourse(Role.ZONING_BOARD, law.appeals.body, period, law.sections.appeals)


def time_to_appeal(case: Case, decided_on: date, recourse: Recourse | None = None) -> Deadline:
    """The last day to appeal a decision of that date, counted but not saved."""
    recourse = recourse or _zoning_appeal(case)
    return _deadline(
        case,
        recourse.kind,
        recourse.period,
        title=recourse.title,
        section=recourse.section,
        basis=recourse.basis,
        owed_by=Deadline.OwedBy.PARTY,
        starts_on=decided_on,
    )
