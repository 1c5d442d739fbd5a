"""What staff must do today, and what will be approved without them if they do not."""

from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property

from django.db.models import Q, QuerySet, Sum
from django.urls import reverse

from casework import registry
from casework.cases.chores import Chore, Desk
from casework.cases.models import Case, SavedForm
from casework.correspondence.models import Message
from casework.deadlines.models import Deadline
from casework.documents.models import Document
from casework.ledger.models import LedgerEntry, Purpose
from casework.notices.models import Email, Emails, Notice
from casework.people.models import Role, User
from casework.town.calendar import office_calendar
from casework.town.law import current_law
from idde.assessments.billing import COST_NOTICE
from idde.assessments.models import Bill
from idde.remedies.models import Referral
from permits.applications.models import Application, Comment
from permits.applications.models.application import IN_REVIEW, PENDING, REFERRAL, REVIEW, State
from standards.money import from_cents
from standards.wording import dollars

RECENT = NEAR = timedelta(days=30)
DISCHARGE_KINDS = ("discharge", "petition", "facility", "spill")


@dataclass(frozen=True)
class Review:
    deadline: Deadline
    urgent: bool
    signed: bool


@dataclass(frozen=True)
class Periods:
    """Those running on one case, the soonest first."""

    case: Case
    deadlines: list[Deadline]
    today: date

    @property
    def can_wait(self) -> bool:
        """None is near, and none is the Town's to meet."""
        is_ours = any(d.owed_by == Deadline.OwedBy.TOWN for d in self.deadlines)
        return not is_ours and self.deadlines[0].due_on > self.today + NEAR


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
        self.pending = self.cases.filter(state__in=PENDING)
        self.desk = Desk(user, today, self.powers, self.cases)
        self._each = self.desk.each

    def reviews(self) -> list[Review]:
        calendar, soon = office_calendar(), current_law().review.confirm_within_business_days
        signed = set(Notice.objects.held(Notice.Hold.MAILING).values_list("case", flat=True))
        running = Deadline.objects.open().filter(kind=REVIEW, case__in=self.pending)
        return [
            Review(d, d.business_days_left(calendar, self.today) <= soon, d.case_id in signed)
            for d in running.select_related("case").order_by("due_on", "pk")
        ]

    def claimable(self) -> QuerySet[Application]:
        flagged = Application.objects.exclude(approval_claimable_since=None)
        return flagged.filter(pk__in=self.pending).order_by("approval_claimable_since")

    def recently_deemed(self) -> QuerySet[Deadline]:
        lapsed = Deadline.objects.filter(
            kind=REVIEW, status=Deadline.Status.LAPSED, due_on__gte=self.today - RECENT
        )
        deemed = self.cases.filter(state=State.DEEMED_APPROVED)
        return lapsed.filter(case__in=deemed).select_related("case").order_by("-due_on")

    def discharge_periods(self) -> list[Periods]:
        """Every period that is running under Article II, by case, the soonest first."""
        cases = self.cases.filter(kind__in=DISCHARGE_KINDS)
        running = Deadline.objects.open().filter(case__in=cases).select_related("case")
        by_case: dict[Case, list[Deadline]] = {}
        for deadline in running.order_by("due_on", "pk"):
            by_case.setdefault(deadline.case, []).append(deadline)
        return [Periods(case, deadlines, self.today) for case, deadlines in by_case.items()]

    def chores(self) -> list[Chore]:
        found = self._clerks_chores() if Role.CLERK in self.powers else []
        if Role.DIRECTOR in self.powers:
            found += self._directors_chores()
        if Role.REVIEWER in self.powers:
            found += self._reviewers_chores()
        unanswered = Message.objects.filter(awaits_staff=True).values("case")
        found += [chore for find in registry.CHORES for chore in find(self.desk)]
        found += self._each(unanswered, "Reply to a message", anchor="messages")
        return sorted(found, key=lambda chore: not chore.urgent)

    def _clerks_chores(self) -> list[Chore]:
        to_mail = Notice.objects.to_mail()
        decisions = to_mail.filter(hold=Notice.Hold.MAILING).values("case")
        letters = to_mail.exclude(case__in=decisions).values("case")
        decisions = decisions.exclude(kind=COST_NOTICE)  # It has a chore with its own last day.
        unconfirmed = Notice.objects.held(Notice.Hold.UNENTERED).values("case")
        drafts = Case.objects.filter(state=State.DRAFT, on_paper=True)
        return [
            *self._each(decisions, "Mail the signed decision, and record it", anchor="letters"),
            *self._each(unconfirmed, "Confirm that no paper is unentered"),
            *(Chore(draft, f"Finish entering this paper {draft.kind}") for draft in drafts),
            *self._each(letters, "Print and mail letters", anchor="letters"),
            *(
                Chore(case, f"Look into an overpayment of {dollars(from_cents(-cents))}")
                for case, _, cents in self._balances(Q(cents__lt=0))
            ),
        ]

    def _directors_chores(self) -> list[Chore]:
        saved = SavedForm.objects.filter(case__in=self.pending).values("case")
        # An unpaid cost notice has its own chore, the special assessment. An invoice has no lien.
        overdue = Bill.objects.unpaid().filter(decision=None, pay_by__status=Deadline.Status.LAPSED)
        referred = Referral.objects.pending().values("discharge")
        to_collect = overdue.exclude(discharge__in=referred).values("discharge")
        return [
            *self._each(saved, "Read the draft decision"),
            *self._each(to_collect, "An invoice is overdue: collect it, or withdraw it"),
        ]

    def _reviewers_chores(self) -> list[Chore]:
        unrequested = Document.objects.unsealed().filter(
            purpose=Document.Purpose.UNREQUESTED, case__in=self.pending
        )
        drafted = Comment.objects.drafted().filter(request__application__state=State.UNDER_REVIEW)
        unpaid = [
            case.pk
            for case, purpose, _ in self._owed
            if purpose == Purpose.PERMIT_FEE and case.state in IN_REVIEW
        ]
        mine = self._referrals().filter(assignee=self.user)
        return [
            *(
                Chore(d.case, "Return your findings", reverse("findings", args=[d.case.uuid]), d)
                for d in mine
            ),
            *self._each(unpaid, "The payment failed: find the fee absent, or the clock runs on"),
            *self._each(drafted.values("request__application"), "Send the drafted request"),
            *self._each(unrequested.values("case"), "Look at an unrequested upload"),
        ]

    def waiting(self) -> list[Chore]:
        """Where the next move is someone else's."""
        for_applicant = {
            State.INCOMPLETE: "missing items",
            State.INFORMATION_REQUESTED: "answer to the request",
        }
        stalled = self.pending.filter(state__in=for_applicant).order_by("filed_on")
        return [
            *(
                Chore(d.case, f"{d.assignee}: findings", deadline=d)
                for d in self._referrals().exclude(assignee=self.user)
            ),
            *(Chore(case, f"{_party(case)}: {for_applicant[case.state]}") for case in stalled),
            *(
                Chore(
                    case,
                    f"{_party(case, purpose)}: {purpose.label.lower()} "
                    f"of {dollars(from_cents(cents))}",
                )
                for case, purpose, cents in self._owed
                if case.state != State.WITHDRAWN
            ),
            *(chore for find in registry.WAITING for chore in find(self.desk)),
        ]

    def emails(self) -> Emails:
        return Email.objects.filter(Q(case=None) | Q(case__in=self.cases)).select_related("case")

    def _referrals(self) -> QuerySet[Deadline]:
        visible = Deadline.objects.outstanding().filter(kind=REFERRAL, case__in=self.pending)
        return visible.select_related("case", "assignee").order_by("due_on")

    @cached_property
    def _owed(self) -> list[tuple[Case, Purpose, int]]:
        return self._balances(Q(cents__gt=0))

    def _balances(self, wanted: Q) -> list[tuple[Case, Purpose, int]]:
        unmailed = LedgerEntry.objects.filter(bills__in=Bill.objects.unmailed())
        bills = LedgerEntry.objects.bills().exclude(pk__in=unmailed)
        sums = bills.values_list("case", "purpose").annotate(cents=Sum("amount_cents"))
        rows = list(sums.filter(wanted).order_by("case"))
        cases = self.cases.in_bulk([pk for pk, _, _ in rows])
        return [(cases[pk], Purpose(purpose), cents) for pk, purpose, cents in rows if pk in cases]
