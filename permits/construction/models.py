from __future__ import annotations

from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from django.conf import settings
from django.db import models
from django_fsm import RETURN_VALUE, transition

from casework.cases.models import Case, ContactDetails
from casework.cases.words import searchable
from casework.decisions.models import Decision
from casework.documents.models import Document
from casework.inspections.models import Inspection
from casework.notices.models import Notice
from casework.parcels.models import Located
from casework.remembering import remembered
from standards.guarantee import Guarantee
from standards.money import from_cents, to_cents
from standards.profile import Profile

# The kind of letter that closes a permit.
CLOSING = "final_notice"


class Terms(models.Model):
    """What the Director adds to one permit under § 266-9E."""

    special_conditions = models.JSONField(default=list)
    milestones = models.JSONField(default=list, help_text="Stages of work that need a notice.")
    construction_guarantee_cents = models.PositiveBigIntegerField(default=0)
    maintenance_guarantee_cents = models.PositiveBigIntegerField(default=0)

    class Meta:
        abstract = True

    @property
    def guarantee(self) -> Guarantee:
        """What is required, whatever has been posted."""
        parts = (self.construction_guarantee_cents, self.maintenance_guarantee_cents)
        return Guarantee(*map(from_cents, parts))

    @guarantee.setter
    def guarantee(self, required: Guarantee) -> None:
        self.construction_guarantee_cents = to_cents(required.construction)
        self.maintenance_guarantee_cents = to_cents(required.maintenance)

    def terms(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in Terms._meta.fields}


class Importable(models.Model):
    """A record that may have come from the files that the Town kept before the portal."""

    imported_on = models.DateField(null=True, blank=True)
    old_id = models.CharField(max_length=60, blank=True, db_index=True, help_text="In those files.")

    class Meta:
        abstract = True


class Permit(Case, Terms, Importable):  # noqa: DJ008
    """The post-construction runoff permit (§ 266-9), from the day its application is approved."""

    NUMBER_PREFIX = "SWP"
    IS_MAPPED = True

    class State(models.TextChoices):
        HELD = "held"
        ISSUED = "issued"
        UNDER_CONSTRUCTION = "under_construction"
        COMPLETED = "completed", "Awaiting closeout"
        SUSPENDED = "suspended"
        REVOKED = "revoked"
        CLOSED = "closed"
        VOID = "void"

    IN_FORCE = (State.ISSUED, State.UNDER_CONSTRUCTION, State.COMPLETED)
    # It allows no work, and can be reinstated (§ 266-14G).
    HALTED = (State.SUSPENDED, State.REVOKED)
    # A suspended permit can still be modified or transferred, since that may be the cure.
    OPEN = (State.HELD, *IN_FORCE, State.SUSPENDED)

    approval = models.OneToOneField(
        Decision,
        models.PROTECT,
        null=True,
        related_name="permit",
        help_text="An imported permit has none, and no application.",
    )
    deemed = models.BooleanField(default=False, help_text="The Town's silence approved it.")
    legal_description = models.TextField(blank=True)
    needs_agreement = models.BooleanField(default=False, help_text="Under Table 1.")
    issued_on = models.DateField(null=True, blank=True)
    wetland_notice_signed_on = models.DateField(null=True, blank=True)
    closing_signed_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+"
    )
    closed_on = models.DateField(null=True, blank=True)
    maintenance_handed_over_on = models.DateField(
        null=True, blank=True, help_text="When the last of its practices passed from the holder."
    )
    resumes_as = models.CharField(
        max_length=50, blank=True, help_text="The state that reinstating it would bring back."
    )
    older_halt = models.CharField(
        max_length=50, blank=True, help_text="The state that an order from before its import sets."
    )

    class Meta:
        indexes = [
            models.Index(
                fields=["maintenance_handed_over_on", "maintenance_guarantee_cents"],
                name="permit_upkeep_guaranteed",
            )
        ]

    @transition("state", State.HELD, State.ISSUED)
    def issue(self) -> None:
        """§ 266-9C(2)."""

    @transition("state", State.ISSUED, State.UNDER_CONSTRUCTION)
    def begin(self) -> None:
        """§ 266-9D(3)."""

    @transition("state", [State.ISSUED, State.UNDER_CONSTRUCTION], State.COMPLETED)
    def complete(self) -> None:
        """§ 266-9D(3)."""

    @transition("state", State.COMPLETED, State.UNDER_CONSTRUCTION)
    def resume(self) -> None:
        """Completion was reported too soon."""

    @transition("state", [*IN_FORCE, State.REVOKED], State.SUSPENDED)
    def suspend(self) -> None:
        """§ 266-9D. A revoked permit comes back to this while a suspension still stands."""
        self.resumes_as = self.resumes_as or self.state

    @transition("state", [*IN_FORCE, State.SUSPENDED], State.REVOKED)
    def revoke(self) -> None:
        """§§ 266-9D and 266-14F."""
        self.resumes_as = self.resumes_as or self.state

    @transition("state", list(HALTED), RETURN_VALUE(*IN_FORCE))
    def reinstate(self) -> str:
        """§ 266-14G."""
        state, self.resumes_as = self.resumes_as, ""
        return state

    @transition("state", list(IN_FORCE), State.CLOSED)
    def close(self) -> None:
        """§ 266-9F."""

    @transition("state", "+", State.VOID)
    def void(self) -> None:
        """The approval that it rested on was recorded in error."""

    def reindex(self) -> None:
        super().reindex()
        if self.imported_on:
            guarantees = self.movements.exclude(old_id="").values_list("old_id", flat=True)
            self.search_text += " " + searchable(" ".join([self.old_id, *guarantees]))

    @property
    def is_in_force(self) -> bool:
        return self.state in self.IN_FORCE

    @property
    def is_halted(self) -> bool:
        return self.state in self.HALTED

    @property
    def may_be_inspected(self) -> bool:
        """Halting the work does not take away the Town's need to see the site."""
        return self.is_in_force or self.is_halted

    @property
    def is_open(self) -> bool:
        return self.state in self.OPEN

    def work_notice(self, kind: WorkNotice.Kind, milestone: str = "") -> WorkNotice | None:
        return self.work_notices.filter(kind=kind, milestone=milestone, withdrawn_on=None).first()

    @property
    def needs_as_builts(self) -> bool:
        return self.must_certify(self.planned.all())

    def must_certify(self, practices: Iterable[Design]) -> bool:
        """A house lot with nothing built to treat its runoff has nothing to certify."""
        return self.needs_agreement or any(practice.is_structural for practice in practices)

    @property
    @remembered
    def signed_closing(self) -> Notice | None:
        """The notice that will close a paper holder's permit once it is mailed."""
        return self.notices.held(Notice.Hold.MAILING).filter(kind=CLOSING).first()

    @property
    @remembered
    def transfer_request(self) -> TransferRequest | None:
        return self.transfer_requests.filter(answered_on=None).first()

    @property
    @remembered
    def standing_as_builts(self) -> AsBuilts | None:
        """The last set that was filed, unless staff sent it back."""
        latest = next(reversed(self.as_builts.all()), None)
        return latest if latest and not latest.returned_on else None

    @property
    def final_inspection(self) -> Inspection | None:
        return self.inspections.standing().filter(purpose=Inspection.Purpose.FINAL).first()


class Design(models.Model):
    """A practice as a plan describes it (§ 266-10A(5) to (7))."""

    COSTS = ("construction", "yearly_operation", "yearly_maintenance")

    name = models.CharField(max_length=100)
    kind = models.CharField(max_length=40, blank=True)
    description = models.TextField(blank=True)
    drainage_sf = models.DecimalField(max_digits=14, decimal_places=4, null=True, blank=True)
    installation_schedule = models.TextField(blank=True)
    maintenance_plan = models.TextField(blank=True)
    construction_cents = models.PositiveBigIntegerField(null=True, blank=True)
    yearly_operation_cents = models.PositiveBigIntegerField(null=True, blank=True)
    yearly_maintenance_cents = models.PositiveBigIntegerField(null=True, blank=True)

    class Meta:
        abstract = True
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def law(self) -> Profile:
        raise NotImplementedError

    @property
    def kind_title(self) -> str:
        kind = self.law.practices.get(self.kind)
        return kind.title if kind else ""

    @property
    def is_structural(self) -> bool:
        kind = self.law.practices.get(self.kind)
        return kind is None or kind.structural

    @property
    def costs(self) -> dict[str, Decimal | None]:
        cents = {name: getattr(self, f"{name}_cents") for name in self.COSTS}
        return {name: None if c is None else from_cents(c) for name, c in cents.items()}

    def design(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in Design._meta.fields}


class PlannedPractice(Design, Located):
    """One that the permit is to build. It joins the inventory when the permit closes."""

    permit = models.ForeignKey(Permit, models.PROTECT, related_name="planned")

    class Meta(Design.Meta):
        pass

    @property
    def law(self) -> Profile:
        return self.permit.law


class WorkNotice(models.Model):
    """The holder's word that work will start, will reach a milestone, or is done (§ 266-9D(3))."""

    class Kind(models.TextChoices):
        START = "start", "Start of work"
        MILESTONE = "milestone"
        COMPLETION = "completion", "Completion of the practices"

    permit = models.ForeignKey(Permit, models.PROTECT, related_name="work_notices")
    kind = models.CharField(max_length=20, choices=Kind)
    milestone = models.TextField(blank=True)
    event_on = models.DateField()
    given_on = models.DateField()
    due_on = models.DateField(help_text="The last day on which it would have been in time.")
    remarks = models.TextField(blank=True)
    withdrawn_on = models.DateField(null=True, blank=True, help_text="A later one replaced it.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.milestone or self.get_kind_display()

    @property
    def is_late(self) -> bool:
        return self.given_on > self.due_on


class AsBuilts(models.Model):
    """Record drawings that a licensed professional engineer has certified (§ 266-9D(4))."""

    permit = models.ForeignKey(Permit, models.PROTECT, related_name="as_builts")
    engineer_name = models.CharField(max_length=150)
    engineer_license = models.CharField(max_length=30)
    certified_on = models.DateField()
    received_on = models.DateField()
    documents = models.ManyToManyField(Document, related_name="+")
    returned_on = models.DateField(null=True, blank=True)
    returned_because = models.TextField(blank=True)

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "as-builts"

    def __str__(self) -> str:
        return f"Certified by {self.engineer_name}, license {self.engineer_license}"


class TransferRequest(ContactDetails):
    """The holder's request to pass the permit to the person named here."""

    permit = models.ForeignKey(Permit, models.PROTECT, related_name="transfer_requests")
    takes_email = models.BooleanField(default=False)
    reason = models.CharField(max_length=300)
    answered_on = models.DateField(null=True, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.full_name
