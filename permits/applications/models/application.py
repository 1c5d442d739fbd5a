from __future__ import annotations

from datetime import date
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.db import models
from django_fsm import RETURN_VALUE, transition

from casework.cases.models import Case, CaseLink
from casework.deadlines.models import Deadline
from casework.decisions.models import Decision
from casework.notices.models import Notice
from casework.remembering import remembered
from casework.town.calendar import office_calendar
from permits.construction.models import Permit, Terms
from standards.money import from_cents
from standards.profile import Item

if TYPE_CHECKING:
    from permits.applications.models import InformationRequest, Submittal

REVIEW = "review"
REFERRAL = "referral"


class State(models.TextChoices):
    DRAFT = "draft"
    AWAITING_FEE = "awaiting_fee"
    INCOMPLETE = "incomplete"
    UNDER_REVIEW = "under_review"
    INFORMATION_REQUESTED = "information_requested"
    APPROVED = "approved"
    DISAPPROVED = "disapproved"
    DEEMED_APPROVED = "deemed_approved"
    EXEMPT = "exempt"
    WITHDRAWN = "withdrawn"
    # Only the board's verdict leads to these two (§ 266-15A).
    APPROVAL_ORDERED = "approval_ordered"
    OVERTURNED = "overturned"
    # Only a modification reaches these two (§ 266-9D(5)).
    PROPOSED = "proposed"
    ACCEPTED_AS_MINOR = "accepted_as_minor"


NOT_COMPLETE = [State.AWAITING_FEE, State.INCOMPLETE]
IN_REVIEW = [State.UNDER_REVIEW, State.INFORMATION_REQUESTED]
ON_THE_CLOCK = [State.PROPOSED, *IN_REVIEW]
PENDING = NOT_COMPLETE + ON_THE_CLOCK
UNANSWERED = [*PENDING, State.APPROVAL_ORDERED]
FAVORABLE = [State.APPROVED, State.DEEMED_APPROVED, State.ACCEPTED_AS_MINOR, State.EXEMPT]


def seeks_a_permit(application: Any) -> bool:
    return not application.is_modification


def could_be_granted(application: Any) -> bool:
    return application.can_change_permit


class Application(Case):
    """An application for a permit. Its transitions are the procedure of § 266-9C."""

    NUMBER_PREFIX = "SW"

    designated = models.BooleanField(default=False, help_text="By the Town, on this case.")
    items_complete_on = models.DateField(
        null=True, blank=True, help_text="When the last required item, the fee aside, arrived."
    )
    plan_terms = models.JSONField(default=dict, help_text="The `town` part of its plan.")
    waived_items = models.JSONField(default=list, help_text="Keys of plan items not required.")
    prescribed_items = models.JSONField(
        default=list, help_text="Titles of those asked for instead."
    )
    approval_claimable_since = models.DateField(
        null=True, blank=True, help_text="The review ran out, and no approval was declared."
    )
    reopened_on = models.DateField(
        null=True, blank=True, help_text="A refusal was last set aside, after an appeal."
    )

    @transition("state", State.DRAFT, State.AWAITING_FEE, conditions=[seeks_a_permit])
    def file(self) -> None:
        """§ 266-9B."""

    @transition("state", PENDING, State.INCOMPLETE)
    def await_items(self) -> None:
        """An item that Table 1 requires has not reached the Town."""

    @transition("state", PENDING, State.AWAITING_FEE)
    def await_fee(self) -> None:
        """Everything but the fee has."""

    @transition("state", NOT_COMPLETE, State.UNDER_REVIEW)
    def begin_review(self) -> None:
        """§ 266-9C(1)."""

    @transition("state", State.UNDER_REVIEW, State.INFORMATION_REQUESTED)
    def request_information(self) -> None:
        """§ 266-9C(4)."""

    @transition("state", State.INFORMATION_REQUESTED, State.UNDER_REVIEW)
    def receive_answer(self) -> None:
        """§ 266-9C(4)."""

    @transition("state", [*ON_THE_CLOCK, State.APPROVAL_ORDERED], State.APPROVED)
    def approve(self) -> None:
        """§ 266-9C(2)."""

    @transition("state", State.PROPOSED, State.ACCEPTED_AS_MINOR)
    def accept_as_minor(self) -> None:
        """§ 266-9D(5)."""

    @transition("state", PENDING, State.DISAPPROVED)
    def disapprove(self) -> None:
        """§ 266-9C(3)."""

    @transition("state", IN_REVIEW, State.DEEMED_APPROVED)
    def deem_approved(self) -> None:
        """§ 266-9C(5)."""

    @transition("state", PENDING, State.EXEMPT, conditions=[seeks_a_permit])
    def exempt(self) -> None:
        """§ 266-4."""

    @transition("state", UNANSWERED, State.WITHDRAWN)
    def withdraw(self) -> None:
        """The applicant's own choice."""

    @transition("state", State.DEEMED_APPROVED, RETURN_VALUE(*IN_REVIEW))
    def reopen(self) -> State:
        """Only a correction of the record leads out of a deemed approval."""
        return State.INFORMATION_REQUESTED if self.open_request else State.UNDER_REVIEW

    @transition("state", State.DISAPPROVED, State.AWAITING_FEE, conditions=[could_be_granted])
    def remand(self) -> None:
        """§ 266-15A. As on filing, the same act goes on to whatever is true of it."""

    @transition("state", State.DISAPPROVED, State.APPROVAL_ORDERED, conditions=[could_be_granted])
    def order_approval(self) -> None:
        """§ 266-15A. No review is left to do, so no clock runs."""

    @transition("state", FAVORABLE, State.OVERTURNED)
    def overturn(self) -> None:
        """§ 266-15A."""

    def set_answer_aside(self, on: date) -> None:
        """Nothing that belonged to the refusal may bear on the next answer."""
        self.reopened_on = on
        self.rulings.update(set_aside=True)
        if request := self.open_request:
            request.dropped_on = on
            request.save()

    @property
    def can_change_permit(self) -> bool:
        return True

    @property
    def undecided_since(self) -> date | None:
        """No step toward the answer can bear an earlier date."""
        return self.reopened_on or self.filed_on

    @property
    @remembered
    def answer(self) -> Decision | None:
        """The decision that put it in its present state, if one did."""
        return self.decisions.filter(code=f"application.{self.state}", voided_on=None).last()

    def other_versions(self) -> list[Application]:
        """The filed applications that it resubmits or that resubmit it, at any remove."""
        links = CaseLink.objects.filter(relation=CaseLink.Relation.RESUBMISSION)
        found, new = set[int](), {self.pk}
        while new:
            found |= new
            near = links.filter(models.Q(source__in=new) | models.Q(target__in=new))
            new = {pk for pair in near.values_list("source", "target") for pk in pair} - found
        return [case.application for case in Case.objects.filed().filter(pk__in=found - {self.pk})]

    @property
    def other_permit(self) -> Permit | None:
        """One that another version of this application has been granted."""
        return next(filter(None, (other.standing_permit for other in self.other_versions())), None)

    @property
    def is_modification(self) -> bool:
        """It asks to change a permit's plan, by the same procedure and for no fee."""
        return self.kind == "modification"

    @property
    def changes_older_plan(self) -> bool:
        """It modifies an imported permit, whose plan the Town has outside the portal."""
        return self.is_modification and self.modification.modifies.imported_on is not None

    @property
    def filer(self) -> str:
        """What pages and letters call the party whose case this is."""
        return "holder" if self.is_modification else "applicant"

    @property
    def is_pending(self) -> bool:
        return self.state in PENDING

    @property
    @remembered
    def submittal(self) -> Submittal:
        """The last submittal that reached the Town, which is what staff review and decide on."""
        return self.submittals.filter(number__isnull=False).latest("number")

    @property
    def decided_submittal(self) -> Submittal:
        """What the Town's answer covers. After a correction, that may not be the last one."""
        ruling = self.rulings.filter(notice__canceled_on=None, set_aside=False).last()
        return ruling.submittal if ruling else self.submittal

    @property
    def other_items(self) -> list[Item]:
        """What the Town has prescribed under § 266-10B. The list only grows, so keys hold."""
        section = self.law.sections.other_submittals
        return [
            Item(key=f"prescribed_{place}", part="plan", section=section, title=title)
            for place, title in enumerate(self.prescribed_items, start=1)
        ]

    @property
    def next_submittal_number(self) -> int:
        return self.submittals.exclude(number=None).count() + 1

    @property
    @remembered
    def review_deadline(self) -> Deadline | None:
        return self.deadlines.open().filter(kind=REVIEW).first()

    @property
    @remembered
    def lapsed_review(self) -> Deadline | None:
        return self.deadlines.filter(kind=REVIEW, status=Deadline.Status.LAPSED).last()

    def later_last_day(self, review: Deadline | None = None) -> date | None:
        """The last day before silence approves, if the profile puts it after the answer's."""
        period = self.law.review.deemed_approval_after
        if not (period and (review := review or self.review_deadline)):
            return None
        last_day = office_calendar().count(review.starts_on, period).due_on
        return last_day if last_day > review.due_on else None

    @property
    def referrals(self) -> models.QuerySet[Deadline]:
        """Those that a reviewer has yet to return, overdue or not."""
        return self.deadlines.outstanding().filter(kind=REFERRAL)

    @property
    @remembered
    def open_request(self) -> InformationRequest | None:
        return self.requests.exclude(sent_on=None).filter(answer=None, dropped_on=None).first()

    @property
    @remembered
    def signed_ruling(self) -> Ruling | None:
        """A decision for a paper applicant that has not been mailed, and so is not yet made."""
        return self.rulings.filter(notice__in=self.notices.held(Notice.Hold.MAILING)).first()

    @property
    @remembered
    def standing_permit(self) -> Permit | None:
        granted = Permit.objects.filter(approval__case=self, approval__voided_on=None)
        return granted.exclude(state=Permit.State.VOID).first()


class Ruling(Terms):
    """What an officer signed. It becomes a `Decision` when the applicant is informed of it."""

    class Outcome(models.TextChoices):
        APPROVAL = "approval", "Approved"
        DISAPPROVAL = "disapproval", "Disapproved"
        EXEMPTION = "exemption", "No permit is required"
        ACCEPTANCE = "acceptance", "Accepted as minor"

    GRANTING = (Outcome.APPROVAL, Outcome.ACCEPTANCE)

    application = models.ForeignKey(Application, models.PROTECT, related_name="rulings")
    submittal = models.ForeignKey("Submittal", models.PROTECT, related_name="+")
    outcome = models.CharField(max_length=20, choices=Outcome)
    section = models.CharField(max_length=60)
    reasons = models.JSONField(default=list, help_text="Each has a `section` and a `text`.")
    fee_in_lieu_cents = models.PositiveBigIntegerField(default=0)
    officer = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    notice = models.OneToOneField(Notice, models.PROTECT, null=True, related_name="ruling")
    set_aside = models.BooleanField(default=False, help_text="After an appeal.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.title}, signed by {self.officer}"

    @classmethod
    def title_of(cls, outcome: str, case: Case) -> str:
        label = cls.Outcome(outcome).label
        if outcome == cls.Outcome.EXEMPTION:
            return label
        return f"{case.kind} {label}".capitalize()

    @property
    def title(self) -> str:
        return self.title_of(self.outcome, self.application)

    @property
    def fee_in_lieu(self) -> Decimal:
        return from_cents(self.fee_in_lieu_cents)
