from __future__ import annotations

from datetime import date
from typing import Self

from django.db import models
from django.db.models.functions import Coalesce
from django.urls import reverse
from django_fsm import transition

from casework.cases.models import Case, Cases
from casework.cases.words import searchable
from casework.deadlines.models import Deadline
from casework.inspections.models import Inspection
from casework.parcels.models import Located, Parcel
from permits.agreements.models import Agreement
from permits.construction.models import Importable, Permit
from standards.calendar import months_after


class Keeper(models.TextChoices):
    """Who maintains a practice. Only an owner's duty passes by itself with a sale."""

    OWNER = "owner", "The owner of the land that it sits on"
    ASSOCIATION = "association", "An association or another body"
    TOWN = "town", "The municipality"


class Practices(Cases):
    def working(self) -> Self:
        return self.exclude(state=Practice.State.RETIRED)

    def with_dates(self) -> Self:
        """Adds the Town's `last_inspected` and `last_passed`, and the `next_inspection` owed."""
        latest = Inspection.objects.by_town().filter(case=models.OuterRef("pk"))
        owed = Deadline.objects.outstanding().filter(case=models.OuterRef("pk")).order_by("due_on")
        return self.annotate(
            last_inspected=Coalesce(
                models.Subquery(latest.values("inspected_on")[:1]), "inspected_before"
            ),
            last_passed=models.Subquery(latest.values("passed")[:1]),
            next_inspection=models.Subquery(
                owed.filter(kind=Duty.Kind.TOWN_INSPECTION).values("due_on")[:1]
            ),
            next_report=models.Subquery(
                owed.filter(kind=Duty.Kind.OWNER_INSPECTION).values("due_on")[:1]
            ),
        )


class Practice(Case, Located, Importable):
    """A built practice, for as long as it stands (§ 266-11)."""

    NUMBER_PREFIX = "BMP"
    IS_MAPPED = True

    class State(models.TextChoices):
        IN_SERVICE = "in_service"
        NEEDS_CORRECTION = "needs_correction"
        RETIRED = "retired"

    name = models.CharField(max_length=100)
    type = models.CharField(max_length=40, blank=True, help_text="A kind in the profile.")
    description = models.TextField(blank=True)
    drainage_sf = models.DecimalField(max_digits=14, decimal_places=4, null=True, blank=True)
    maintenance_plan = models.TextField(blank=True)
    built_on = models.DateField(null=True, blank=True)
    inspected_before = models.DateField(
        null=True, blank=True, help_text="The Town's last inspection before it was entered."
    )
    maintained_by = models.CharField(max_length=20, choices=Keeper, default=Keeper.OWNER)
    sits_on = models.ForeignKey(Parcel, models.PROTECT, null=True, related_name="practices")
    under_permit = models.ForeignKey(Permit, models.PROTECT, null=True, related_name="built")
    under_agreement = models.ForeignKey(Agreement, models.PROTECT, null=True, related_name="built")
    report_awaits_staff = models.BooleanField(default=False)

    objects = Practices.as_manager()  # type: ignore[misc]

    @transition("state", State.IN_SERVICE, State.NEEDS_CORRECTION)
    def find_fault(self) -> None:
        """§ 266-11B(7)."""

    @transition("state", [State.NEEDS_CORRECTION, State.RETIRED], State.IN_SERVICE)
    def return_to_service(self) -> None:
        """Nothing is owed on it but its schedule."""

    @transition("state", [State.IN_SERVICE, State.NEEDS_CORRECTION], State.RETIRED)
    def retire(self) -> None:
        """It was removed or replaced. Its record stays."""

    def locked(self) -> Self:
        """An act on a practice may reach its permit and agreement, which are locked first."""
        above = Case.objects.filter(
            pk__in=[self.under_permit_id or 0, self.under_agreement_id or 0]
        )
        list(above.select_for_update().order_by("pk").values("pk"))
        return super().locked()

    def reindex(self) -> None:
        super().reindex()
        if self.old_id:
            self.search_text += " " + searchable(self.old_id)

    @property
    def shares_kept_on(self) -> Case:
        return self.standing_agreement or self

    @property
    def fixed_parcels(self) -> list[Parcel]:
        return [self.sits_on] if self.sits_on else []

    @property
    def standing_agreement(self) -> Agreement | None:
        agreement = self.under_agreement
        return agreement if agreement and agreement.state != Agreement.State.CANCELED else None

    @property
    def is_working(self) -> bool:
        return self.state != self.State.RETIRED

    @property
    def is_towns_own(self) -> bool:
        return self.maintained_by == Keeper.TOWN

    @property
    def type_title(self) -> str:
        return self.law.practice_kind(self.type).title

    @property
    def public_url(self) -> str:
        return reverse("register_practice", args=[self.number])

    @property
    def project(self) -> str:
        return self.title.removeprefix(self.name).removeprefix(", ")

    def details(self) -> dict[str, str]:
        """What staff can correct, in words, for the history."""
        facts = {
            "name": self.title,
            "kind": self.type,
            "description": self.description,
            "address": self.address,
            "place": self.place,
            "drainage area": self.drainage_sf and f"{self.drainage_sf:.0f} sq ft",
            "maintenance plan": self.maintenance_plan,
            "date of completion": self.built_on,
            "parcel": self.sits_on,
        }
        return {name: str(fact or "") for name, fact in facts.items()}

    @property
    def siblings(self) -> Practices:
        """The others that were built under its permit, or that its agreement covers."""
        same = models.Q(under_permit=self.under_permit_id or 0)
        same |= models.Q(under_agreement=self.under_agreement_id or 0)
        return Practice.objects.working().filter(same).exclude(pk=self.pk).order_by("pk")


class Duty(models.Model):
    """Something to be done to a practice again and again (§ 266-11B(2))."""

    class Kind(models.TextChoices):
        """Each is also a kind of deadline."""

        OWNER_INSPECTION = "owner_inspection", "Inspect it and send a report"
        TOWN_INSPECTION = "town_inspection", "Inspection by staff"
        UPKEEP = "upkeep"

    practice = models.ForeignKey(Practice, models.PROTECT, related_name="duties")
    kind = models.CharField(max_length=20, choices=Kind)
    task = models.CharField(max_length=200, blank=True)
    months = models.PositiveSmallIntegerField()
    counted_from = models.DateField(help_text="Until it has first been done.")
    done_in = models.ManyToManyField(Inspection, related_name="duties")
    deadlines = models.ManyToManyField(Deadline, related_name="duties")

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "duties"

    def __str__(self) -> str:
        return self.task or self.get_kind_display()

    @property
    def last_done_on(self) -> date | None:
        """By the date of the work, in whatever order it was entered."""
        return self.done_in.standing().values_list("inspected_on", flat=True).first()

    @property
    def counts_from(self) -> date:
        """Where nothing was known of an older practice, an inspection typed in late governs."""
        known = self.last_done_on
        if self.kind == self.Kind.TOWN_INSPECTION and known and not self.practice.under_permit_id:
            return max(known, self.practice.inspected_before or known)
        return max(known or self.counted_from, self.counted_from)

    @property
    def due_on(self) -> date:
        return months_after(self.counts_from, self.months)

    @property
    def deadline(self) -> Deadline | None:
        """The earliest that is still owed."""
        return self.deadlines.outstanding().order_by("due_on").first()

    @property
    def falls_on_town(self) -> bool:
        return self.kind == self.Kind.TOWN_INSPECTION or self.practice.is_towns_own
