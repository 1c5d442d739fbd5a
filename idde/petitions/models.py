from __future__ import annotations

from decimal import Decimal
from typing import ClassVar, NamedTuple, Self

from django.db import models

from casework.deadlines.models import Deadline
from casework.decisions.models import Decision
from casework.documents.models import Document
from casework.hearings.pleading import Pleading
from casework.people.models import Role, User
from idde.discharges import hooks, recourse
from idde.discharges.models import Discharge
from standards.money import from_cents
from standards.wording import in_a_sentence

HEARING = "petition_hearing"


class Names(NamedTuple):
    """What a filing is called, what it is against, and how an agenda lists it."""

    noun: str
    against: str
    title: str


# By code of decision.
NAMES = {
    recourse.NOTICE: Names("appeal", "notice", "Appeal of a notice of violation"),
    recourse.TERMINATION: Names(
        "petition", "termination", "Petition against the termination of storm sewer access"
    ),
    recourse.COSTS: Names("protest", "charge", "Protest of the cost of abatement"),
}


def named(decision: Decision) -> str:
    """With its article, for use inside a sentence. A cost notice's title ends with its number."""
    title, _, number = decision.title.partition(", ")
    return f"the {in_a_sentence(title)}{f' ({number})' if number else ''}"


def contest_of(decision: Decision) -> hooks.Contest:
    return hooks.CONTESTS.get(decision.code, hooks.Contest())


class Petition(Pleading):
    """An appeal or a protest (§ 266-30A and C), or a petition against termination (§ 266-24A)."""

    NUMBER_PREFIX = "IDP"
    STRIPS_PHOTOS = True

    class Result(models.TextChoices):
        UPHELD = "uphold", "Upheld"
        MODIFIED = "modify", "Modified"
        REVERSED = "reverse", "Reversed"
        LATE = "dismiss_late", "Dismissed as late"
        NO_STANDING = "dismiss_standing", "Dismissed for lack of standing"
        # The clerk closes it on one of these, with no hearing.
        MOOT = "moot", "Closed as moot"
        STRUCK = "struck", "Entered in error"

    concerns = models.ForeignKey(Discharge, models.PROTECT, related_name="petitions")
    decision = models.ForeignKey(Decision, models.PROTECT, related_name="petitions")
    by_party = models.BooleanField(help_text="It is from the discharge's responsible party.")
    grounds = models.TextField()
    relief = models.TextField()
    exhibits = models.ManyToManyField(Document, related_name="+")

    designee = models.CharField(max_length=150, blank=True, help_text="Hears it for the board.")
    designation = models.CharField(max_length=300, blank=True, help_text="How they were named.")
    designee_sits = models.CharField(max_length=300, blank=True, help_text="When and where.")
    heard_on = models.DateField(null=True, blank=True, help_text="The day the hearing began.")

    result = models.CharField(max_length=20, choices=Result, blank=True)
    reasons = models.TextField(blank=True)
    figures_in_words = models.TextField(blank=True)
    disputed_cents = models.BigIntegerField(null=True, blank=True, help_text="When it ended.")

    # The manager of every case is typed as giving plain cases.
    objects: ClassVar[models.Manager[Petition]] = models.Manager()  # type: ignore[assignment]

    class Meta:
        ordering = ["pk"]

    @classmethod
    def about(cls, user: User) -> models.QuerySet[Petition]:
        """Staff who are kept from a discharge are kept from its petitions."""
        return cls.objects.filter(concerns__account=user)

    def staff(self, *roles: Role) -> models.QuerySet[User]:
        return super().staff(*roles) & self.concerns.staff(*roles)

    def locked(self) -> Self:
        self.concerns.locked()
        return super().locked()

    @property
    def state_label(self) -> str:
        return (
            self.label_of(self.Result(self.result)) if self.result else self.State(self.state).label
        )

    def label_of(self, result: Result) -> str:
        """“Upheld” alone would not say which side won."""
        if result in (self.Result.UPHELD, self.Result.MODIFIED, self.Result.REVERSED):
            return f"{NAMES[self.decision.code].against} {result.label}".capitalize()
        return result.label

    @property
    def noun(self) -> str:
        return NAMES[self.decision.code].noun

    @property
    def contested(self) -> str:
        return named(self.decision)

    @property
    def is_protest(self) -> bool:
        return self.decision.code == recourse.COSTS

    @property
    def contest(self) -> hooks.Contest:
        return contest_of(self.decision)

    @property
    def disputed(self) -> Decimal | None:
        if self.is_pending:
            return self.contest.amount(self.decision)
        return None if self.disputed_cents is None else from_cents(self.disputed_cents)

    @property
    def disputed_label(self) -> str:
        return "Amount billed" if self.is_protest else "Fine in the notice"

    @property
    def heard_by(self) -> str:
        board = f"the {self.law.discharge.board}"
        return f"{self.designee}, as designee of {board}" if self.designee else board

    @property
    def finality(self) -> str:
        return (
            f"There is no further appeal within the {self.law.town.body}: this decision is final "
            f"({self.law.discharge.sections.appeal}). If you want a court to review it, ask an "
            "attorney promptly, because the time for that is limited."
        )

    @property
    def hearing_deadline(self) -> Deadline:
        return self.deadlines.filter(kind=HEARING).latest("pk")

    def is_brought_by(self, user: User) -> bool:
        return self.addressee.user_id == user.pk
