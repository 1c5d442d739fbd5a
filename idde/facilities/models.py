from __future__ import annotations

from collections.abc import Callable
from datetime import date
from typing import Any, Self

from django.db import models
from django.utils import timezone
from django.utils.text import Truncator
from django_fsm import transition

from casework.acts import Act
from casework.cases.models import Case, CaseLink
from casework.cases.striking import Entry
from casework.deadlines.models import Deadline
from casework.documents.models import Document
from casework.parcels.models import Located
from idde.discharges.models import Discharge
from standards.wording import in_a_sentence, short_date

# Kinds of deadline.
REQUIREMENT, EXPIRY, VISIT = "facility_requirement", "facility_wpdes_expiry", "facility_visit"


class Facility(Case, Located):
    """A site whose stormwater comes from industrial or construction activity (§ 266-26A)."""

    NUMBER_PREFIX = "FAC"
    STRIPS_PHOTOS = True

    class State(models.TextChoices):
        ACTIVE = "active"
        CLOSED = "closed"

    class Activity(models.TextChoices):
        INDUSTRIAL = "industrial"
        CONSTRUCTION = "construction"

    activity = models.CharField(max_length=20, choices=Activity)
    description = models.TextField(blank=True)
    entry_arrangements = models.TextField(blank=True, help_text="For staff only (§ 266-26B(1)).")
    # These two follow from the submissions. `duties.keep` sets them.
    proof = models.ForeignKey("Submission", models.PROTECT, null=True, related_name="+")
    expiry = models.OneToOneField(Deadline, models.PROTECT, null=True, related_name="+")
    closed_on = models.DateField(null=True, blank=True)
    closed_because = models.TextField(blank=True)

    class Meta:
        verbose_name_plural = "facilities"

    @property
    def law_adopted_on(self) -> date:
        return self.law.discharge.adopted_on

    @property
    def is_open(self) -> bool:
        return self.state == self.State.ACTIVE

    @property
    def town_permit(self) -> Case | None:
        link = self.links_out.filter(relation=CaseLink.Relation.FACILITY).first()
        return link.target if link else None

    @property
    def breach_of_wpdes(self) -> Visit | None:
        """The latest inspection to check the permit's terms since the proof, if they were unmet."""
        if not self.proof:
            return None
        since = self.visits.standing().filter(inspected_on__gte=self.proof.received_on)
        latest = since.exclude(wpdes_terms_met=None).first()
        return latest if latest and not latest.wpdes_terms_met else None

    @property
    def is_deemed_to_comply(self) -> bool:
        """Keeping all the terms of a valid WPDES permit satisfies § 266-27 (§ 266-27C)."""
        return bool(self.proof and not self.proof.has_expired and not self.breach_of_wpdes)

    @transition("state", source=State.ACTIVE, target=State.CLOSED)
    def close(self, on: date, reason: str) -> None:
        self.closed_on, self.closed_because = on, reason

    @transition("state", source=State.CLOSED, target=State.ACTIVE)
    def reopen(self) -> None:
        self.closed_on, self.closed_because = None, ""


class Strikables(models.QuerySet[Any]):
    def standing(self) -> Self:
        return self.filter(struck_on=None)


class Strikable(models.Model):
    """Something on file. One that was entered in error is struck, and stays there, marked."""

    struck_on = models.DateField(null=True, blank=True)

    objects = Strikables.as_manager()

    class Meta:
        abstract = True

    @property
    def is_confidential(self) -> bool:
        return False

    def strike(self, act: Act) -> None:
        self.struck_on = act.today
        self.save(update_fields=["struck_on"])

    def as_entry(self, undo: Callable[[Act], None] | None = None) -> Entry:
        key, words = f"{self._meta.model_name}-{self.pk}", str(self)
        words = in_a_sentence(words)
        return Entry(key, words, undo or self.strike, self.is_confidential)


class Ground(Strikable):
    """What can be a reason to investigate. Only staff are shown that it became one."""

    discharge = models.ForeignKey(
        Discharge, models.PROTECT, null=True, related_name="facility_%(class)ss"
    )
    set_aside_on = models.DateField(null=True, blank=True, help_text="It needs nothing more.")

    class Meta:
        abstract = True


class Requirements(Strikables):
    def unmet(self) -> Self:
        return self.standing().filter(met_on=None)

    def overdue(self) -> Self:
        return self.unmet().filter(deadline__status=Deadline.Status.LAPSED)


class Requirement(Ground):
    """Something that the operator must do by a date. A struck one is withdrawn."""

    class Kind(models.TextChoices):
        PROOF = "proof", "Proof of compliance with the WPDES permit"
        PLAN = "plan", "Pollution prevention plan"
        PRACTICE = "practice", "Best management practice"
        MONITORING = "monitoring", "Monitoring"
        OBSTRUCTION = "obstruction", "Removal of an obstruction"

    # These two are documents, which an operator may also send unasked.
    PAPERS = (Kind.PROOF, Kind.PLAN)

    facility = models.ForeignKey(Facility, models.PROTECT, related_name="requirements")
    kind = models.CharField(max_length=20, choices=Kind)
    text = models.TextField(blank=True)
    required_on = models.DateField()
    asked_of = models.CharField(max_length=150, blank=True, help_text="If it was asked orally.")
    deadline = models.OneToOneField(Deadline, models.PROTECT, related_name="+")
    met_on = models.DateField(null=True, blank=True)
    # Each round is counted from the first, so that a short month does not pull the rest forward.
    every_months = models.PositiveSmallIntegerField(null=True, blank=True)
    first_due_on = models.DateField()
    earlier_rounds = models.PositiveSmallIntegerField(default=0)
    follows = models.OneToOneField("self", models.PROTECT, null=True, related_name="next_round")

    objects = Requirements.as_manager()  # type: ignore[misc]

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        words = f": {Truncator(self.text).chars(60)}" if self.text else ""
        return f"{self.get_kind_display()}{words} (due {short_date(self.due_on)})"

    @property
    def due_on(self) -> date:
        return self.deadline.due_on

    @property
    def is_unmet(self) -> bool:
        return not (self.met_on or self.struck_on)

    @property
    def is_overdue(self) -> bool:
        return self.is_unmet and self.deadline.status == Deadline.Status.LAPSED

    @property
    def answered_on(self) -> date | None:
        """When something that still awaits review first arrived for it."""
        return min((s.received_on for s in self.submissions.all() if s.is_pending), default=None)


class Submissions(Strikables):
    def pending(self) -> Self:
        return self.standing().filter(outcome="")

    def accepted(self) -> Self:
        return self.standing().filter(outcome=Submission.Outcome.ACCEPTED)


class Submission(Strikable):
    """What the operator sent: a proof, a plan, results, or word that a requirement is met."""

    class Outcome(models.TextChoices):
        ACCEPTED = "accepted"
        RETURNED = "returned", "Not accepted"

    facility = models.ForeignKey(Facility, models.PROTECT, related_name="submissions")
    kind = models.CharField(max_length=20, choices=Requirement.Kind)
    requirement = models.ForeignKey(
        Requirement, models.PROTECT, null=True, related_name="submissions"
    )
    received_on = models.DateField()
    remarks = models.TextField(blank=True)
    documents = models.ManyToManyField(Document, related_name="+")
    outcome = models.CharField(max_length=20, choices=Outcome, blank=True)
    reviewed_on = models.DateField(null=True, blank=True)
    review = models.TextField(blank=True)
    wpdes_number = models.CharField(max_length=60, blank=True)
    wpdes_expires_on = models.DateField(null=True, blank=True, help_text="Its last valid day.")

    objects = Submissions.as_manager()  # type: ignore[misc]

    class Meta:
        ordering = ["-received_on", "-pk"]

    def __str__(self) -> str:
        return f"{self.get_kind_display()}, received {short_date(self.received_on)}"

    @property
    def is_pending(self) -> bool:
        return not (self.outcome or self.struck_on)

    @property
    def has_expired(self) -> bool:
        return bool(self.wpdes_expires_on and self.wpdes_expires_on < timezone.localdate())


class Visit(Ground):
    """An inspection under § 266-26B(1). It orders nothing, so there is nothing to appeal."""

    facility = models.ForeignKey(Facility, models.PROTECT, related_name="visits")
    inspected_on = models.DateField()
    inspector = models.CharField(max_length=254)
    passed = models.BooleanField()
    wpdes_terms_met = models.BooleanField(null=True, help_text="Null if they were not checked.")
    findings = models.TextField(blank=True)
    documents = models.ManyToManyField(Document, related_name="+")

    class Meta:
        ordering = ["-inspected_on", "-pk"]

    def __str__(self) -> str:
        return f"Inspection on {short_date(self.inspected_on)}: {self.result.lower()}"

    @property
    def result(self) -> str:
        return "Passed" if self.passed else "Problems found"


class Device(Strikable):
    """The Town's own monitoring or sampling equipment on the site (§ 266-26B(3))."""

    facility = models.ForeignKey(Facility, models.PROTECT, related_name="devices")
    description = models.CharField(max_length=300)
    installed_on = models.DateField()
    removed_on = models.DateField(null=True, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Device set up on {short_date(self.installed_on)}: {self.description}"


class Refusal(Ground):
    """Access that was denied, or unreasonably delayed (§ 266-26B(6))."""

    class Kind(models.TextChoices):
        REFUSED = "refused", "Access refused"
        DELAYED = "delayed", "Access unreasonably delayed"

    facility = models.ForeignKey(Facility, models.PROTECT, related_name="refusals")
    kind = models.CharField(max_length=20, choices=Kind)
    happened_on = models.DateField()
    by_whom = models.CharField(max_length=150)
    account = models.TextField()

    class Meta:
        ordering = ["-happened_on", "-pk"]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} on {short_date(self.happened_on)}, by {self.by_whom}"


class Warrant(Strikable):
    """A search warrant after a refusal (§ 266-26B(7))."""

    class Grounds(models.TextChoices):
        VIOLATION = "violation", "Probable cause to believe that there may be a violation"
        ROUTINE = "routine", "A need to inspect or sample under a routine program"
        WELFARE = "welfare", "A need to protect public health, safety and welfare"

    facility = models.ForeignKey(Facility, models.PROTECT, related_name="warrants")
    refusal = models.ForeignKey(Refusal, models.PROTECT, related_name="warrants")
    grounds = models.JSONField(help_text="A list of `Grounds`.")
    showing = models.TextField(help_text="Never shown to the operator: it may name a reporter.")
    court = models.CharField(max_length=150)
    sought_on = models.DateField()
    issued = models.BooleanField(null=True, help_text="Null until the court rules.")
    ruled_on = models.DateField(null=True, blank=True)
    reference = models.CharField(max_length=150, blank=True)
    executed_on = models.DateField(null=True, blank=True)
    execution = models.TextField(blank=True)
    documents = models.ManyToManyField(Document, related_name="+")

    class Meta:
        ordering = ["-sought_on", "-pk"]

    def __str__(self) -> str:
        return f"Warrant sought on {short_date(self.sought_on)}, from {self.court}"

    @property
    def is_confidential(self) -> bool:
        """The operator learns of a warrant when it is served."""
        return self.executed_on is None

    @property
    def grounds_in_words(self) -> list[str]:
        return [self.Grounds(ground).label for ground in self.grounds]

    @property
    def status(self) -> str:
        if self.executed_on:
            return "Executed"
        return {None: "Sought", True: "Issued", False: "Denied"}[self.issued]
