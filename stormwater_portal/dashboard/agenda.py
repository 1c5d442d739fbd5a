"""What staff must do today, and what will be approved without them if they do not."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from operator import attrgetter

from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.urls import reverse

from casework import registry
from casework.cases.chores import Chore, Desk, on_each
from casework.cases.models import Case, hidden_from
from casework.correspondence.models import Message
from casework.deadlines.models import Deadline
from casework.documents.models import Document
from casework.ledger.models import BILLED, LedgerEntry, OpenBalance, Purpose
from casework.notices.models import Email, Emails, Notice
from casework.people.models import Role, User
from casework.town.calendar import office_calendar
from casework.town.law import current_law
from idde.assessments.billing import COST_NOTICE
from idde.assessments.models import Bill
from idde.facilities.models import Requirement
from idde.remedies.models import Referral
from permits.applications.models import Application, Comment
from permits.applications.models.application import IN_REVIEW, PENDING, REFERRAL, REVIEW, State
from standards.money import from_cents
from standards.wording import dollars

SUMMED = ("case", "purpose")
RECENT = NEAR = timedelta(days=30)
DISCHARGE_KINDS = ("discharge", "petition", "facility", "spill")


@dataclass(frozen=True)
class Review:
    deadline: Deadline
    urgent: bool
    signed: bool


@dataclass(frozen=True)
class Periods:
    """Those running on one case, the soonest first. Others' distant ones can wait."""

    case: Case
    deadlines: list[Deadline]
    can_wait: bool


def _most_pressing_first(chore: Chore) -> tuple[bool, date]:
    return not chore.urgent, chore.deadline.due_on if chore.deadline else date.max


def _party(case: Case, owing: Purpose | None = None) -> str:
    if owing == Purpose.ABATEMENT:
        return "Owner or responsible party"
    return {"application": "Applicant", "modification": "Holder"}.get(
        case.kind, "Responsible party"
    )


class Agenda:
    """One person's view of the work. It leaves out any case to which they are a party."""

    def __init__(self, user: User, today: date) -> None:
        self.user, self.today, self.powers = user, today, user.powers()
        self.cases = Case.objects.for_staff(user)
        self.desk = Desk(user, today, self.powers, self.cases)
        self._each, self._hidden = self.desk.each, hidden_from(user)

    @cached_property
    def pending(self) -> dict[int, Application]:
        return {case.pk: case for case in self.desk.in_state(Application, *PENDING)}

    def reviews(self) -> list[Review]:
        calendar, soon = office_calendar(), current_law().review.confirm_within_business_days
        signed = self.desk.holding(Notice.Hold.MAILING)
        return [
            Review(d, d.business_days_left(calendar, self.today) <= soon, d.case_id in signed)
            for d in self._running
            if d.kind == REVIEW and d.case_id in self.pending
        ]

    def claimable(self) -> list[Application]:
        flagged = (case for case in self.pending.values() if case.approval_claimable_since)
        return sorted(flagged, key=attrgetter("approval_claimable_since"))

    def recently_deemed(self) -> list[Deadline]:
        lapsed = Deadline.objects.filter(
            kind=REVIEW, status=Deadline.Status.LAPSED, due_on__gte=self.today - RECENT
        )
        return [
            deadline
            for deadline in lapsed.select_related("case").order_by("-due_on")
            if deadline.case.state == State.DEEMED_APPROVED and deadline.case_id not in self._hidden
        ]

    def discharge_periods(self) -> list[Periods]:
        """Every period that is running under Article II, by case, the soonest first."""
        groups: dict[tuple[Case, bool], list[Deadline]] = {}
        for deadline in self._running:
            if deadline.case.kind in DISCHARGE_KINDS:
                is_theirs = deadline.owed_by != Deadline.OwedBy.TOWN
                can_wait = is_theirs and deadline.due_on > self.today + NEAR
                groups.setdefault((deadline.case, can_wait), []).append(deadline)
        return [Periods(case, found, can_wait) for (case, can_wait), found in groups.items()]

    def chores(self) -> list[Chore]:
        found = self._clerks_chores() if Role.CLERK in self.powers else []
        if Role.DIRECTOR in self.powers:
            found += self._directors_chores()
        if Role.REVIEWER in self.powers:
            found += self._reviewers_chores()
        unanswered = Message.objects.filter(awaits_staff=True).values("case")
        found += [chore for find in registry.CHORES for chore in find(self.desk)]
        found += self._each(unanswered, "Reply to a message", anchor="messages")
        return sorted(self._seen(found), key=_most_pressing_first)

    def _clerks_chores(self) -> list[Chore]:
        to_mail = list(Notice.objects.to_mail().order_by().values_list("case", "hold", "kind"))
        signed = [(pk, kind) for pk, hold, kind in to_mail if hold == Notice.Hold.MAILING]
        letters = {pk for pk, _, _ in to_mail} - {pk for pk, _ in signed}
        # A cost notice has a chore with its own last day.
        decisions = [pk for pk, kind in signed if kind != COST_NOTICE]
        unconfirmed = self.desk.holding(Notice.Hold.UNENTERED)
        drafts = Case.objects.filter(state=State.DRAFT, on_paper=True)
        return [
            *self._each(decisions, "Mail the signed decision, and record it", anchor="letters"),
            *self._each(unconfirmed, "Confirm that no paper is unentered"),
            *(Chore(draft, f"Finish entering this paper {draft.kind}") for draft in drafts),
            *self._each(letters, "Print and mail letters", anchor="letters"),
            *(
                Chore(case, f"Look into an overpayment of {dollars(from_cents(-cents))}")
                for case, _, cents in self._balances
                if cents < 0
            ),
        ]

    def _directors_chores(self) -> list[Chore]:
        # An unpaid cost notice has its own chore, the special assessment. An invoice has no lien.
        overdue = Bill.objects.unpaid().filter(decision=None, pay_by__status=Deadline.Status.LAPSED)
        referred = Referral.objects.pending().values("discharge")
        to_collect = overdue.exclude(discharge__in=referred).values("discharge")
        return [
            *on_each(self._pending_among(self.desk.drafting()), "Read the draft decision"),
            *self._each(to_collect, "An invoice is overdue: collect it, or withdraw it"),
        ]

    def _reviewers_chores(self) -> list[Chore]:
        unrequested = Document.objects.unsealed().filter(
            purpose=Document.Purpose.UNREQUESTED, case__in=list(self.pending)
        )
        reviewed = [pk for pk, case in self.pending.items() if case.state == State.UNDER_REVIEW]
        drafted = Comment.objects.drafted().filter(request__application__in=reviewed)
        unpaid = [
            case
            for case, purpose, cents in self._balances
            if cents > 0 and purpose == Purpose.PERMIT_FEE and case.state in IN_REVIEW
        ]
        return [
            *(
                Chore(d.case, "Return your findings", reverse("findings", args=[d.case.uuid]), d)
                for d in self._referrals()
                if d.assignee == self.user
            ),
            *on_each(unpaid, "The payment failed: find the fee absent, or the clock runs on"),
            *self._each(drafted.values("request__application"), "Send the drafted request"),
            *self._each(unrequested.values("case"), "Look at an unrequested upload"),
        ]

    def waiting(self) -> list[Chore]:
        """Where the next move is someone else's."""
        for_applicant = {
            State.INCOMPLETE: "missing items",
            State.INFORMATION_REQUESTED: "answer to the request",
        }
        found = [
            *(
                Chore(d.case, f"{d.assignee}: findings", deadline=d)
                for d in self._referrals()
                if d.assignee != self.user
            ),
            *(
                Chore(case, f"{_party(case)}: {for_applicant[case.state]}")
                for case in sorted(self.pending.values(), key=attrgetter("filed_on"))
                if case.state in for_applicant
            ),
            *(
                Chore(
                    case,
                    f"{_party(case, purpose)}: {purpose.label.lower()} "
                    f"({dollars(from_cents(cents))})",
                )
                for case, purpose, cents in self._balances
                if cents > 0 and case.state != State.WITHDRAWN
            ),
            *(chore for find in registry.WAITING for chore in find(self.desk)),
        ]
        return sorted(self._seen(found), key=_most_pressing_first)

    def emails(self) -> Emails:
        return Email.objects.exclude(case__in=self._hidden).select_related("case")

    def held_letters(self) -> QuerySet[Notice]:
        held = Notice.objects.held(Notice.Hold.TIMERS).exclude(case__in=self._hidden)
        return held.select_related("case").defer("html")

    def _seen(self, chores: list[Chore]) -> list[Chore]:
        return [chore for chore in chores if chore.case.pk not in self._hidden]

    def _pending_among(self, pks: set[int]) -> list[Application]:
        return [self.pending[pk] for pk in pks & self.pending.keys()]

    def _referrals(self) -> list[Deadline]:
        return [d for d in self.desk.duties(REFERRAL) if d.case_id in self.pending]

    @cached_property
    def _running(self) -> list[Deadline]:
        running = Deadline.objects.open().filter(Q(kind=REVIEW) | Q(case__kind__in=DISCHARGE_KINDS))
        asked = Requirement.objects.filter(deadline=OuterRef("pk")).order_by().values("text")
        running = running.annotate(asked=Subquery(asked))
        soonest_first = running.select_related("case").order_by("due_on", "pk")
        return [deadline for deadline in soonest_first if deadline.case_id not in self._hidden]

    @cached_property
    def _balances(self) -> list[tuple[Case, Purpose, int]]:
        """What is owed or overpaid, leaving out any bill that has yet to be mailed."""
        balances = OpenBalance.objects.filter(purpose__in=BILLED).values_list(*SUMMED, "cents")
        cents = Counter({(pk, purpose): owed for pk, purpose, owed in balances})
        unmailed = LedgerEntry.objects.filter(bills__in=Bill.objects.unmailed()).order_by()
        for pk, purpose, amount in unmailed.values_list(*SUMMED, "amount_cents"):
            cents[pk, purpose] -= amount
        cases = self.cases.in_bulk({pk for pk, _ in cents})
        return [
            (cases[pk], Purpose(purpose), owed)
            for (pk, purpose), owed in sorted(cents.items())
            if owed and pk in cases
        ]
