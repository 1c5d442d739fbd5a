from __future__ import annotations

from collections.abc import Iterable
from dataclasses import asdict
from typing import Self

from django.db import models
from django_fsm import transition

from casework.cases.models import Case
from casework.decisions.models import Decision
from casework.documents.models import Document, Upload
from casework.land.owners import buyer_of
from casework.parcels.models import Parcel
from permits.agreements.particulars import (
    FACILITIES,
    Facility,
    Gap,
    Particulars,
    Person,
    carry_over,
)
from permits.construction.models import Permit


class Agreement(Case):
    """A maintenance agreement (§ 266-11), or an amendment of one. Recorded, it binds the land.

    Its text is generated from these fields, unless the party has sent a document of their own.
    """

    NUMBER_PREFIX = "SWM"

    class State(models.TextChoices):
        DRAFTED = "drafted", "Draft"
        APPROVED = "approved"
        SIGNED = "signed"
        RECORDED = "recorded"
        CANCELED = "canceled"

    PENDING = (State.DRAFTED, State.APPROVED, State.SIGNED)

    under_permit = models.ForeignKey(Permit, models.PROTECT, null=True, related_name="agreements")
    amends = models.ForeignKey("self", models.PROTECT, null=True, related_name="amendments")
    purpose = models.TextField(blank=True, help_text="What an amendment changes.")

    legal_description = models.TextField(blank=True)
    owner_name = models.CharField(max_length=300, blank=True)
    owner_address = models.TextField(blank=True)
    owner_signers = models.JSONField(default=list)
    maintainer_name = models.CharField(max_length=300, blank=True)
    maintainer_address = models.TextField(blank=True)
    maintainer_signers = models.JSONField(default=list)
    drafter = models.CharField(max_length=150, blank=True)
    return_address = models.TextField(blank=True)
    town_signer = models.TextField(blank=True, help_text="A name and title.")

    own_documents = models.ManyToManyField(Document, related_name="+")
    covered_by = models.ForeignKey(
        Decision,
        models.PROTECT,
        null=True,
        related_name="+",
        help_text="The approval of the application, while the draft is the one filed with it.",
    )
    submitted_on = models.DateField(null=True, blank=True, help_text="Set while staff have it.")
    checked_on = models.DateField(null=True, blank=True, help_text="Every provision was found.")
    approved_on = models.DateField(null=True, blank=True)
    approved_text = models.TextField(blank=True, help_text="The generated HTML, frozen.")
    signed_on = models.DateField(null=True, blank=True)

    reported_number = models.CharField(max_length=40, blank=True, help_text="Not yet confirmed.")
    reported_recorded_on = models.DateField(null=True, blank=True)
    recorded_on = models.DateField(null=True, blank=True)
    document_number = models.CharField(max_length=40, blank=True)
    recorded_copies = models.ManyToManyField(Document, related_name="+")
    plan_seen = models.JSONField(default=list, help_text="The plan's practices, as last weighed.")
    plan_changed_on = models.DateField(
        null=True, blank=True, help_text="Set until staff say whether the text must follow."
    )

    @transition("state", State.DRAFTED, State.APPROVED)
    def approve(self) -> None:
        """§ 266-9C(2)."""

    @transition("state", State.APPROVED, State.SIGNED)
    def sign(self) -> None:
        """By the owner and the Town, before a notary."""

    @transition("state", State.SIGNED, State.RECORDED)
    def record(self) -> None:
        """§ 266-11A."""

    @transition("state", [State.APPROVED, State.SIGNED], State.DRAFTED)
    def reopen(self) -> None:
        """The text must change before it is recorded."""

    @transition("state", [State.SIGNED, State.RECORDED], State.APPROVED)
    def take_back(self) -> None:
        """The signing or the recording was entered in error."""

    @transition("state", list(PENDING), State.CANCELED)
    def cancel(self) -> None:
        """Only another recording undoes one that is recorded."""

    def locked(self) -> Self:
        """An amendment's original is locked first, since an act on either may touch the other."""
        if self.amends:
            self.amends.locked()
        return super().locked()

    @property
    def state_label(self) -> str:
        is_sent = self.state == self.State.DRAFTED and self.submitted_on
        return "Sent for approval" if is_sent else super().state_label

    @property
    def noun(self) -> str:
        return "amendment" if self.amends_id else "agreement"

    @property
    def name(self) -> str:
        return "Amendment" if self.amends_id else "Maintenance agreement"

    @property
    def recording_office(self) -> str:
        return f"{self.law.agreement.county} {self.law.agreement.recording.office}"

    @property
    def is_drafted(self) -> bool:
        return self.state == self.State.DRAFTED

    @property
    def is_recorded(self) -> bool:
        return self.state == self.State.RECORDED

    @property
    def is_own_document(self) -> bool:
        return self.own_documents.exists()

    @property
    def awaits_check(self) -> bool:
        with_staff = self.is_drafted and self.submitted_on is not None
        return with_staff and self.checked_on is None and self.is_own_document

    @property
    def misfits(self) -> list[str]:
        """How the land has changed under a text that is not yet recorded."""
        if self.state not in self.PENDING:
            return []
        found = []
        buyer = buyer_of(self.parcels.in_force(), (self.amends or self).filed_on)
        if buyer and not buyer.goes_by(self.owner_name) and not self.is_own_document:
            found.append(f"It names {self.owner_name} as landowner, but {buyer} now owns the land.")
        elif buyer and self.is_own_document:
            found.append(f"{buyer} now owns the land. Check that the document names them.")
        if self.approved_on:
            splits = self.passages.filter(renumbering__struck_on=None)
            later = splits.filter(renumbering__entered_on__gte=self.approved_on)
            retired = Parcel.objects.filter(passages__in=later).exclude(retired_on=None).distinct()
            found += [
                f"It gives parcel {parcel}, which has been retired."
                for parcel in retired
                if self.is_own_document or parcel.number in self.approved_text
            ]
        return found

    @property
    def pending_amendment(self) -> Agreement | None:
        return Agreement.objects.filter(amends=self, state__in=self.PENDING).first()

    @property
    def recorded_amendments(self) -> list[Agreement]:
        recorded = Agreement.objects.filter(amends=self, state=self.State.RECORDED)
        return list(recorded.order_by("recorded_on", "pk"))

    @property
    def is_overtaken(self) -> bool:
        """The plan has changed since the text was fixed, and nothing is being done about it."""
        return self.plan_changed_on is not None and self.pending_amendment is None

    @property
    def as_amended(self) -> Agreement:
        """The version whose terms govern: the last amendment that was recorded, or this one."""
        return [self, *self.recorded_amendments][-1]

    @property
    def particulars(self) -> Particulars:
        return Particulars(
            title=self.title,
            address=self.address,
            parcels=tuple(parcel.number for parcel in self.parcels.all()),
            legal_description=self.legal_description,
            owner=Person(self.owner_name, self.owner_address, tuple(self.owner_signers)),
            maintainer=Person(
                self.maintainer_name, self.maintainer_address, tuple(self.maintainer_signers)
            ),
            facilities=tuple(row.facility for row in self.facilities.all()),
            drafter=self.drafter,
            return_address=self.return_address,
            town_signer=self.town_signer,
        )

    @property
    def gaps(self) -> list[Gap]:
        return self.particulars.gaps(self.law)

    def take(self, particulars: Particulars) -> None:
        """Adopt all but the title, address and parcels, which are the case's own."""
        for name in ("legal_description", "drafter", "return_address", "town_signer"):
            setattr(self, name, getattr(particulars, name))
        owner, maintainer = particulars.owner, particulars.maintainer
        self.owner_name, self.owner_address = owner.name, owner.address
        self.maintainer_name, self.maintainer_address = maintainer.name, maintainer.address
        self.owner_signers, self.maintainer_signers = [*owner.signers], [*maintainer.signers]
        self.cover(particulars.facilities)

    @property
    def planned(self) -> tuple[Facility, ...]:
        """The practices as the permit's plan has them today."""
        designs = self.under_permit.planned.all() if self.under_permit else ()
        return tuple(map(Facility.of, designs))

    @property
    def is_behind_plan(self) -> bool:
        return self.planned != FACILITIES.validate_python(self.plan_seen)

    def note_plan(self) -> None:
        """The text stands as it is, for the plan as it is."""
        self.plan_seen = FACILITIES.dump_python(self.planned, mode="json")
        self.plan_changed_on = None

    def take_plan(self) -> None:
        was = FACILITIES.validate_python(self.plan_seen)
        self.cover(carry_over(self.particulars.facilities, was, self.planned))
        self.note_plan()

    def cover(self, facilities: Iterable[Facility]) -> None:
        self.facilities.all().delete()
        for facility in facilities:
            self.facilities.create(**asdict(facility))


class CoveredFacility(models.Model):
    """A practice as one agreement describes it, whatever later becomes of the plan."""

    agreement = models.ForeignKey(Agreement, models.PROTECT, related_name="facilities")
    name = models.CharField(max_length=100)
    kind = models.CharField(max_length=40, blank=True)
    description = models.TextField(blank=True)
    drainage_sf = models.DecimalField(max_digits=14, decimal_places=4, null=True, blank=True)
    schedule = models.TextField(blank=True)

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "covered facilities"

    def __str__(self) -> str:
        return self.name

    @property
    def facility(self) -> Facility:
        return Facility(self.name, self.kind, self.description, self.drainage_sf, self.schedule)

    @property
    def kind_title(self) -> str:
        kind = self.agreement.law.practices.get(self.kind)
        return kind.title if kind else ""


class GeneratedFile(models.Model):
    """Marks a file as the portal's own text, and keeps the answers that it was made from.

    It hangs from the upload, so that it follows the file into an answer or a resubmission.
    """

    upload = models.OneToOneField(Upload, models.CASCADE, related_name="generated_agreement")
    made_from = models.JSONField()

    def __str__(self) -> str:
        return str(self.upload)

    @property
    def particulars(self) -> Particulars:
        return Particulars.from_json(self.made_from)
