"""The people on a case, and those who are invited to it."""

from typing import Self

from django.db import models
from django.urls import reverse
from django.utils import timezone

from casework import registry
from casework.people.models import Invitation, User


class ContactDetails(models.Model):
    FIELDS = ("name", "organization", "address", "phone", "email")

    name = models.CharField(max_length=150, blank=True)
    organization = models.CharField("company", max_length=150, blank=True)
    address = models.TextField("mailing address", max_length=400, blank=True)
    phone = models.CharField("telephone", max_length=40, blank=True)
    email = models.EmailField("e-mail", blank=True)

    class Meta:
        abstract = True

    def details(self) -> dict[str, str]:
        return {name: getattr(self, name) for name in self.FIELDS}

    @property
    def full_name(self) -> str:
        return ", ".join(filter(None, (self.name, self.organization)))

    def goes_by(self, *names: str) -> bool:
        """A deed may name the company where a form names the person who acts for it."""
        own = {self.name.casefold(), self.organization.casefold()}
        return any(name and name.casefold() in own for name in names)


class Parties(models.QuerySet["Party"]):
    def current(self) -> Self:
        return self.filter(until=None)

    def any_online(self) -> bool:
        return any(party.user_id for party in self)

    def leading(self) -> Self:
        return self.filter(role__in=Party.LEADS)


class Party(ContactDetails):
    """A contact with a role on a case. One with an account can see the case and act on it."""

    class Role(models.TextChoices):
        APPLICANT = "applicant"
        RESPONSIBLE = "responsible", "Responsible party"
        OWNER = "owner", "Landowner"
        DEVELOPER = "developer"
        ENGINEER = "engineer", "Project engineer"
        INSTALLER = "installer", "Installer of the practices"
        MAINTAINER = "maintainer", "Maintainer of the practices"
        CONTRACTOR = "contractor"
        RESPONDENT = "respondent", "Party to the case appealed"

    # A case has one current party in one of these roles.
    LEADS = (Role.APPLICANT, Role.RESPONSIBLE)

    case = models.ForeignKey("cases.Case", models.CASCADE, related_name="parties")
    role = models.CharField(max_length=20, choices=Role)
    user = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="parties")
    takes_email = models.BooleanField(default=False, help_text="Wants copies without an account.")
    since = models.DateField(default=timezone.localdate)
    until = models.DateField(null=True, blank=True)

    objects = Parties.as_manager()

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "parties"

    def __str__(self) -> str:
        return f"{self.name} ({self.get_role_display().lower()})"

    @property
    def leads(self) -> bool:
        return self.role in self.LEADS

    @property
    def stands_apart(self) -> bool:
        """On the case for themselves, as the other side of an appeal is."""
        in_own_right = registry.IN_OWN_RIGHT.get(self.case.kind)
        return self.role == self.Role.RESPONDENT or bool(in_own_right and in_own_right(self))

    @property
    def is_removable(self) -> bool:
        """One side cannot shut out the other."""
        return not (self.leads or self.stands_apart)


class CaseInvitation(Invitation):
    case = models.ForeignKey("cases.Case", models.CASCADE, related_name="invitations")
    role = models.CharField(max_length=20, choices=Party.Role)

    def __str__(self) -> str:
        return f"{self.email} ({self.get_role_display().lower()})"

    def get_absolute_url(self) -> str:
        return reverse("join_case", args=[self.token])
