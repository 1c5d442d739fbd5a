from __future__ import annotations

from decimal import Decimal
from typing import Any
from uuid import uuid4

from django.db import models

from casework.cases.models import ContactDetails, Party
from casework.documents.models import Document
from casework.fields import in_acres
from casework.land import lookup
from casework.remembering import remembered
from permits.applications.models.application import Application
from permits.construction.models import Design
from standards.profile import Profile
from standards.site import Activity, Development, Site

AREAS = ("site", "disturbed", "impervious", "connected_impervious")
FLAGS = ("state_agency", "underground_utility_only", "routine_maintenance", "designated_by_town")


def site_from(answers: dict[str, Any]) -> Site:
    """The facts that `standards` needs, from answers named as a submittal's fields are."""
    plan_sf = answers["common_plan_sf"]
    facts: dict[str, Any] = {f"{area}_ac": in_acres(answers[f"{area}_sf"]) for area in AREAS}
    facts |= {flag: answers[flag] for flag in FLAGS}
    return Site(
        activity=Activity(answers["activity"]),
        development=Development(answers.get("development") or Development.NEW),
        common_plan_ac=None if plan_sf is None else in_acres(plan_sf),
        **facts,
    )


def _area() -> models.DecimalField[Decimal | None, Decimal | None]:
    return models.DecimalField(max_digits=14, decimal_places=4, null=True, blank=True)


class Submittal(models.Model):
    """Everything that the applicant has told the Town, as of one delivery.

    One without a number is a working copy, seen only by those filling it in. Once received it
    never changes: an answer or a resubmission starts from a copy.
    """

    class Cause(models.TextChoices):
        FILING = "filing", "Application"
        PROPOSAL = "proposal", "Proposed modification"
        COMPLETION = "completion", "Missing items"
        ANSWER = "answer", "Answer to a request"
        ACCEPTED = "accepted", "Upload accepted by staff"

    application = models.ForeignKey(Application, models.CASCADE, related_name="submittals")
    number = models.PositiveSmallIntegerField(null=True)
    received_on = models.DateField(null=True)
    cause = models.CharField(max_length=20, choices=Cause, blank=True)
    on_paper = models.BooleanField(default=False)
    found_absent = models.JSONField(default=list, help_text="Keys of items, by staff's finding.")

    change = models.TextField(blank=True, help_text="What a modification changes.")
    change_reason = models.TextField(blank=True)

    title = models.CharField(max_length=200)
    activity = models.CharField(max_length=30)
    development = models.CharField(max_length=20, default=Development.NEW.value)
    state_agency = models.BooleanField(default=False)
    underground_utility_only = models.BooleanField(default=False)
    routine_maintenance = models.BooleanField(default=False)
    designated_by_town = models.BooleanField(default=False)

    address = models.CharField(max_length=200, blank=True)
    parcel_numbers = models.JSONField(default=list)
    grading_on_plat = models.BooleanField(default=False)

    site_sf = _area()
    disturbed_sf = _area()
    impervious_sf = _area()
    connected_impervious_sf = _area()
    common_plan_sf = _area()
    common_plan_permit = models.CharField(max_length=30, blank=True)
    no_structures = models.BooleanField(
        default=False, help_text="For a paper plan whose practices are not typed in."
    )

    legal_description = models.TextField(blank=True)
    engineer_name = models.CharField(max_length=150, blank=True)
    engineer_license = models.CharField(max_length=30, blank=True)
    certified_on = models.DateField(null=True, blank=True)
    certified = models.BooleanField(default=False)

    plan = models.JSONField(default=dict, help_text="The engineer's parts of a `standards` plan.")

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["application", "number"], name="one_submittal_number"),
            models.UniqueConstraint(
                fields=["application", "on_paper"],
                condition=models.Q(number=None),
                name="one_working_copy_a_side",
            ),
        ]

    def __str__(self) -> str:
        return f"Submittal {self.number}" if self.number else "Working copy"

    @property
    def law(self) -> Profile:
        return self.application.law

    @property
    def site(self) -> Site | None:
        """None until the kind of project and the areas are given."""
        if not self.activity or any(getattr(self, f"{area}_sf") is None for area in AREAS):
            return None
        designated = self.designated_by_town or self.application.designated
        return site_from(vars(self) | {"designated_by_town": designated})

    @property
    def activity_title(self) -> str:
        return self.law.activities[Activity(self.activity)].title if self.activity else ""

    @property
    def parcel_warnings(self) -> list[str]:
        return lookup.warnings(self.parcel_numbers, self.law)

    @property
    def documents(self) -> list[Document]:
        return [
            attached.document for attached in self.attachments.select_related("document__upload")
        ]

    def contact(self, role: str) -> Contact:
        return self._contacts().get(role) or Contact(submittal=self, role=role)

    @remembered
    def _contacts(self) -> dict[str, Contact]:
        return {contact.role: contact for contact in self.contacts.order_by("-pk")}


class Contact(ContactDetails):
    """The applicant, or one of the five people of § 266-10A(1)."""

    PLAN_ROLES = (
        Party.Role.OWNER,
        Party.Role.DEVELOPER,
        Party.Role.ENGINEER,
        Party.Role.INSTALLER,
        Party.Role.MAINTAINER,
    )

    submittal = models.ForeignKey(Submittal, models.CASCADE, related_name="contacts")
    role = models.CharField(max_length=20, choices=Party.Role)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["submittal", "role"], name="one_contact")]

    def __str__(self) -> str:
        return f"{self.get_role_display()}: {self.name}"

    @property
    def is_complete(self) -> bool:
        return bool(self.name and self.address and self.phone)


class Practice(Design):
    """A proposed practice."""

    submittal = models.ForeignKey(Submittal, models.CASCADE, related_name="practices")
    series = models.UUIDField(default=uuid4, help_text="Shared by its copies, even if renamed.")

    @property
    def law(self) -> Profile:
        return self.submittal.law

    @property
    def is_complete(self) -> bool:
        words = (self.kind, self.description, self.installation_schedule, self.maintenance_plan)
        return all(words) and None not in self.costs.values()


class Attachment(models.Model):
    """A document version in a submittal, and the required items that it serves."""

    submittal = models.ForeignKey(Submittal, models.CASCADE, related_name="attachments")
    document = models.ForeignKey(Document, models.CASCADE, related_name="attachments")
    items = models.JSONField(default=list)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.document)

    @property
    def item_titles(self) -> list[str]:
        application = self.submittal.application
        known = (*application.law.items, *application.other_items)
        return [item.title for item in known if item.key in self.items]
